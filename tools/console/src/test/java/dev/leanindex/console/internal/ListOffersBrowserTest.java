package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The Lists view offers only what the API takes. */
class ListOffersBrowserTest extends BrowserTest {
  private static final String READINGS =
      """
      {"tables": {"readings": {
        "key": ["PK", "SK"], "collections": {"sites": {"key": "S#{site}"}},
        "entities": {"readings": {
          "routes": "%s", "key": ["S#{site}", "{meter}#{takenAt}"],
          "fields": {
            "site": "id", "meter": "id", "takenAt": {"type": "time", "form": "epochSeconds"}}}}}}}
      """;

  private static LocalService serve(String routes) throws Exception {
    Settings settings = Settings.of(Declaration.read(READINGS.formatted(routes)), Map.of());
    return LocalService.builder(settings).stream(false).start();
  }

  @Test
  void anEpochTimeTakesBoundsAndNoPrefix() throws Exception {
    try (LocalService service = serve("all")) {
      page.navigate(service.url() + "/#lists?of=readings&index=table&key.site=north");
      assertThat(field("prefix")).isVisible();

      field("meter").fill("gas");
      assertThat(page.locator("main")).containsText("Range of takenAt");
      assertThat(field("Lower bound")).isVisible();
      assertThat(field("prefix")).isHidden();
    }
  }

  @Test
  void withoutAnyRouteItSaysSoAndTheOtherViewsWork() throws Exception {
    try (LocalService service = serve("none")) {
      page.navigate(service.url() + "/");
      assertThat(page.locator("main")).containsText("No entity has routes");

      for (String view : List.of("Item", "Indexes", "Cost", "Lists")) {
        goTo(view);
        assertThat(page.locator("[aria-busy]")).hasCount(0);
        assertThat(page.locator("[role=alert]")).hasCount(0);
      }
    }
  }
}
