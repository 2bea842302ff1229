package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apiguardian.api.API;
import software.amazon.awssdk.core.SdkBytes;

/**
 * Declared fields of an item, by name and in declared order. Values that are missing or of no use
 * are left out, and so are derived keys and the attributes of other writers.
 *
 * @param whole whether every declared field was read
 */
@API(status = STABLE)
public record Item(Map<String, Object> values, boolean whole) {

  /** The value that names an item's entity, where it was listed in a collection. */
  public static final String ENTITY = "_entity";

  private static final int VERSION_BYTES = 16;

  /** Values among which a field may hold the text 1 now and the number 1 later. */
  private static final class Untyped extends AbstractMap<String, Object> {

    private final Map<String, Object> values;

    Untyped(Map<String, Object> values) {
      this.values = values;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      return values.entrySet();
    }
  }

  static Item of(Map<String, Object> values, boolean whole, boolean untyped) {
    Map<String, Object> fixed = Collections.unmodifiableMap(values);
    return new Item(untyped ? new Untyped(fixed) : fixed, whole);
  }

  /** A hash of the values. Of a whole item, it changes whenever anyone changes a declared field. */
  public String version() {
    List<String> parts = new ArrayList<>();
    new TreeMap<>(values)
        .forEach(
            (name, value) -> {
              parts.add(name);
              // Stored hashes depend on the spelling of scalars, so that has no mark of its type.
              if (values instanceof Untyped
                  || value instanceof Map
                  || value instanceof Collection
                  || value instanceof SdkBytes) {
                Documents.spell(value, parts);
              } else {
                parts.add(value.toString());
              }
            });
    return Digest.hex(parts, VERSION_BYTES);
  }
}
