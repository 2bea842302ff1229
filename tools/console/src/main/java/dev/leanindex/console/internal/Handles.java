package dev.leanindex.console.internal;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Stand-ins for tokens that hold a hidden value. They mean something to this process alone. */
final class Handles {

  private static final String MARK = "!";
  private static final int KEPT = 10_000;
  private static final int BYTES = 16;

  /** Gives a token the same handle each time, and nobody a way to test a guess against it. */
  private static final String SECRET = UUID.randomUUID().toString();

  private static final Map<String, String> TOKENS = new LinkedHashMap<>(KEPT, 1, true);

  private Handles() {}

  static synchronized String of(String token) {
    String handle = MARK + Digest.hex(List.of(SECRET, token), BYTES);
    TOKENS.put(handle, token);
    if (TOKENS.size() > KEPT) {
      TOKENS.remove(TOKENS.keySet().iterator().next());
    }
    return handle;
  }

  /** The token that a handle stands for. Any other text is a token already. */
  static synchronized String token(String text) {
    String token = text.startsWith(MARK) ? TOKENS.get(text) : text;
    if (token == null) {
      throw Refusal.invalid("The console no longer knows that page. Start from the first.");
    }
    return token;
  }
}
