package dev.leanindex.indexes.internal.values;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** SHA-256 over a list of texts. Stored ids and cursors depend on it, so it must never change. */
public final class Digest {
  /** Looking the algorithm up takes far longer than hashing a cursor. */
  private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Digest::create);

  private Digest() {}

  /** The first {@code bytes} of the digest, in hexadecimal. */
  public static String hex(List<String> parts, int bytes) {
    return HexFormat.of().formatHex(of(parts), 0, bytes);
  }

  public static byte[] of(List<String> parts) {
    MessageDigest digest = SHA_256.get();
    digest.reset();
    for (String part : parts) {
      byte[] bytes = part.getBytes(StandardCharsets.UTF_8);
      digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      digest.update(bytes);
    }
    return digest.digest();
  }

  private static MessageDigest create() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256.", e);
    }
  }
}
