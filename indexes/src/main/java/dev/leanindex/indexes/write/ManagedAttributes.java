package dev.leanindex.indexes.write;

import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.changes.Token;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Rule;
import java.time.Instant;

/** What every write adds to the caller's change: kept times, derived keys and a token. */
final class ManagedAttributes {

  /** The hash of the input that an idempotency key was first used with. */
  static final String INPUT_HASH = "leanindexInput";

  private ManagedAttributes() {}

  static void stampTimes(DeployedTable deployed, Change change, Instant now) {
    for (Field field : deployed.table().fields()) {
      if (field.isTouched()) {
        change.set(field, field.store(now));
      }
      field
          .stampRule()
          .map(Rule::conditions)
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
    KeyChanges.of(deployed, change).addTo(change);
    WrittenKeys.requireRoom(deployed.table(), change);
    change.relyOnSources();
    change.relyOnDerivedKeys();
    change.set(Token.ATTRIBUTE, Token.after(change.before()).stored());
  }
}
