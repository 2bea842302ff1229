package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The note of {@code check} on keys that a multi-attribute index would spare. */
class JoinedKeysTest {
  private static final String YAML =
      """
      tables:
        games:
          key: PK
          indexes: {one: {key: [P1, S1]}, two: {key: [P2, S2]}}
          entities:
            games:
              key: "G#{id}"
              fields: {id: id, cup: keyText, region: keyText, round: number, at: time, done: flag}
              indexes:
                one: {key: ["CUP#{cup}#{region}", "{round:3}#{at}"]}
            teams:
              key: "T#{id}"
              fields: {id: id, cup: keyText}
      """;

  @TempDir Path folder;

  @Test
  void itNamesTheKeyToWriteOnceForTheWholeFile() throws IOException {
    String twice =
        YAML.replace("      teams:", "          two: {key: ['{cup}', '{at}#{id}']}\n      teams:");

    assertThat(check(twice))
        .containsOnlyOnce("Note:")
        .contains("games/one", "key: [[cup, region], [round, at]]");
    assertThat(check(twice, "--json")).contains("\"notes\":[\"The keys of games/one");
  }

  @Test
  void thatKeyIsAcceptedAndServesTheSameList() throws IOException {
    String advised =
        YAML.replace("[P1, S1]", "[[cup, region], [round, at]]")
            .replaceFirst("one: \\{key: \\[\"CUP.*", "one: {}");

    assertThat(check(YAML)).startsWith(check(advised));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{at}\"]}           | {at}\"], when: {done: true}, selectedBy: done}",
        "CUP#{cup}#{region} | CUP#{cup}#{round:3}",
        "region: keyText    | region: {type: keyText, stored: false, required: true}",
        "cup: keyText}      | cup: keyText}~        indexes: {one: {key: ['T#{cup}', '{id}']}}",
        "cup: keyText}      | cup: keyText, region: keyText, round: number, at: time}",
        "CUP#{cup}#{region} | CUP#{cup}#{region:lower}",
        "key: \"G#{id}\"    | key: \"G#{id}\"~        keyCase: lower",
        "CUP#{cup}#{region} | CUP#{cup}#{#shard}\", \"{at}\"], shards: 2} #",
        "{key: [P2, S2]}    | {key: [S1, S2]}"
      })
  void itIsSilentWhereTheJoinedFormIsNeeded(String old, String edited) throws IOException {
    assertThat(YAML).contains(old);
    assertThat(check(YAML.replace(old, edited.replace('~', '\n')))).doesNotContain("Note:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blog", "helpdesk", "school"})
  void itIsSilentOnTheExamples(String name) throws IOException {
    assertThat(check(Files.readString(Path.of("../../examples", name, "leanindex.yaml"))))
        .doesNotContain("Note:");
  }

  private String check(String yaml, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("games.yaml"), yaml);
    String words =
        String.join("\n", "check", "-c", "declaration=" + file, String.join("\n", options));
    Commands.Result result = new Commands(folder).run(words.lines().toArray(String[]::new));
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }
}
