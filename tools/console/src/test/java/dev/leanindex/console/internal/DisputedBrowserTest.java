package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.testkit.TestEngine;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** An item with a key that another program spells in its own way, and one that has drifted. */
class DisputedBrowserTest extends BrowserTest {
  private static final String DECLARATION =
      """
      {"tables": {"people": {
        "key": ["id"],
        "indexes": {"byName": {"key": ["nameKey"]}, "byTown": {"key": ["townKey"]}},
        "entities": {"people": {
          "fields": {"id": "id", "name": "keyText", "town": "keyText"},
          "indexes": {"byName": {"key": ["N#{name}"]}, "byTown": {"key": ["T#{town}"]}}}}}}}
      """;

  @Test
  void aRepairMendsTheDriftAndLeavesTheDisputedKey() throws Exception {
    String table = "people-" + UUID.randomUUID().toString().substring(0, 8);
    Settings settings = Settings.of(Declaration.read(DECLARATION), Map.of("peopleTable", table));
    try (LocalService service =
        LocalService.builder(settings).endpoint(TestEngine.shared().endpoint()).stream(false)
            .start()) {
      var item = new HashMap<>(Map.of("id", fromS("p1"), "town", fromS("Oslo")));
      item.putAll(Map.of("name", fromS("Ann"), "nameKey", fromS("N#ann")));
      service.client().putItem(put -> put.tableName(table).item(item));

      page.navigate(service.url() + "/#item?of=people&key.id=p1");
      assertThat(entry("Places", "byName")).containsText("Disputed");
      assertThat(entry("Places", "byName"))
          .containsText("stays N#ann, and by the declaration would be N#Ann");
      assertThat(entry("Places", "byTown")).containsText("Missing");
      screenshot("item-disputed");
      button("Repair").click();

      assertThat(entry("Places", "byTown")).containsText("is T#Oslo, as it should be");
      assertThat(entry("Places", "byName")).containsText("Disputed");
      assertThat(button("Repair")).hasCount(0);
      item.put("townKey", fromS("T#Oslo"));
      assertThat(service.client().scan(scan -> scan.tableName(table)).items())
          .containsExactly(item);

      page.navigate(service.url() + "/#indexes?show=drift");
      assertThat(entry("Table", "p1")).containsText("Disputed");
    }
  }
}
