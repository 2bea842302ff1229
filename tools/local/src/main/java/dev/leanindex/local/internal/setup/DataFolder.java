package dev.leanindex.local.internal.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.files.AtomicFile;
import dev.leanindex.operations.internal.files.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that keeps the tables between runs, held by one process at a time. */
public final class DataFolder implements AutoCloseable {
  private static final String FORMAT = "1";
  private static final String FORMAT_FILE = "leanindex-format";
  private static final String LOCK_FILE = "leanindex-lock";

  private final Path folder;
  private final LockFile lock;

  private DataFolder(Path folder, LockFile lock) {
    this.folder = folder;
    this.lock = lock;
  }

  public static DataFolder open(Path folder) throws IOException {
    Files.createDirectories(folder);
    Path formatFile = folder.resolve(FORMAT_FILE);
    if (Files.exists(formatFile)) {
      String format = Files.readString(formatFile).strip();
      if (!format.equals(FORMAT)) {
        throw new OperationFailure(
            "%s holds data in format %s, and this leanindex reads format %s; use the version that wrote it, or another --data"
                .formatted(folder, format, FORMAT));
      }
    } else if (holdsOtherFiles(folder)) {
      throw new OperationFailure(folder + " holds other files; give --data a new or empty folder");
    }

    Optional<LockFile> lock = LockFile.tryTake(folder.resolve(LOCK_FILE));
    if (lock.isEmpty()) {
      throw new OperationFailure(
          "another serve is using " + folder + "; stop it, or use --in-memory or another --data");
    }
    if (!Files.exists(formatFile)) {
      AtomicFile.write(formatFile, (FORMAT + "\n").getBytes(UTF_8));
    }
    return new DataFolder(folder, lock.get());
  }

  public Path path() {
    return folder;
  }

  /** Where the engine keeps its database. */
  public Path tables() {
    return folder.resolve("tables");
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static boolean holdsOtherFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .anyMatch(name -> !name.startsWith(".") && !name.startsWith("leanindex-"));
    }
  }
}
