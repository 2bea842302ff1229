package dev.leanindex.operations.internal.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A file that one job holds against all others, in this process and in any other. */
public final class LockFile implements Closeable {
  /** Closing any channel to a file drops the process's lock on it, so no second one is opened. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path path;
  private final FileChannel channel;

  private LockFile(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Empty if another job has it. Its folder must exist. */
  public static Optional<LockFile> tryTake(Path file) throws IOException {
    Path path = real(file);
    synchronized (HELD) {
      if (HELD.contains(path)) {
        return Optional.empty();
      }
      FileChannel channel = FileChannel.open(file, CREATE, WRITE);
      // The job that had it may have removed it since it was opened here.
      if (channel.tryLock() == null || !Files.exists(path)) {
        channel.close();
        return Optional.empty();
      }
      HELD.add(path);
      return Optional.of(new LockFile(path, channel));
    }
  }

  /** Whether no job holds it. A job that was killed leaves its file, which is then removed. */
  public static boolean removeIfAbandoned(Path file) throws IOException {
    synchronized (HELD) {
      if (HELD.contains(real(file))) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(file)) {
        // Shared, so that two who ask at once do not take each other for its holder.
        if (channel.tryLock(0, Long.MAX_VALUE, true) == null) {
          return false;
        }
        Files.delete(file);
        return true;
      } catch (NoSuchFileException justEnded) {
        return true;
      }
    }
  }

  private static Path real(Path file) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    return folder.toRealPath().resolve(file.getFileName());
  }

  Path path() {
    return path;
  }

  /** The only way to write to the file that keeps the lock. */
  FileChannel channel() {
    return channel;
  }

  /** Removes the file. */
  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      HELD.remove(path);
      try (channel) {
        Files.deleteIfExists(path);
      }
    }
  }
}
