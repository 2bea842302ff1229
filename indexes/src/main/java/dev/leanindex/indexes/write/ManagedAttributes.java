package dev.leanindex.indexes.write;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What every write adds to the caller's change: kept times, derived keys and a token. */
final class ManagedAttributes {
  /** Tells a write whose reply was lost whether it was applied. */
  static final String TOKEN = "leanindexToken";

  /** The hash of the input that an idempotency key was first used with. */
  static final String INPUT_HASH = "leanindexInput";

  /** The bytes of each half of a token: when it was made, and a random number. */
  private static final int HALF_TOKEN = 6;

  private static final Pattern TOKEN_FORM = Pattern.compile("[\\w-]{16}");

  /** Unlike other generators, this does not repeat itself after a Lambda snapshot is restored. */
  static final SecureRandom RANDOM = new SecureRandom();

  private ManagedAttributes() {}

  static void stampTimes(DeployedTable deployed, Change change, Instant now) {
    for (Field field : deployed.table().fields()) {
      if (field.isTouched()) {
        change.set(field, field.store(now));
      }
      field
          .stampRule()
          .ifPresent(
              rule -> {
                change.relyOn(rule.fields());
                boolean inside = rule.holds(change.after());
                if (inside != rule.holds(change.before())) {
                  change.set(field, inside ? null : field.store(now));
                }
              });
    }
  }

  static void deriveKeysAndSign(DeployedTable deployed, Change change) {
    deployed.table().physical().requireReviewed();
    WrittenKeys.apply(deployed.table(), change);
    KeyChanges.of(deployed, change.after()).addTo(change);
    change.relyOnSources();
    change.relyOnDerivedKeys();
    change.set(TOKEN, newToken());
  }

  static AttributeValue newToken() {
    return AttributeValue.fromS(half(System.currentTimeMillis()) + half(RANDOM.nextLong()));
  }

  /** Whether the item's last write began after that time of the system's clock. Only a hint. */
  static boolean isWrittenSince(long millis, Map<String, AttributeValue> item) {
    String token = item.containsKey(TOKEN) ? item.get(TOKEN).s() : null;
    if (token == null || !TOKEN_FORM.matcher(token).matches()) {
      return false;
    }
    long made = new BigInteger(1, Base64.getUrlDecoder().decode(token), 0, HALF_TOKEN).longValue();
    return millis < made && made <= System.currentTimeMillis();
  }

  private static String half(long number) {
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    return Base64.getUrlEncoder()
        .encodeToString(Arrays.copyOfRange(bytes, Long.BYTES - HALF_TOKEN, Long.BYTES));
  }

  static boolean sameToken(Map<String, AttributeValue> one, Map<String, AttributeValue> other) {
    return one.containsKey(TOKEN) && Attributes.same(one.get(TOKEN), other.get(TOKEN));
  }
}
