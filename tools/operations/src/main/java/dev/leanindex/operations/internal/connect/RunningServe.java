package dev.leanindex.operations.internal.connect;

import static dev.leanindex.internal.text.Jackson.JSON;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.operations.declaration.internal.DeclarationClass;
import dev.leanindex.operations.internal.files.AtomicFile;
import dev.leanindex.operations.internal.files.LockFile;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a running {@code serve} tells other commands. The server keeps a lock beside its note, which
 * the system releases however it ends, so a note without one is known to be stale.
 *
 * @param endpoint its DynamoDB
 * @param context its settings, with the overrides applied
 * @param declaration its declaration as JSON or as the name of a class, if it has one
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record RunningServe(
    URI endpoint, Map<String, Object> context, @Nullable String declaration) {

  /** Shows this note to other processes until the result is closed. */
  public Closeable announce(Path state) throws IOException {
    Path note =
        Files.createDirectories(folder(state)).resolve("serve-" + UUID.randomUUID() + ".json");
    LockFile lock = LockFile.tryTake(lockOf(note)).orElseThrow();
    AtomicFile.write(note, JSON.writeValueAsBytes(this));
    return () -> {
      try (lock) {
        Files.deleteIfExists(note);
      }
    };
  }

  Catalog catalog(Catalog builtIn) throws IOException {
    if (declaration == null) {
      return builtIn;
    }
    return context.get(SettingNames.CLASSPATH) instanceof String classpath
        ? DeclarationClass.load(declaration, classpath)
        : Declaration.read(declaration);
  }

  boolean uses(URI dynamoDb) {
    return spelling(endpoint).equals(spelling(dynamoDb));
  }

  /** The notes of the servers that other processes run now. Stale ones are removed. */
  static List<RunningServe> all(Path state) throws IOException {
    List<RunningServe> notes = new ArrayList<>();
    if (!Files.isDirectory(folder(state))) {
      return notes;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(state), "*.json")) {
      for (Path file : files) {
        try {
          if (LockFile.removeIfAbandoned(lockOf(file))) {
            Files.delete(file);
          } else {
            notes.add(JSON.readValue(Files.readAllBytes(file), RunningServe.class));
          }
        } catch (NoSuchFileException e) {
          // Its server has just ended.
        }
      }
    }
    return notes;
  }

  private static String spelling(URI url) {
    return url.toString().replace("//localhost:", "//127.0.0.1:");
  }

  private static Path lockOf(Path note) {
    return note.resolveSibling(note.getFileName() + ".lock");
  }

  private static Path folder(Path state) {
    return state.resolve("running");
  }
}
