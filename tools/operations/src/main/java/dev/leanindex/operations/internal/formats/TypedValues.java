package dev.leanindex.operations.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Documents;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Reads the values of DynamoDB JSON, such as {@code {"N": "1.5"}}, as strictly as DynamoDB does.
 */
@API(status = API.Status.INTERNAL)
public final class TypedValues {
  public static final List<String> TYPES =
      List.of("S", "N", "B", "BOOL", "NULL", "SS", "NS", "BS", "L", "M");

  private static final Field ANY = Field.any("value");

  private TypedValues() {}

  /** Whether it has the shape of a typed value, which may still be wrong within. */
  public static boolean isTyped(@Nullable Object json) {
    Set<String> names = Json.members(json).keySet();
    return names.size() == 1 && TYPES.containsAll(names);
  }

  /** Whether it is text, a number or binary, as a key is. */
  public static boolean isScalar(@Nullable Object json) {
    return isTyped(json) && Json.members(json).values().iterator().next() instanceof String;
  }

  /** The item, or a refusal that names the attribute which is wrong. */
  public static Map<String, AttributeValue> item(Map<String, @Nullable Object> json) {
    Map<String, AttributeValue> item = new LinkedHashMap<>();
    json.forEach(
        (name, value) -> {
          if (!UTF_8.newEncoder().canEncode(name)) {
            throw Refusal.invalid("The name of an attribute has a lone surrogate.");
          }
          item.put(name, read(Refusal.quote(name), value));
        });
    return item;
  }

  /** One value, or a refusal that starts with its name. */
  public static AttributeValue read(String name, @Nullable Object json) {
    try {
      return value(json, Documents.MAX_DEPTH);
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("%s is not DynamoDB JSON: %s.".formatted(name, e.getMessage()));
    }
  }

  /** Without its type, as a field that takes any value shows it. */
  public static @Nullable Object plain(AttributeValue value) {
    return ANY.read(Map.of(ANY.attribute(), value));
  }

  /** The same as a field's input. Where the field takes any value, a set within it stays one. */
  public static @Nullable Object input(Field field, AttributeValue value) {
    boolean listOfSet = field.kind() == FieldKind.LIST && !value.hasL();
    return takesAnything(field) && !listOfSet ? withSets(value) : plain(value);
  }

  /** Whether what lies within the field has no declared type. */
  public static boolean takesAnything(Field field) {
    FieldKind kind = field.type().elements().orElse(field.type()).kind();
    return kind == FieldKind.MAP || kind == FieldKind.ANY;
  }

  private static @Nullable Object withSets(AttributeValue value) {
    return switch (value.type()) {
      case SS, NS, BS -> value;
      case L -> value.l().stream().map(TypedValues::withSets).toList();
      case M -> {
        Map<String, @Nullable Object> members = new TreeMap<>();
        value.m().forEach((name, member) -> members.put(name, withSets(member)));
        yield members;
      }
      default -> plain(value);
    };
  }

  private static AttributeValue value(@Nullable Object json, int levels) {
    Map<String, @Nullable Object> typed = Json.members(json);
    require(typed.size() == 1, "a value is an object with one type, such as {\"S\": \"text\"}");
    String type = typed.keySet().iterator().next();
    Object value = typed.get(type);
    return switch (type) {
      case "S" -> AttributeValue.fromS(text(value));
      case "N" -> AttributeValue.fromN(number(value));
      case "B" -> AttributeValue.fromB(bytes(value));
      case "SS" -> AttributeValue.fromSs(set(value, TypedValues::text));
      case "NS" -> AttributeValue.fromNs(set(value, TypedValues::number));
      case "BS" -> AttributeValue.fromBs(set(value, TypedValues::bytes));
      case "BOOL" -> {
        require(value instanceof Boolean, "BOOL takes true or false");
        yield AttributeValue.fromBool((Boolean) value);
      }
      case "NULL" -> {
        require(Boolean.TRUE.equals(value), "NULL takes true");
        yield Attributes.NULL;
      }
      case "L" -> {
        require(value instanceof List, "L takes an array");
        int within = descend(levels);
        yield AttributeValue.fromL(
            Json.elements(value).stream().map(element -> value(element, within)).toList());
      }
      case "M" -> {
        require(value instanceof Map, "M takes an object");
        int within = descend(levels);
        Map<String, AttributeValue> members = new LinkedHashMap<>();
        Json.members(value)
            .forEach((name, member) -> members.put(text(name), value(member, within)));
        yield AttributeValue.fromM(members);
      }
      default -> throw new IllegalArgumentException(Refusal.quote(type) + " is no type");
    };
  }

  private static int descend(int levels) {
    require(levels > 0, "it is more than " + Documents.MAX_DEPTH + " levels deep");
    return levels - 1;
  }

  /** Half a surrogate pair would silently be stored as a question mark. */
  private static String text(@Nullable Object json) {
    if (!(json instanceof String text)) {
      throw new IllegalArgumentException("text, numbers and binary are written in quotes");
    }
    require(UTF_8.newEncoder().canEncode(text), "it has a lone surrogate");
    return text;
  }

  private static String number(@Nullable Object json) {
    String text = text(json);
    if (!Attributes.isNumber(text)) {
      throw new IllegalArgumentException(Refusal.quote(text) + " is no number that DynamoDB holds");
    }
    return text;
  }

  private static SdkBytes bytes(@Nullable Object json) {
    String base64 = text(json);
    try {
      return SdkBytes.fromByteArray(Base64.getDecoder().decode(base64));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(Refusal.quote(base64) + " is not base64", e);
    }
  }

  private static <T> List<T> set(@Nullable Object json, Function<@Nullable Object, T> member) {
    List<T> members = Json.elements(json).stream().map(member).toList();
    require(!members.isEmpty(), "a set is an array of at least one member");
    require(new HashSet<>(members).size() == members.size(), "a set has each member once");
    return members;
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
