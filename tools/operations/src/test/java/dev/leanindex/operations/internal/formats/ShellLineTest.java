package dev.leanindex.operations.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.testkit.ShellWords;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellLineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"", "a b", "it's", "$(date) `date`", "*", "~", "a\nb", "=ls", "#x", "{a,b}"})
  void anyWordSurvivesTheShell(String word) throws IOException {
    assertThat(ShellWords.of(ShellLine.quoted(List.of("x", word)))).containsExactly("x", word);
  }
}
