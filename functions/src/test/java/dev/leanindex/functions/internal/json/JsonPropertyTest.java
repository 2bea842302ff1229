package dev.leanindex.functions.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JsonPropertyTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Property(seed = "1", tries = 500)
  void anyTextSurvivesItsBodyAndTheEnvelope(@ForAll("texts") String text) throws IOException {
    var envelope = new ByteArrayOutputStream();

    Json.write(envelope, Map.of("body", Json.encode(List.of(text))));

    String body = JSON.readTree(envelope.toByteArray()).get("body").textValue();
    assertThat(JSON.readTree(body).get(0).textValue()).isEqualTo(text);
  }

  @Example
  void textBeyondAsciiIsNotEscaped() {
    assertThat(Json.text("é€😀")).isEqualTo("\"é€😀\"");
  }

  /** Long enough to cross the generator's buffers, and with halves of surrogate pairs. */
  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> piece =
        Arbitraries.of("a", "\"", "\\", "\n", "\0", "\177", "é", "€", "😀", "\uD83D", "\uDE00");
    return Combinators.combine(piece.list().ofMaxSize(7), Arbitraries.integers().between(1, 3000))
        .as((pieces, times) -> String.join("", pieces).repeat(times));
  }
}
