package dev.leanindex.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** A stream that keeps what is printed to it. */
public final class Captured extends PrintStream {
  public Captured() {
    super(new ByteArrayOutputStream(), true, UTF_8);
  }

  public String text() {
    return ((ByteArrayOutputStream) out).toString(UTF_8);
  }
}
