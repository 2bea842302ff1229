package dev.leanindex.operations.connect;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.declaration.Declaration;
import dev.leanindex.operations.declaration.DeclarationClass;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What a running {@code serve} tells other commands. The server keeps a lock on its note, which the
 * system releases however it ends, so a note without one is known to be stale.
 *
 * @param endpoint its DynamoDB
 * @param context its settings, with the overrides applied
 * @param declaration its declaration as JSON or as the name of a class, if it has one
 */
@API(status = INTERNAL)
public record RunningServe(
    URI endpoint, Map<String, Object> context, @Nullable String declaration) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  // Past the content, since on Windows a locked range cannot be read.
  private static final long LOCKED_BYTE = Integer.MAX_VALUE;

  /** Shows this note to other processes until the result is closed. */
  public Closeable announce(Path state) throws IOException {
    Path draft = Files.createTempFile(Files.createDirectories(folder(state)), "serve-", ".new");
    Files.write(draft, JSON.writeValueAsBytes(this));
    FileChannel channel = FileChannel.open(draft, WRITE);
    channel.lock(LOCKED_BYTE, 1, false);
    Path note = draft.resolveSibling(draft.getFileName().toString().replace(".new", ".json"));
    Files.move(draft, note, ATOMIC_MOVE);
    return () -> {
      try (channel) {
        Files.deleteIfExists(note);
      }
    };
  }

  Catalog catalog(Catalog builtIn) throws IOException {
    if (declaration == null) {
      return builtIn;
    }
    return context.get(Settings.CLASSPATH) instanceof String classpath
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
        try (FileChannel channel = FileChannel.open(file)) {
          if (channel.tryLock(LOCKED_BYTE, 1, true) == null) {
            notes.add(JSON.readValue(Channels.newInputStream(channel), RunningServe.class));
          } else {
            Files.delete(file);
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

  private static Path folder(Path state) {
    return state.resolve("running");
  }
}
