package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.DocumentType;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.TimeType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how to make a Java type from a field's values, and notes each way that it cannot. */
final class Decoders {

  /** Makes a Java value from one that was read, or throws a {@link Misfit}. */
  interface Decoder {
    @Nullable Object decode(@Nullable Object value);
  }

  private static final Decoder UNCHANGED = value -> value;

  private final List<String> mistakes = new ArrayList<>();
  private final Map<Class<?>, Decoder> nestedRecords = new HashMap<>();

  List<String> mistakes() {
    return mistakes;
  }

  /** Notes a mistake. The result only holds the place of a decoder. */
  Decoder wrong(String path, String reason) {
    mistakes.add(path + ": " + reason);
    return UNCHANGED;
  }

  /** A record from a map, with a decoder for each component. */
  Decoder record(Class<?> type, String prefix, Function<RecordType.Component, Decoder> decoderOf) {
    RecordType record = RecordType.of(type);
    Map<String, Decoder> decoders = new LinkedHashMap<>();
    for (RecordType.Component component : record.components()) {
      if (decoders.put(component.name(), decoderOf.apply(component)) != null) {
        wrong(prefix + component.name(), "two components have this name");
      }
    }
    return present(type, Map.class, members -> make(record, decoders, members));
  }

  private static Object make(RecordType record, Map<String, Decoder> decoders, Map<?, ?> members) {
    @Nullable Object[] arguments = new Object[decoders.size()];
    List<String> reasons = new ArrayList<>();
    Throwable cause = null;
    int place = 0;
    for (Map.Entry<String, Decoder> component : decoders.entrySet()) {
      try {
        arguments[place] = component.getValue().decode(members.get(component.getKey()));
      } catch (Misfit misfit) {
        reasons.addAll(misfit.under("." + component.getKey()));
        cause = cause == null ? misfit.getCause() : cause;
      }
      place++;
    }
    if (!reasons.isEmpty()) {
      throw new Misfit(reasons, cause);
    }
    return record.make(arguments);
  }

  Decoder of(Type type, FieldType shape, String path) {
    Class<?> raw = raw(type);
    FieldKind kind = shape.kind();
    if (raw == null) {
      return wrong(path, type.getTypeName() + " is no definite type");
    }
    if (raw == Object.class) {
      return UNCHANGED;
    }
    if (raw == Optional.class) {
      Decoder inner = of(argument(type, 0), shape, path);
      return value -> value == null ? Optional.empty() : Optional.ofNullable(inner.decode(value));
    }
    if (raw == List.class && (kind == FieldKind.LIST || kind == FieldKind.ANY)) {
      Decoder element =
          of(argument(type, 0), shape.elements().orElse(DocumentType.ANY), path + "[]");
      return present(raw, List.class, list -> Collections.unmodifiableList(each(element, list)));
    }
    if (raw == Set.class && (kind == FieldKind.SET || kind == FieldKind.ANY)) {
      Decoder element =
          of(argument(type, 0), shape.elements().orElse(DocumentType.ANY), path + "[]");
      Decoder set = present(raw, List.class, list -> distinct(each(element, list)));
      // DynamoDB has no empty set, so that is stored as no attribute.
      return value -> set.decode(value == null && kind == FieldKind.SET ? List.of() : value);
    }
    if ((raw == Map.class || raw.isRecord()) && (kind == FieldKind.MAP || kind == FieldKind.ANY)) {
      return raw.isRecord() ? nested(raw, path) : map(type, path);
    }
    if (raw.isEnum()
        && (kind == FieldKind.CHOICE || kind == FieldKind.ANY || Scalars.TEXT.contains(kind))) {
      return constant(raw, shape, path);
    }
    return scalar(raw, shape, path);
  }

  private Decoder scalar(Class<?> type, FieldType shape, String path) {
    Scalars.Scalar scalar = Scalars.of(type);
    FieldKind kind = shape.kind();
    if (scalar == null || (kind != FieldKind.ANY && !scalar.kinds().contains(kind))) {
      String word = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      return wrong(
          path,
          kind == FieldKind.ANY
              ? type.getSimpleName() + " is not a type that can be stored"
              : "%s does not suit the type %s".formatted(type.getSimpleName(), word));
    }
    if (type == LocalDateTime.class
        && shape instanceof TimeType time
        && time.form() != TimeType.Form.LOCAL_TEXT) {
      return wrong(path, "LocalDateTime suits only a time of the form local. Use Instant");
    }
    return present(
        type,
        Object.class,
        value -> {
          try {
            return scalar.convert().apply(value);
          } catch (ArithmeticException
              | ClassCastException
              | DateTimeException
              | IllegalArgumentException e) {
            return null;
          }
        });
  }

  private Decoder constant(Class<?> type, FieldType shape, String path) {
    List<Enum<?>> constants =
        Stream.of(type.getEnumConstants()).<Enum<?>>map(one -> (Enum<?>) one).toList();
    Map<String, Enum<?>> byWord = new HashMap<>();
    constants.forEach(constant -> byWord.put(constant.name(), constant));
    List<String> lacking = new ArrayList<>();
    for (String choice : shape.choices()) {
      Enum<?> constant = Scalars.named(choice, constants, Enum::name);
      if (constant != null
          && choice.equals(Scalars.named(constant.name(), shape.choices(), word -> word))) {
        byWord.put(choice, constant);
      } else {
        lacking.add(choice);
      }
    }
    return lacking.isEmpty()
        ? present(type, String.class, byWord::get)
        : wrong(path, type.getSimpleName() + " has no constant for " + String.join(", ", lacking));
  }

  /** A record may hold itself, so its decoder is looked up when it is used. */
  private Decoder nested(Class<?> type, String path) {
    if (nestedRecords.putIfAbsent(type, UNCHANGED) == null) {
      String prefix = path + ".";
      nestedRecords.put(
          type, record(type, prefix, one -> of(one.type(), DocumentType.ANY, prefix + one.name())));
    }
    return value -> Objects.requireNonNull(nestedRecords.get(type)).decode(value);
  }

  private Decoder map(Type type, String path) {
    Class<?> keys = raw(argument(type, 0));
    boolean named = keys == String.class || keys == UUID.class || (keys != null && keys.isEnum());
    Decoder key =
        named
            ? of(argument(type, 0), DocumentType.ANY, path)
            : wrong(path, "the keys of a Map must be Strings, UUIDs or enums");
    Decoder member = of(argument(type, 1), DocumentType.ANY, path + "[]");
    return present(
        Map.class,
        Map.class,
        stored -> {
          Map<@Nullable Object, @Nullable Object> members = new LinkedHashMap<>();
          for (Map.Entry<?, ?> one : ((Map<?, ?>) stored).entrySet()) {
            members.put(
                within(key, one.getKey(), one.getKey()),
                within(member, one.getValue(), one.getKey()));
          }
          return Collections.unmodifiableMap(members);
        });
  }

  private static List<@Nullable Object> each(Decoder element, List<?> stored) {
    List<@Nullable Object> elements = new ArrayList<>();
    stored.forEach(one -> elements.add(within(element, one, elements.size())));
    return elements;
  }

  private static @Nullable Object within(Decoder decoder, @Nullable Object value, Object place) {
    try {
      return decoder.decode(value);
    } catch (Misfit misfit) {
      Object step = place instanceof String name ? Refusal.quote(name) : place;
      throw new Misfit(misfit.under("[" + step + "]"), misfit.getCause());
    }
  }

  /** Null if the set would lose an element. */
  private static @Nullable Set<?> distinct(List<@Nullable Object> elements) {
    Set<@Nullable Object> set = new LinkedHashSet<>(elements);
    return set.size() == elements.size() ? Collections.unmodifiableSet(set) : null;
  }

  /** Absent is null, and any other value must be of that class and convert to something. */
  private static <V> Decoder present(
      Class<?> type, Class<V> from, Function<V, @Nullable Object> convert) {
    return value -> {
      Object made = from.isInstance(value) ? convert.apply(from.cast(value)) : null;
      if (made == null && (value != null || type.isPrimitive())) {
        throw Misfit.of(value, type);
      }
      return made;
    };
  }

  private static @Nullable Class<?> raw(Type type) {
    if (type instanceof WildcardType wildcard) {
      return wildcard.getUpperBounds()[0] == Object.class ? Object.class : null;
    }
    Type plain = type instanceof ParameterizedType generic ? generic.getRawType() : type;
    return plain instanceof Class<?> definite ? definite : null;
  }

  private static Type argument(Type type, int place) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[place]
        : Object.class;
  }
}
