package dev.leanindex.operations.declaration;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.indexes.internal.mistakes.Mistake;
import dev.leanindex.internal.text.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a declaration in YAML. */
public final class DeclarationFile {

  static final int MAX_BYTES = 256 * 1024;

  private DeclarationFile() {}

  /** The catalog that it declares, or an {@link InvalidDeclaration} with every mistake in it. */
  public static Catalog read(Path file) throws IOException {
    List<LineMistake> mistakes = new ArrayList<>();
    Optional<Catalog> catalog =
        YamlTree.parse(text(file), mistakes).flatMap(tree -> catalog(tree, mistakes));
    if (!mistakes.isEmpty()) {
      throw new InvalidDeclaration(
          mistakes.stream()
              .sorted(Comparator.comparingInt(LineMistake::line))
              .map(one -> Failures.oneLine(file + ":" + one.line() + ": " + one.getMessage()))
              .distinct()
              .toList());
    }
    return catalog.orElseThrow();
  }

  private static Optional<Catalog> catalog(YamlTree tree, List<LineMistake> mistakes) {
    List<Mistake> found = new ArrayList<>();
    Optional<Catalog> catalog = Declaration.read(tree.root(), found);
    found.forEach(one -> mistakes.add(new LineMistake(tree.lineOf(one.path()), one.message())));
    return catalog;
  }

  private static String text(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a declaration");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(file + " is larger than 256 KB, which is the limit of a declaration");
    }
    StringWriter text = new StringWriter();
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not in UTF-8; save it in that encoding", e);
    }
    return text.toString();
  }
}
