package dev.leanindex.bench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsTest {
  private final Results results = Results.empty("A machine.");

  private static Figure millis(double... samples) {
    return Figure.of("peer", "ms", Arrays.stream(samples).boxed().toList());
  }

  @Test
  void quartilesAreInterpolatedAndIgnoreOrderAndOutliers() {
    assertThat(millis(900, 1, 3, 2, 4)).isEqualTo(new Figure("peer", "ms", 5, 2, 3, 4));
    assertThat(millis(4, 3, 2, 1)).isEqualTo(new Figure("peer", "ms", 4, 1.75, 2.5, 3.25));
    assertThatThrownBy(() -> millis()).hasMessage("peer has no samples.");
  }

  @ParameterizedTest
  @CsvSource({
    "AT_MOST, 200, MET",
    "AT_MOST, 200.01, MISSED",
    "BELOW, 199.99, MET",
    "BELOW, 200, MISSED",
    "EXACTLY, 200, MET",
    "EXACTLY, 199.99, MISSED"
  })
  void theVerdictComesFromTheUnroundedRatio(
      Target.Relation relation, double own, Row.Verdict verdict) {
    results.compare("Page", millis(own), millis(100), new Target(relation, 2));
    assertThat(results.rows().get(0).verdict()).isEqualTo(verdict);
    assertThat(results.anyMissed()).isEqualTo(verdict == Row.Verdict.MISSED);
  }

  @Test
  void theTableShowsSpreadRatioAndVerdict() {
    results.compare("Page", millis(1, 2, 3), millis(6), Target.atMost(0.1));
    results.state("Count", Figure.exact("items", "", 12_345), null);
    assertThat(results.markdown())
        .contains("| Page | 2 ms (1.5 to 2.5) | peer: 6 ms | 0.333 |  | ≤ 0.1 | **missed** |")
        .contains("| Count | 12,345 |  |  |  |  |  |");
  }

  @ParameterizedTest
  @CsvSource({"100, -0.2, met", "122, 0.02, met", "124, 0.04, **missed**"})
  void aRatioMayBeOnlyALittleAboveTheBaselines(int own, String difference, String verdict) {
    Timings timings = new Timings();
    timings.add("a", Duration.ofMillis(own));
    results.compare("Page", timings, "a", millis(100), null);
    assertThat(results.rows()).hasSize(1);

    timings.add(Race.earlier("a"), Duration.ofMillis(120));
    results.compare("Page", timings, "a", millis(100), null);
    assertThat(results.markdown())
        .contains("| Page: baseline | 120 ms | peer: 100 ms | 1.2 |  |  |")
        .contains("baseline's | " + difference + " |  |  |  | ≤ 0.03 | " + verdict + " |");
  }

  @Test
  void severalRunsGiveEachRowsMedianAndRange() {
    List<Results> runs = new ArrayList<>();
    for (int own : List.of(130, 101, 104)) {
      Results run = Results.empty("A machine.");
      run.compare("Page", millis(own), millis(100), Target.atMost(1.05));
      run.compare("Page", millis(50), millis(own), null);
      runs.add(run);
    }
    runs.get(1).state("Jar", Figure.exact("jar", "MB", 12), null);

    assertThat(Results.median(runs).markdown())
        .contains("| Page | 104 ms | peer: 100 ms | 1.04 | 1.01 to 1.3 | ≤ 1.05 | met |")
        .contains("| Page | 50 ms | peer: 104 ms | 0.481 | 0.385 to 0.495 |  |  |")
        .contains("| Jar | 12 MB |  |  |  |  |  |");
  }

  @Test
  void twoReleasesRunBackToBackAndTakeTurnsToGoFirst() throws Exception {
    StringBuilder order = new StringBuilder();
    Race race = new Race();
    for (String name : List.of("a", "b", "c", Race.earlier("a"))) {
      race.enter(name, () -> Duration.ofMillis(order.append(name.charAt(0)).length()));
    }

    race.run(0, 20);

    assertThat(order).hasSize(80).matches("([bc]*Ea[bc]*aE[bc]*){10}");
  }

  @Test
  void aSavedRunFillsOnlyItsPartOfThePage(@TempDir Path docs) throws IOException {
    results.compare("Page", millis(1), millis(2), Target.below(1));
    results.race("A < B", List.of(millis(2)));
    results.write(docs.resolve("run.json"));
    Path page = Files.createDirectory(docs.resolve("reference")).resolve("performance.md");
    Files.writeString(
        page,
        "Before\n<!-- testing/bench/run --docs writes from here -->\nOld\n<!-- to here -->\nAfter");

    DocsPage.fill(docs, Results.read(docs.resolve("run.json")));

    assertThat(Files.readString(page))
        .startsWith("Before")
        .contains(results.markdown())
        .doesNotContain("Old")
        .endsWith("After");
    assertThat(Files.readString(docs.resolve("images/performance.svg")))
        .contains("A &lt; B", "2 ms");
  }

  @Test
  void aRaceInterleavesItsEntrantsAndDropsTheWarmUp() throws Exception {
    List<String> order = new ArrayList<>();
    Race race = new Race();
    for (String name : List.of("a", "b")) {
      race.enter(
          name,
          () -> {
            order.add(name);
            return Duration.ofMillis(order.size() <= 20 ? 999 : name.equals("a") ? 2 : 1);
          });
    }

    Timings timings = race.run(10, 5);

    assertThat(timings.of("a")).isEqualTo(new Figure("a", "ms", 5, 2, 2, 2));
    assertThat(timings.fastest("").name()).isEqualTo("b");
    assertThat(
            IntStream.range(0, 15)
                .mapToObj(round -> order.get(2 * round) + order.get(2 * round + 1)))
        .containsOnly("ab", "ba");
  }
}
