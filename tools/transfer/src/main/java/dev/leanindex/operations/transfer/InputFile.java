package dev.leanindex.operations.transfer;

import dev.leanindex.operations.OperationFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The file to import. It is read more than once, so a pipe is first copied to a temporary file. */
record InputFile(Path path, Charset encoding, boolean temporary) implements Closeable {

  private static final int HEAD_CHARACTERS = 1 << 18;

  static InputFile open(Path file, Charset encoding) throws IOException {

    if (Files.isDirectory(file)) {
      throw new OperationFailure(file + " is a folder; name a file");
    }
    if (Files.isRegularFile(file)) {
      return new InputFile(file, encoding, false);
    }
    try (InputStream pipe = Files.newInputStream(file)) {
      return copyOf(pipe, encoding);
    }
  }

  static InputFile copyOf(InputStream pipe, Charset encoding) throws IOException {
    Path copy = Files.createTempFile("leanindex-import-", null);
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      pipe.transferTo(out);
    }
    return new InputFile(copy, encoding, true);
  }

  TextInput read() throws IOException {
    return new TextInput(isGzip() ? unzipped() : Files.newInputStream(path), encoding);
  }

  /** As DynamoDB's exports to S3 are. */
  private boolean isGzip() throws IOException {
    try (InputStream bytes = Files.newInputStream(path)) {
      return (bytes.read() | bytes.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    }
  }

  private InputStream unzipped() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return new GZIPInputStream(bytes);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Enough of the beginning to hold a title and a header. */
  String head() throws IOException {
    CharBuffer head = CharBuffer.allocate(HEAD_CHARACTERS);
    try (Reader text = read()) {
      int count;
      do {
        count = text.read(head);
      } while (count > 0);
    }
    return head.flip().toString();
  }

  @Override
  public void close() throws IOException {
    if (temporary) {
      Files.deleteIfExists(path);
    }
  }
}
