package dev.leanindex.init.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class YamlTest {
  @Test
  void commentsLineUpAndStayInTheirBlock() {
    Yaml file = new Yaml();
    Yaml block = file.block("orders", "2 items");
    block.put("key", List.of("O#{id}", "no"), "fits 2");
    block.put("type", "order", "in 2");
    block.decide("the last word");
    file.block("empty", "").comment("nothing");

    assertThat(file.text())
        .isEqualTo(
            """
            orders:  # 2 items
              key: ["O#{id}", "no"]  # fits 2
              type: order            # in 2
              # Decide: the last word
            empty:
              # nothing
              {}
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "007",
        "a\nb: c",
        "#\t",
        "a\u00A0b",
        "\u0085",
        "\u202E",
        "\\\"",
        "\uDB40\uDC01"
      })
  void anyTextIsReadBackAndCanBeSeen(String text) {
    Yaml file = new Yaml();
    file.comment(text);
    file.block(text, text).put(text, Map.of(text, List.of(text)), text);
    file.put("long".repeat(100), text, text);

    assertThat(new Load(LoadSettings.builder().build()).loadFromString(file.text()))
        .isEqualTo(file.tree());
    assertThat(file.text()).matches("[ -~\\n]+");
  }
}
