package dev.leanindex.indexes.read;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.internal.keys.ShardNumber;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The last row of a page. Rows are ordered by sort key, then shard from the highest, then as
 * DynamoDB orders ties, so this one position says where every shard resumes, and its size does not
 * grow with their number. The shards of merged partitions are counted through.
 *
 * <p>As text it is {@code 1.index.shards.shard.sort.key[.key].check}: a format version, a hash of
 * the index's name, two decimals, values in URL-safe base64, and a hash of all that and of the
 * selection. A tilde parts the values of a sort key that has several. The check catches mistakes.
 * It is no signature, so the values are validated as well.
 */
record Cursor(String indexHash, int shards, int shard, AttributeValue sort, Key key) {
  private static final String VERSION = "1";
  private static final int FIXED_PARTS = 6;
  private static final int INDEX_HASH_BYTES = 4;
  private static final int CHECK_BYTES = 6;
  private static final int LONGEST = 10_000;
  private static final Map<String, String> INDEX_HASHES = new ConcurrentHashMap<>();

  static Cursor after(Row row, Index index, int shards) {
    return new Cursor(hash(index), shards, row.shard(), row.sort(), row.key());
  }

  /** Whether a cursor's text, which is not yet checked, says that it came from the index. */
  static boolean names(String text, Index index) {
    return text.startsWith(VERSION + "." + hash(index) + ".");
  }

  boolean cameFrom(Index index) {
    return indexHash.equals(hash(index));
  }

  String encode(Selection selection) {
    List<String> parts = new ArrayList<>();
    parts.addAll(List.of(VERSION, indexHash, Integer.toString(shards), Integer.toString(shard)));
    parts.add(
        KeyTuple.split(sort).stream()
            .map(one -> pack(Attributes.text(one)))
            .collect(Collectors.joining("~")));
    key.parts().forEach(part -> parts.add(pack(part)));
    return seal(String.join(".", parts), selection);
  }

  static String seal(String payload, Selection selection) {
    List<String> bound = new ArrayList<>(selection.binding());
    bound.add(selection.scope().name());
    bound.add(payload);
    return payload + "." + Digest.hex(bound, CHECK_BYTES);
  }

  static Cursor decode(String text, PhysicalTable table, Selection selection) {
    int payloadEnd = text.lastIndexOf('.');
    require(payloadEnd > 0 && text.length() <= LONGEST);
    require(text.equals(seal(text.substring(0, payloadEnd), selection)));
    List<String> parts = Arrays.asList(text.split("\\.", -1));
    require(parts.size() == FIXED_PARTS + table.key().size() && VERSION.equals(parts.get(0)));
    try {
      return read(parts, table, selection);
    } catch (IllegalArgumentException malformed) {
      throw invalid();
    }
  }

  private static Cursor read(List<String> parts, PhysicalTable table, Selection selection) {
    int shards = Integer.parseInt(parts.get(2));
    int shard = Integer.parseInt(parts.get(3));
    require(0 <= shard && shard < shards && shards <= ShardNumber.MAX * selection.width());
    Index shape = selection.list();
    String[] texts = parts.get(4).split("~", -1);
    require(shape.sort().isEmpty() || texts.length == shape.sort().keys().size());
    List<AttributeValue> values = new ArrayList<>();
    for (IndexKey one : shape.sort().keys()) {
      AttributeValue value = Attributes.ofText(unpack(texts[values.size()]), one.storedType());
      require(Attributes.isKey(value, one.storedType(), Attributes.SORT_KEY_BYTES));
      values.add(value);
    }
    AttributeValue sort = KeyTuple.join(values);
    require(selection.range().covers(sort));
    Key key =
        table.keyOfParts(parts.subList(5, parts.size() - 1).stream().map(Cursor::unpack).toList());
    Cursor cursor = new Cursor(parts.get(1), shards, shard, sort, key);
    // A place in one order means nothing in another.
    for (Index list : selection.scope().lists()) {
      require(
          list.equals(shape) || !cursor.cameFrom(list) || sortedBy(list).equals(sortedBy(shape)));
    }
    return cursor;
  }

  private static String sortedBy(Index list) {
    return list.sort().toString();
  }

  private static String hash(Index index) {
    return INDEX_HASHES.computeIfAbsent(
        index.name(), name -> Digest.hex(List.of(name), INDEX_HASH_BYTES));
  }

  private static String pack(String value) {
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static String unpack(String part) {
    return new String(Base64.getUrlDecoder().decode(part), StandardCharsets.UTF_8);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw invalid();
    }
  }

  private static Refusal invalid() {
    return Refusal.invalid(
        "cursor must be the unchanged next of a page with the same selector, order, from and to.");
  }
}
