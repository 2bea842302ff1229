package dev.leanindex.operations.transfer;

import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** A file that is written beside its place, and takes that place only once it is complete. */
final class AtomicFile {
  /** Writes the content, and leaves the stream open. */
  interface Content<T> {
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

  private AtomicFile() {}

  static <T> T write(Path file, Content<T> content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new OperationFailure(file + " is a folder; name a file");
    }
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      try (OutputStream pipe = Files.newOutputStream(file)) {
        return content.writeTo(pipe);
      }
    }
    Path place = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Objects.requireNonNull(place.getParent());
    if (!Files.isDirectory(folder)) {
      throw new OperationFailure("no such folder: " + folder);
    }
    Path partial = folder.resolve(".leanindex-" + UUID.randomUUID() + ".partial");
    partial.toFile().deleteOnExit();
    try (FileChannel channel =
        FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      if (exists && Files.getFileAttributeView(place, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(place));
      }
      T result = content.writeTo(Channels.newOutputStream(channel));
      channel.force(true);
      Files.move(partial, place, StandardCopyOption.ATOMIC_MOVE);
      return result;
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
