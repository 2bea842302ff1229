package dev.leanindex.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.testkit.RawHttp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HiddenValuesTest {

  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void noCallTellsAHiddenValueAndPagingAndRepairStillWork() throws Exception {
    try (Vault vault = Vault.open()) {
      assertThat(get(vault, "overview").findValuesAsText("name")).doesNotContain("password");
      assertThat(get(vault, "examples?of=users&index=byToken")).isEmpty();
      assertThat(get(vault, "examples?of=users&index=byApiKey")).isEmpty();
      get(vault, "cost?table=vault");
      for (String index : List.of("byToken", "byApiKey")) {
        assertThat(entries(vault, "rows?table=vault&index=" + index).size())
            .isGreaterThan(Inspector.PAGE);
        for (JsonNode entry : entries(vault, "items?table=vault&index=" + index)) {
          get(vault, "item?table=vault&token=" + entry.get("token").asText());
        }
      }

      String problems = "items?table=vault&show=drift";
      List<JsonNode> drifted = entries(vault, problems);
      assertThat(drifted.toString()).contains("(another hidden value)");
      JsonNode shown = drifted.get(0);
      List<String> stale =
          entries(vault, "rows?table=vault&index=byApiKey").stream()
              .filter(row -> row.at("/standing/state").asText().equals("STALE"))
              .map(row -> row.get("row").asText())
              .toList();
      assertThat(stale).hasSize(1);
      var repair =
          Map.of("token", shown.get("token"), "version", shown.get("version"), "rows", stale);
      assertThat(
              vault
                  .http()
                  .post(
                      Console.CALLS + "repair?table=vault",
                      JSON.writeValueAsString(List.of(repair)))
                  .body())
          .contains("REPAIRED");
      assertThat(entries(vault, problems)).isEmpty();
    }
  }

  private static List<JsonNode> entries(Vault vault, String call) throws IOException {
    List<JsonNode> entries = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = get(vault, call + "&cursor=" + cursor);
      page.get("entries").forEach(entries::add);
      cursor = page.get("next").textValue();
    }
    return entries;
  }

  private static JsonNode get(Vault vault, String call) throws IOException {
    RawHttp.Answer answer = vault.http().get(Console.CALLS + call);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    assertThat(answer.body()).as(call).doesNotContain(Vault.MARKER);
    for (String word : answer.body().split("[^\\w-]+", -1)) {
      String whole = word.substring(0, word.length() - (word.length() % 4 == 1 ? 1 : 0));
      assertThat(new String(Base64.getUrlDecoder().decode(whole), UTF_8))
          .as("%s in base64", call)
          .doesNotContain(Vault.MARKER);
    }
    return JSON.readTree(answer.body());
  }
}
