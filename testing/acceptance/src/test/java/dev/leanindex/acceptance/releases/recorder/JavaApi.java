package dev.leanindex.acceptance.releases.recorder;

import static java.util.stream.Collectors.joining;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/**
 * Public signatures, a line each, spelt so that a compatible change only adds lines. What a caller
 * depends on as a whole shares one line: a record's components, and the methods that an implementer
 * must write.
 */
public final class JavaApi {
  public static final String FILE = "java-api.txt";

  private static final String ROOT = "dev/leanindex";

  /** 0.1.0 has no marks. Its API is the library, what its manual names, and what those expose. */
  private static final String UNMARKED_API =
      String.join(
          "|",
          "dev.leanindex.indexes..*",
          "dev.leanindex.engine..*",
          "dev.leanindex.functions.(Entrypoint|catalog..*)",
          "dev.leanindex.cli.(Main|command.Shell|serve.LocalService|web.LoopbackServer)");

  private JavaApi() {}

  /** The signatures of every public class, internal or not. */
  public static SortedSet<String> present() throws IOException {
    return signatures(element -> true);
  }

  /** The signatures that a release of this class path promises. */
  static SortedSet<String> promised() throws IOException {
    return signatures(JavaApi::isApi);
  }

  private static List<String> signatures(Class<?> type, Predicate<AnnotatedElement> wanted) {
    List<String> facts = new ArrayList<>(List.of(kind(type)));
    supertypes(type).forEach(supertype -> facts.add("is a " + supertype.getTypeName()));
    if (!Modifier.isFinal(type.getModifiers()) && !type.isSealed()) {
      facts.add("can be extended, by writing " + abstractMethods(type));
    }
    Stream.of(type.getConstructors())
        .filter(wanted)
        .forEach(constructor -> facts.add("new" + parameters(constructor)));
    Stream.of(type.getFields())
        .filter(field -> isOurs(field) && wanted.test(field))
        .forEach(field -> facts.add(describe(field)));
    Stream.of(type.getMethods())
        .filter(method -> isOurs(method) && wanted.test(method))
        .forEach(method -> facts.add(describe(method)));
    return facts.stream().map(fact -> type.getName() + ": " + fact).toList();
  }

  private static SortedSet<String> signatures(Predicate<AnnotatedElement> wanted)
      throws IOException {
    SortedSet<String> lines = new TreeSet<>();
    for (String name : classNames()) {
      Class<?> type = load(name);
      if (isVisible(type) && wanted.test(type)) {
        lines.addAll(signatures(type, wanted));
      }
    }
    return lines;
  }

  private static boolean isApi(AnnotatedElement element) {
    API mark = element.getAnnotation(API.class);
    if (mark != null) {
      return mark.status() != INTERNAL;
    }
    if (element instanceof Class<?> type) {
      Class<?> outer = type.getEnclosingClass();
      return outer != null ? isApi(outer) : type.getName().matches(UNMARKED_API);
    }
    return true;
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }

  /** Any class may stop overriding the methods of Object. */
  private static boolean isOurs(Member member) {
    return member.getDeclaringClass().getName().startsWith("dev.leanindex.")
        && !member.isSynthetic()
        && !Set.of("equals", "hashCode", "toString").contains(member.getName());
  }

  private static String kind(Class<?> type) {
    if (type.isRecord()) {
      return Stream.of(type.getRecordComponents())
          .map(RecordComponent::getName)
          .collect(joining(", ", "record(", ")"));
    }
    if (type.isInterface() || type.isEnum()) {
      return type.isEnum() ? "enum" : "interface";
    }
    return Modifier.isAbstract(type.getModifiers()) ? "abstract class" : "class";
  }

  private static List<Type> supertypes(Class<?> type) {
    List<Type> all = new ArrayList<>(List.of(type.getGenericInterfaces()));
    Stream.of(type.getInterfaces()).forEach(parent -> all.addAll(supertypes(parent)));
    Class<?> parent = type.getSuperclass();
    if (parent != null && !List.of(Object.class, Record.class, Enum.class).contains(parent)) {
      all.add(type.getGenericSuperclass());
      all.addAll(supertypes(parent));
    }
    return all;
  }

  private static List<String> abstractMethods(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()))
        .map(method -> method.getName() + parameters(method))
        .sorted()
        .toList();
  }

  private static String describe(Field field) {
    return staticWord(field) + field.getGenericType().getTypeName() + " " + field.getName();
  }

  private static String describe(Method method) {
    return staticWord(method)
        + method.getGenericReturnType().getTypeName()
        + " "
        + method.getName()
        + parameters(method);
  }

  private static String staticWord(Member member) {
    return Modifier.isStatic(member.getModifiers()) ? "static " : "";
  }

  private static String parameters(Executable code) {
    String list = names(code.getGenericParameterTypes());
    String thrown = names(code.getGenericExceptionTypes());
    return "("
        + (code.isVarArgs() ? list.replaceFirst("\\[]$", "...") : list)
        + (thrown.isEmpty() ? ")" : ") throws " + thrown);
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, JavaApi.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Maven gives a module's classes as a folder or as a jar, depending on the phase. */
  private static List<String> classNames() throws IOException {
    List<String> names = new ArrayList<>();
    for (URL root : Collections.list(JavaApi.class.getClassLoader().getResources(ROOT))) {
      URI place = uri(root);
      try (FileSystem jar =
          place.getScheme().equals("jar") ? FileSystems.newFileSystem(place, Map.of()) : null) {
        names.addAll(classNames(jar == null ? Path.of(place) : jar.getPath(ROOT)));
      }
    }
    names.removeIf(name -> name.matches("dev.leanindex.(acceptance|testkit|infra.fixture)..*"));
    return names;
  }

  private static List<String> classNames(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(file -> ROOT + "/" + root.relativize(file))
          .filter(file -> file.endsWith(".class"))
          .map(file -> file.replace(".class", "").replaceAll("[/\\\\]", "."))
          .toList();
    }
  }

  private static URI uri(URL url) throws IOException {
    try {
      return url.toURI();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
