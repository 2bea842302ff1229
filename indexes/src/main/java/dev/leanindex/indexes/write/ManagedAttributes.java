package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What every write adds to the caller's change: kept times, derived keys and a token. */
final class ManagedAttributes {
  /** Tells a write whose reply was lost whether it was applied. */
  static final String TOKEN = "leanindexToken";

  /** The hash of the input that an idempotency key was first used with. */
  static final String INPUT_HASH = "leanindexInput";

  /** Leaves room below DynamoDB's 400 KB for derived keys and other writers. */
  private static final long MAX_ITEM_BYTES = 350 * 1024;

  private static final int TOKEN_BYTES = 12;

  /** Unlike other generators, this does not repeat itself after a Lambda snapshot is restored. */
  private static final SecureRandom RANDOM = new SecureRandom();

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
    byte[] token = new byte[TOKEN_BYTES];
    RANDOM.nextBytes(token);
    return AttributeValue.fromS(Base64.getUrlEncoder().encodeToString(token));
  }

  static boolean sameToken(Map<String, AttributeValue> one, Map<String, AttributeValue> other) {
    return one.containsKey(TOKEN) && Attributes.same(one.get(TOKEN), other.get(TOKEN));
  }

  static void checkSize(Map<String, AttributeValue> item) {
    long bytes = Attributes.size(item);
    if (bytes > MAX_ITEM_BYTES) {
      throw new Refusal(
          Refusal.Reason.ITEM_TOO_LARGE,
          String.format(
              Locale.ROOT,
              "The item would be %,d bytes as DynamoDB counts it. The limit is %,d (350 KB).",
              bytes,
              MAX_ITEM_BYTES));
    }
  }

  /**
   * Only growing text and nested values are held to the limit, so that an item of any size can
   * still be closed.
   */
  static void checkGrowth(DeployedTable deployed, Change change) {
    long growth = 0;
    for (Field field : deployed.table().fields()) {
      if (field.kind() == Field.Kind.TEXT || field.kind().isLarge()) {
        growth += size(field, change.after()) - size(field, change.before());
      }
    }
    if (growth > 0) {
      checkSize(change.stored());
    }
  }

  private static long size(Field field, Map<String, AttributeValue> item) {
    AttributeValue value = item.get(field.attribute());
    return value == null ? 0 : Attributes.size(value);
  }
}
