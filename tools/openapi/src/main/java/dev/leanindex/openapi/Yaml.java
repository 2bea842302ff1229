package dev.leanindex.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Writes YAML that means the same in versions 1.1 and 1.2. Many OpenAPI tools read 1.1, where a
 * bare {@code no} is false and {@code 2026-06-23} a date.
 */
final class Yaml {
  private static final Pattern SURELY_TEXT =
      Pattern.compile("(?is)(?!(y|n|yes|no|on|off|true|false|null)$)[a-z/$].*");
  private static final Pattern NEEDS_ESCAPES = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}&&[^\\n]]");
  private static final int WIDTH = 110;

  /** As JSON, of what still goes on one line. */
  private static final int SHORT = 70;

  private Yaml() {}

  static String text(JsonNode json) {
    DumpSettings settings =
        DumpSettings.builder()
            .setWidth(WIDTH)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(node(json)).iterator())
        // These end a line in 1.1. They stand only within double quotes, where the emitter leaves
        // them bare.
        .replace("\u0085", "\\u0085")
        .replace("\u2028", "\\u2028")
        .replace("\u2029", "\\u2029");
  }

  private static Node node(JsonNode json) {
    if (json.isContainerNode()) {
      FlowStyle style = json.toString().length() <= SHORT ? FlowStyle.FLOW : FlowStyle.BLOCK;
      return json.isArray()
          ? new SequenceNode(Tag.SEQ, json.valueStream().map(Yaml::node).toList(), style)
          : new MappingNode(
              Tag.MAP,
              json.propertyStream()
                  .map(one -> new NodeTuple(text(one.getKey()), node(one.getValue())))
                  .toList(),
              style);
    }
    if (json.isTextual()) {
      return text(json.textValue());
    }
    String plain = json.isNumber() ? json.decimalValue().toPlainString() : json.asText();
    Tag tag =
        json.isNull()
            ? Tag.NULL
            : json.isBoolean() ? Tag.BOOL : plain.contains(".") ? Tag.FLOAT : Tag.INT;
    return new ScalarNode(tag, plain, ScalarStyle.PLAIN);
  }

  /** The emitter adds quotes of its own where a style cannot hold the text. */
  private static Node text(String text) {
    ScalarStyle style;
    if (NEEDS_ESCAPES.matcher(text).find()) {
      style = ScalarStyle.DOUBLE_QUOTED;
    } else if (text.contains("\n")) {
      style = ScalarStyle.LITERAL;
    } else {
      style = SURELY_TEXT.matcher(text).matches() ? ScalarStyle.PLAIN : ScalarStyle.SINGLE_QUOTED;
    }
    return new ScalarNode(Tag.STR, text, style);
  }
}
