package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.testkit.RawHttp;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Lists whose keys are cut, reversed, sharded or of several attributes open with rows. */
class TransformedKeysBrowserTest extends BrowserTest {
  private static final String EVENTS =
      """
      {"tables": {"events": {"key": "id",
        "indexes": {"byDay": {"key": ["D1", "D2"]}, "byTeam": {"key": [["team", "T1"], ["T2", "score"]]}},
        "entities": {"events": {
          "fields": {"id": "id", "team": "keyText", "at": "time", "score": "number", "note": "text"},
          "indexes": {
            "byDay": {"key": ["DAY#{at:day}", "{at}"], "selectedBy": "daily"},
            "byTeam": {"key": [["{team}", "S-{#shard}"], ["{at:reverse}", "{score}"]], "shards": 4}}}}}}}
      """;

  @Test
  void eachStartsWithValuesThatFindARow() throws Exception {
    Settings settings = Settings.of(Declaration.read(EVENTS), Map.of());
    try (LocalService service = LocalService.builder(settings).stream(false).start()) {
      new RawHttp(service.url())
          .post(
              "/events",
              """
          {"id": "e1", "team": "red", "at": "2026-06-23T09:14:00Z", "score": -1.5, "note": "Found it"}""");

      page.navigate(service.url() + "/#lists?of=events&index=byDay");
      assertThat(page.locator("tbody")).containsText("Found it");
      assertThat(field("Lower bound")).hasValue("2026-06-23T09:14:00.000Z");

      page.locator("select:has(option[value=byTeam])").selectOption("byTeam");
      assertThat(page.locator("main")).containsText("/events?team=red");
      assertThat(page.locator("tbody")).containsText("Found it");
      assertThat(page.locator("legend").first()).hasText("Partition {team}, S-{#shard}");
      assertThat(page.locator("option[value=asc]")).hasText("Newest first");
      screenshot("transformed-keys");
    }
  }
}
