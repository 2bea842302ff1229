package dev.leanindex.indexes.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * Checkpoints, stack outputs and ETags hold these digests. They hash how types, rules and templates
 * print, so a new name or component of any of those can change them.
 */
class FingerprintsTest {
  private static final Field ID = Field.sortableId("id").keyOnly();
  private static final Field SHOP = Field.bucketText("shop").storedAs("s").required();
  private static final Field STATE =
      Field.choice("state", "new", "paid").byDefault("new").partial();
  private static final Field NOTE = Field.text("note", 40);
  private static final Field BODY = Field.text("body");
  private static final Field RUSH = Field.flag("rush");
  private static final Field TOTAL = Field.number("total").atMost(900);
  private static final Field CODE = Field.numberAsText("code");
  private static final Field AT = Field.time("at", TimeForm.ISO_TEXT).nowByDefault();
  private static final Field DUE = Field.time("due", TimeForm.EPOCH_SECONDS);
  private static final Field SEEN = Field.time("seen", TimeForm.EPOCH_MILLIS);
  private static final Field LOCAL = Field.time("local", TimeForm.LOCAL_TEXT);
  private static final Field DAY = Field.date("day");
  private static final Field HASH = Field.binary("hash");
  private static final Field TAGS = Field.keyText("tags").set();
  private static final Field SCORES = Field.number("scores").list().atMost(3);
  private static final Field ADDRESS = Field.map("address");
  private static final Field EXTRA = Field.any("extra");
  private static final Field[] FIELDS = {
    SHOP, STATE, NOTE, BODY, RUSH, TOTAL, CODE, AT, DUE, SEEN, LOCAL, DAY, HASH, TAGS, SCORES,
    ADDRESS, EXTRA
  };

  private static final Rule EVERY_TEST =
      Rule.isNoneOf(STATE, "paid")
          .and(Rule.anyOf(Rule.isTrue(RUSH), Rule.not(Rule.isPresent(ADDRESS))))
          .and(Rule.not(Rule.is(NOTE, "a", "b").and(Rule.contains(BODY, "x"))))
          .and(Rule.isLessThan(TOTAL, 5).and(Rule.isAtMost(CODE, 7)))
          .and(Rule.isGreaterThan(SEEN, "2026-01-01T00:00:00Z"))
          .and(Rule.isAtLeast(DAY, "2026-01-01").and(Rule.contains(SCORES, 3)))
          .and(Rule.isAbsent(EXTRA));

  private static final PhysicalTable TABLE =
      PhysicalTable.named("shop")
          .typeAttribute("type")
          .entity(
              Table.keyedBy("orders", DerivedKey.of("PK", "O#{id}", ID))
                  .type("Order")
                  .fields(FIELDS)
                  .indexes(
                      Index.on("plain", HASH, LOCAL),
                      Index.on("ruled", DerivedKey.bucket("b", "OPEN"), DerivedKey.copy("c", AT))
                          .when(EVERY_TEST)
                          .selectedBy("open"),
                      Index.on(
                          "ranked",
                          DerivedKey.sharded("p", "{{{shop}}}", FIELDS),
                          DerivedKey.of("q", "{state:-rank}#{due}#{total:4}#{note|body}", FIELDS)),
                      Index.on("tagged", DerivedKey.of("t", "{tags}#{shop}", FIELDS), AT)
                          .each(TAGS)))
          .entity(Table.keyedBy("shops", DerivedKey.of("PK", "S#{shop}", SHOP)))
          .build();

  @Test
  void thoseOfKeysNeverChange() {
    assertThat(Fingerprints.of(TABLE)).isEqualTo("94cca85c12248a92");
    assertThat(Fingerprints.disputeRules(TABLE)).isEqualTo("disputes [state]");
    assertThat(new TreeMap<>(Fingerprints.keyRules(TABLE)))
        .hasToString("{orders/ranked=a9afaf17, orders/ruled=d764d3df, orders/tagged=fef4fb3e}");
    assertThat(new TreeSet<>(KeySpellings.of(TABLE).digests()))
        .hasToString("[3d415969, aad0f727, aed3fc07, b68570df, c44a8568, defefbf9, eaaf5d88]");
  }

  @Test
  void norDoTheVersionsOfItems() {
    Table orders = TABLE.entity("orders");
    var item = Map.of("PK", fromS("O#1"), "total", fromN("1"), "extra", fromS("1"));

    assertThat(ItemValues.of(orders, item).version()).isEqualTo("4e3e07a9b3ad4debe9b71f34763e1bc0");
    assertThat(
            ItemValues.reader(orders, List.of(TOTAL), false)
                .apply(orders.layout().unpack(item))
                .version())
        .isEqualTo("c956d32d673d5f6ddc0716594b68c113");
  }
}
