package dev.leanindex.indexes.typed;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record class, taken apart and put together by reflection. */
final class RecordType {

  /** One of its components, under its name in the declaration. */
  record Component(String name, Type type, Method accessor) {}

  private static final ClassValue<RecordType> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
          return new RecordType(type);
        }
      };

  private final List<Component> components = new ArrayList<>();
  private final Constructor<?> constructor;

  private RecordType(Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type.getName() + " is not a record.");
    }
    RecordComponent[] declared = type.getRecordComponents();
    try {
      constructor =
          type.getDeclaredConstructor(
              Stream.of(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      for (RecordComponent component : declared) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        String name = declaredName(component).orElse(component.getName());
        components.add(new Component(name, component.getGenericType(), accessor));
      }
    } catch (NoSuchMethodException | InaccessibleObjectException e) {
      throw new IllegalArgumentException(
          type.getName() + " is out of reach. Open its package to leanindex.", e);
    }
  }

  static RecordType of(Class<?> type) {
    return KNOWN.get(type);
  }

  static Optional<String> declaredName(AnnotatedElement element) {
    return Optional.ofNullable(element.getAnnotation(DeclaredAs.class)).map(DeclaredAs::value);
  }

  /** A record's values by their names in the declaration. */
  static Map<String, @Nullable Object> valuesOf(Record record) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (Component component : of(record.getClass()).components) {
      try {
        values.put(component.name, component.accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(component.accessor + " failed.", e);
      }
    }
    return values;
  }

  List<Component> components() {
    return components;
  }

  Object make(@Nullable Object[] arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new Misfit(List.of(": its constructor threw " + cause), cause);
    }
  }
}
