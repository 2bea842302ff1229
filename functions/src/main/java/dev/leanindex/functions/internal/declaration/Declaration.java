package dev.leanindex.functions.internal.declaration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.sources.Origin;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.mistakes.Mistake;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a declaration: a file that has been turned into JSON, or a class. */
public final class Declaration {

  static final List<String> MEMBERS = List.of("tables", "stack", "draft");

  private Declaration() {}

  /** From {@link Catalog#declaration}, which has been checked. */
  public static Catalog read(String json) throws IOException {
    List<Mistake> mistakes = new ArrayList<>();
    return read(Json.read(new ByteArrayInputStream(json.getBytes(UTF_8))), mistakes)
        .orElseThrow(
            () -> Refusal.invalid("The declaration is wrong: " + mistakes.get(0).message()));
  }

  /** The catalog of the class with this name, or a refusal that says what is wrong with it. */
  @SuppressWarnings("unchecked")
  public static Catalog load(String className, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(className, true, loader);
      return Catalog.of((Class<? extends Supplier<Catalog>>) type);
    } catch (ClassNotFoundException e) {
      throw new Refusal(Refusal.Reason.NOT_FOUND, "There is no class " + className + ".");
    } catch (LinkageError e) {
      // The builders throw while the class's constants are made.
      throw Refusal.invalid(
          "The class %s cannot be loaded: %s"
              .formatted(className, e instanceof ExceptionInInitializerError ? e.getCause() : e));
    }
  }

  /** The catalog, unless the list gets mistakes. */
  public static Optional<Catalog> read(@Nullable Object json, List<Mistake> mistakes) {
    Node file = new Node(json, List.of(), mistakes).allowing(MEMBERS);
    Node stack = file.get("stack");
    stack
        .text()
        .ifPresent(
            name ->
                stack.requireForm(
                    name,
                    "[A-Za-z][A-Za-z0-9-]{0,99}",
                    "a letter, then letters, digits and hyphens"));
    boolean draft = file.get("draft").flag(false);
    Node tables = file.required("tables", "{orders: {key: [PK, SK], entities: ...}}");
    if (tables.value() instanceof Map<?, ?> none && none.isEmpty()) {
      tables.mistake("tables is empty. Declare a table.");
    }
    Map<String, Node> taken = new HashMap<>();
    BuiltInTables builtIn = new BuiltInTables(tables);
    List<Resource> resources = new ArrayList<>();
    for (Node table : builtIn.allTables()) {
      resources.addAll(new TableDeclaration(table, builtIn.baseOf(table), draft, taken).read());
    }
    return mistakes.isEmpty()
        ? Optional.of(
            new Catalog(
                resources,
                Origin.ofFile(Json.text(json), stack.text().orElse(null), builtIn.names())))
        : Optional.empty();
  }
}
