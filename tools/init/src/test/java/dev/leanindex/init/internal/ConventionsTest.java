package dev.leanindex.init.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Unedited drafts of tables that follow other people's conventions, under repair --disputed. */
class ConventionsTest {
  private static final int SEEDS = Integer.getInteger("seeds", 1);

  static List<Named<String>> conventions() throws IOException {
    return Stream.of(Files.readString(Path.of("src/test/resources/conventions.txt")).split("\n\n"))
        .skip(1)
        .map(text -> Named.of(text.lines().findFirst().orElseThrow(), text))
        .toList();
  }

  /** The defects that stay. It fails if a healthy item changes. */
  private static List<Integer> unmended(Convention table, Reviewed draft) {
    List<Map<String, AttributeValue>> repaired = draft.repaired();
    assertThat(IntStream.range(0, repaired.size()))
        .as(draft.yaml())
        .filteredOn(i -> !repaired.get(i).equals(table.design.items.get(i)))
        .isSubsetOf(table.defects.keySet());
    return table.defects.keySet().stream().filter(i -> !table.isRight(i, repaired.get(i))).toList();
  }

  @ParameterizedTest
  @MethodSource("conventions")
  void everyDefectIsMended(String convention) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Convention table = new Convention(convention, 120, seed, false);
      Reviewed draft = table.design.draft();

      assertThat(table.defects).isNotEmpty();
      assertThat(unmended(table, draft)).as(draft.yaml()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"30, false", "150, true"})
  void amongFewItemsOrGarbledKeysNineOfTenAre(int items, boolean garbled) throws IOException {
    int planted = 0;
    int left = 0;
    for (Named<String> convention : conventions()) {
      for (int seed = 0; seed < SEEDS; seed++) {
        Convention table = new Convention(convention.getPayload(), items, seed, garbled);
        planted += table.defects.size();
        left += unmended(table, table.design.draft()).size();
      }
    }
    assertThat(left).isLessThanOrEqualTo(planted / 10);
  }
}
