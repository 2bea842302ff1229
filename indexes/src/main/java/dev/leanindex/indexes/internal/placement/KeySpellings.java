package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a deployment records of its lists: which it has, and how the keys of each are spelt. */
public record KeySpellings(Set<String> digests) {
  public static KeySpellings of(PhysicalTable table) {
    Set<String> digests = new HashSet<>();
    for (Table entity : table.entities()) {
      for (Index list : entity.indexes()) {
        digests.addAll(List.of(name(entity, list.name()), spelling(entity, list)));
      }
      entity.sideLists().forEach(list -> digests.add(name(entity, list.name())));
    }
    return new KeySpellings(digests);
  }

  /** Whether it has a list of the entity in this index. */
  public boolean has(Table entity, String index) {
    return digests.contains(name(entity, index));
  }

  /** Whether it has that list, with keys that are spelt in another way. */
  public boolean differ(Table entity, Index list) {
    return has(entity, list.name()) && !digests.contains(spelling(entity, list));
  }

  private static String name(Table entity, String index) {
    return Digest.hex(List.of(entity.physical().name(), entity.listName(index)), Integer.BYTES);
  }

  private static String spelling(Table entity, Index list) {
    List<String> parts = new ArrayList<>(List.of(name(entity, list.name()), "" + list.isSharded()));
    for (IndexKey key : list.keys()) {
      parts.addAll(List.of(key.attribute(), key.template().toString()));
      key.template().fields().forEach(field -> parts.add(Fingerprints.spelling(field)));
    }
    return Digest.hex(parts, Integer.BYTES);
  }
}
