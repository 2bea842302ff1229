package dev.leanindex.local.internal.gateway;

import dev.leanindex.local.internal.lambda.LocalFunction;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A method and a path template such as {@code /posts/{id}}, with the function that answers. */
public record GatewayRoute(String method, String template, LocalFunction function) {
  /** The values of the template's variables, still encoded, if the path fits the template. */
  Optional<Map<String, String>> match(String rawPath) {
    String[] expected = template.split("/", -1);
    String[] actual = rawPath.split("/", -1);
    if (expected.length != actual.length) {
      return Optional.empty();
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = 0; i < expected.length; i++) {
      if (expected[i].startsWith("{") && !actual[i].isEmpty()) {
        parameters.put(expected[i].substring(1, expected[i].length() - 1), actual[i]);
      } else if (!expected[i].equals(actual[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(parameters);
  }

  /** Sorts a template with a fixed segment before one with a variable in that place. */
  String precedence() {
    return template.replace('{', Character.MAX_VALUE);
  }
}
