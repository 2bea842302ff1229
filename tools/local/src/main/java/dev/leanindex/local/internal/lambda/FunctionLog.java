package dev.leanindex.local.internal.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;

/** The functions' log, which can be muted so that sample data does not bury the greeting. */
public final class FunctionLog extends PrintStream {
  private volatile boolean muted;

  public FunctionLog(PrintStream log) {
    super(log, true, UTF_8);
  }

  public void mute(boolean muted) {
    this.muted = muted;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (!muted) {
      super.write(bytes, offset, length);
    }
  }
}
