package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.testkit.RawHttp;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The request that the console sends and shows is one that the gateway's functions take. */
class KeyInQueryBrowserTest extends BrowserTest {
  private static final String FILES =
      """
      {"tables": {"files": {"key": ["ownerId", "name"], "entities": {"files": {
        "fields": {"ownerId": "id", "name": "keyText", "note": "text"}}}}}}
      """;

  @ParameterizedTest
  @CsvSource({"http, /files/ann/_?name=plan", "'', /files/ann/plan"})
  void aTextKeyGoesInTheQueryBehindAnHttpApi(String gateway, String request) throws Exception {
    Settings settings = Settings.of(Declaration.read(FILES), Map.of("gateway", gateway));
    try (LocalService service = LocalService.builder(settings).stream(false).start()) {
      new RawHttp(service.url())
          .post("/files", "{\"ownerId\":\"ann\",\"name\":\"plan\",\"note\":\"Found it\"}");

      page.navigate(service.url() + "/#lists?of=files&index=key&key.ownerId=ann&key.name=plan");

      assertThat(page.locator("tbody")).containsText("Found it");
      assertThat(page.locator("main")).containsText(request);
    }
  }
}
