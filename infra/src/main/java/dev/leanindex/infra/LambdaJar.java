package dev.leanindex.infra;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.indexes.Refusal;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.services.lambda.Code;

/** The functions' code: a Lambda jar, with the user's declaration packed into it. */
final class LambdaJar {
  private static final String OURS = "leanindex-lambda.jar";
  private static final String DECLARATION = "leanindex-declaration.json";

  /** Equal content must give an equal jar, or every deploy would replace the functions. */
  private static final LocalDateTime ANY_TIME = LocalDateTime.of(2026, 1, 1, 0, 0);

  /** Those of one jar are wrong in another. */
  private static final String LEFT_OUT = "META-INF/[^/]+\\.(MF|SF|RSA|DSA|EC)|module-info\\.class";

  private final ZipOutputStream zip;
  private final Set<String> packed = new HashSet<>();

  private LambdaJar(ZipOutputStream zip) {
    this.zip = zip;
  }

  /** The name under which a function finds the declaration in its jar. */
  static Optional<String> declaration(Catalog catalog) {
    return catalog
        .origin()
        .declaration()
        .map(text -> catalog.origin().type() != null ? text : DECLARATION);
  }

  /** From the given jar, or else from the one that this library carries. */
  static Code code(Stage stage, @Nullable Path given) {
    Catalog catalog = stage.settings().catalog();
    if (given == null
        && catalog.origin().declaration().isEmpty()
        && !LeanindexApp.isBuiltIn(catalog)) {
      throw Refusal.invalid(
          "A function cannot find this catalog. Declare it in a class, and use Catalog.of(ThatClass.class).");
    }
    try {
      // In the cloud assembly, since SAM reads it there after a synth without staging.
      Path folder =
          Files.createDirectories(
              Path.of(
                  Objects.requireNonNull(software.amazon.awscdk.Stage.of(stage.scope()))
                      .getOutdir()));
      Path jar = given != null ? given : unpackOurs(folder.resolve(OURS));
      if (catalog.origin().declaration().isPresent()) {
        Path declared = folder.resolve("leanindex-" + stage.scope().getNode().getAddr() + ".jar");
        try (var zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(declared)))) {
          new LambdaJar(zip).pack(jar, stage.settings());
        }
        jar = declared;
      }
      return Code.fromAsset(jar.toAbsolutePath().toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path unpackOurs(Path to) throws IOException {
    try (InputStream in = LambdaJar.class.getResourceAsStream(OURS)) {
      if (in == null) {
        throw Refusal.invalid(
            "This build of leanindex-infra lacks the Lambda jar. Run mvn package.");
      }
      Files.copy(in, to, StandardCopyOption.REPLACE_EXISTING);
    }
    return to;
  }

  private void pack(Path jar, Settings settings) throws IOException {
    Class<?> type = settings.catalog().origin().type();
    if (type == null) {
      add(DECLARATION, settings.catalog().origin().declaration().orElseThrow().getBytes(UTF_8));
    }
    addAll(jar);
    if (type != null && !packed.contains(type.getName().replace('.', '/') + ".class")) {
      addAll(location(type));
      for (String entry :
          settings.given().getOrDefault(SettingNames.CLASSPATH, "").split(File.pathSeparator, -1)) {
        if (!entry.isBlank() && Files.exists(Path.of(entry.strip()))) {
          addAll(Path.of(entry.strip()));
        }
      }
    }
  }

  private static Path location(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private void addAll(Path source) throws IOException {
    try (FileSystem archive =
        Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
      Path root = archive == null ? source : archive.getPath("/");
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          add(
              root.relativize(file).toString().replace(File.separatorChar, '/'),
              Files.readAllBytes(file));
        }
      }
    }
  }

  /** The first entry of a name wins, as on a class path. */
  private void add(String name, byte[] content) throws IOException {
    if (!name.matches(LEFT_OUT) && packed.add(name)) {
      ZipEntry entry = new ZipEntry(name);
      entry.setTimeLocal(ANY_TIME);
      zip.putNextEntry(entry);
      zip.write(content);
    }
  }
}
