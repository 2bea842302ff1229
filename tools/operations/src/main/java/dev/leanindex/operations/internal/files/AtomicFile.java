package dev.leanindex.operations.internal.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** A file that is written beside its place, and takes that place only once it is complete. */
public final class AtomicFile {
  /** Writes the content, and leaves the stream open. */
  public interface Content<T> {
    T writeTo(OutputStream out) throws IOException;

    default Content<T> gzipped() {
      return out -> {
        GZIPOutputStream gzip = new GZIPOutputStream(out);
        T result = writeTo(gzip);
        gzip.finish();
        return result;
      };
    }
  }

  private static final String PARTIAL = ".leanindex-%s.partial";

  private AtomicFile() {}

  /** For a file that the caller has to itself, as by a {@link LockFile}. */
  public static void write(Path file, byte[] content) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.write(draft, content, CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
    Files.move(draft, file, ATOMIC_MOVE);
  }

  /** For a file that a user named, which may be a link or a pipe, and keeps its permissions. */
  public static <T> T write(Path file, Content<T> content) throws IOException {
    requirePlace(file);
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      try (OutputStream pipe = Files.newOutputStream(file)) {
        return content.writeTo(pipe);
      }
    }
    Path place = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Objects.requireNonNull(place.getParent());

    removeAbandoned(folder);
    try (LockFile partial = newPartial(folder)) {
      partial.path().toFile().deleteOnExit();
      if (exists && Files.getFileAttributeView(place, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(partial.path(), Files.getPosixFilePermissions(place));
      }
      T result = content.writeTo(Channels.newOutputStream(partial.channel()));
      partial.channel().force(true);
      Files.move(partial.path(), place, ATOMIC_MOVE);
      return result;
    }
  }

  /** Refuses a folder, and a file in a folder that does not exist. */
  public static void requirePlace(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new OperationFailure(file + " is a folder; name a file");
    }
    if (!Files.isDirectory(folder)) {
      throw new OperationFailure("no such folder: " + folder);
    }
  }

  /** Another export may take it for abandoned in the moment before it is locked. */
  private static LockFile newPartial(Path folder) throws IOException {
    Optional<LockFile> partial;
    do {
      partial = LockFile.tryTake(folder.resolve(PARTIAL.formatted(UUID.randomUUID())));
    } while (partial.isEmpty());
    return partial.get();
  }

  /** A lock ends with its process, however that ends. */
  private static void removeAbandoned(Path folder) {
    try (DirectoryStream<Path> partials =
        Files.newDirectoryStream(
            folder, PARTIAL.formatted("????????-????-????-????-????????????"))) {
      partials.forEach(AtomicFile::removeUnlessHeld);
    } catch (IOException unlisted) {
      // A folder may take files without showing them, and the export itself can go on.
    }
  }

  private static void removeUnlessHeld(Path partial) {
    try {
      if (Files.isRegularFile(partial, LinkOption.NOFOLLOW_LINKS)) {
        LockFile.removeIfAbandoned(partial);
      }
    } catch (IOException notOurs) {
      // Another user's file is left to that user's next export.
    }
  }
}
