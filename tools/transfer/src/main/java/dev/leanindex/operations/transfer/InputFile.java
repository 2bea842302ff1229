package dev.leanindex.operations.transfer;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.leanindex.operations.OperationFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A file to import, for one reader at a time. It is read more than once, so a pipe is first copied
 * to a temporary file.
 *
 * @param label what to call it beside a line's number; empty if it is the only file
 */
record InputFile(FileChannel bytes, String label, Charset encoding) implements Closeable {

  private static final int HEAD_CHARACTERS = 1 << 18;

  static InputFile open(Path file, String label, Charset encoding) throws IOException {
    if (Files.isRegularFile(file)) {
      return new InputFile(FileChannel.open(file), label, encoding);
    }
    try (InputStream pipe = Files.newInputStream(file)) {
      return copyOf(pipe, encoding);
    }
  }

  /** The system removes the copy when the process ends, even if that is killed. */
  static InputFile copyOf(InputStream pipe, Charset encoding) throws IOException {
    FileChannel copy =
        FileChannel.open(
            Files.createTempFile("leanindex-import-", null), READ, WRITE, DELETE_ON_CLOSE);
    try {
      pipe.transferTo(Channels.newOutputStream(copy));
    } catch (IOException e) {
      copy.close();
      throw e;
    }
    return new InputFile(copy, "", encoding);
  }

  Origin origin(long line, long row) {
    return new Origin(label, line, row);
  }

  /** The text, unpacked and without its byte-order mark. */
  TextInput read() throws IOException {
    // The decoder of UTF-16 needs its mark, and removes it.
    ByteOrderMark[] marks =
        Stream.of(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .filter(
                mark ->
                    mark.equals(ByteOrderMark.UTF_8)
                        || mark.getCharsetName().equals(encoding.name()))
            .toArray(ByteOrderMark[]::new);
    BOMInputStream content =
        BOMInputStream.builder()
            .setInputStream(isGzip() ? unpacked(fromStart()) : fromStart())
            .setByteOrderMarks(marks)
            .get();
    if (content.hasBOM() && !encoding.name().equals(content.getBOMCharsetName())) {
      throw new OperationFailure("the file is marked as UTF-8; leave out --encoding");
    }
    return new TextInput(content, encoding);
  }

  /** As DynamoDB's exports to S3 are. */
  private boolean isGzip() throws IOException {
    byte[] start = fromStart().readNBytes(2);
    return GzipCompressorInputStream.matches(start, start.length);
  }

  /** Not by the JDK, which takes a damaged header among joined files for the end. */
  private static InputStream unpacked(InputStream gzip) {
    try {
      return new ProxyInputStream(
          GzipCompressorInputStream.builder()
              .setInputStream(gzip)
              .setDecompressConcatenated(true)
              .get()) {
        @Override
        protected void handleIOException(IOException e) {
          throw damaged(e);
        }
      };
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private static OperationFailure damaged(IOException cause) {
    return new OperationFailure("the gzip file is damaged or cut short", cause);
  }

  /** The next reader needs the channel open. */
  private InputStream fromStart() throws IOException {
    return CloseShieldInputStream.wrap(Channels.newInputStream(bytes.position(0)));
  }

  /** Enough of the beginning to hold a title and a header. */
  String head() throws IOException {
    char[] head = new char[HEAD_CHARACTERS];
    try (Reader text = read()) {
      return new String(head, 0, IOUtils.read(text, head));
    }
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
