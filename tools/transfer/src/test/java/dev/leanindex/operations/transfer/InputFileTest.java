package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theMarkOfItsEncodingIsNoPartOfTheText(String name) throws IOException {
    Charset encoding = Charset.forName(name);

    assertThat(head(gzip("\uFEFFid\n".getBytes(encoding)), encoding)).isEqualTo("id\n");
  }

  @Test
  void gzipThatEndsEarlyOrLateIsRefused() throws IOException {
    byte[] whole = gzip("id\n".getBytes(UTF_8));

    for (int length : new int[] {5, whole.length - 1, whole.length + 1}) {
      assertThatThrownBy(() -> head(Arrays.copyOf(whole, length), UTF_8))
          .hasMessage("the gzip file is damaged or cut short");
    }
  }

  private static String head(byte[] content, Charset encoding) throws IOException {
    try (InputFile file = InputFile.copyOf(new ByteArrayInputStream(content), encoding)) {
      return file.head();
    }
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
