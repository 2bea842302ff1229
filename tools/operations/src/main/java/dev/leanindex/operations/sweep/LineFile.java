package dev.leanindex.operations.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.OperationFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;

/** JSON Lines that a sweep adds to, and that a resumed one goes on with. Threads may share it. */
final class LineFile implements Closeable {

  /** A file, and how much of it counts. A checkpoint holds this. */
  record Mark(String path, long bytes) {
    static final Mark NONE = new Mark("", 0);
  }

  private final Path path;
  private final RandomAccessFile file;
  private final Object syncing = new Object();
  private volatile long length;
  private long synced;

  /** Keeps the whole lines among so many of its first bytes. A kill may have torn the last. */
  LineFile(Path path, long bytes) throws IOException {
    this.path = path.toAbsolutePath().normalize();
    file = new RandomAccessFile(path.toFile(), "rw");
    long end = Math.min(bytes, file.length());
    for (; end > 0; end--) {
      file.seek(end - 1);
      if (file.read() == '\n') {
        break;
      }
    }
    file.setLength(end);
    length = end;
  }

  Path path() {
    return path;
  }

  Mark mark() {
    return new Mark(path.toString(), length);
  }

  void append(List<?> values) {
    try {
      synchronized (file) {
        file.seek(length);
        for (Object value : values) {
          file.write((Json.text(value) + "\n").getBytes(UTF_8));
        }
        length = file.getFilePointer();
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Returns once all that was added is on the disk. Threads that wait share one flush. */
  void sync() {
    long needed = length;
    try {
      synchronized (syncing) {
        if (synced < needed) {
          long reached = length;
          file.getFD().sync();
          synced = reached;
        }
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private OperationFailure unwritable(IOException e) {
    return new OperationFailure("cannot write " + path + ": " + Failures.describe(e), e);
  }
}
