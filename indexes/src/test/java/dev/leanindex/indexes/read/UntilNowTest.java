package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.fixtures.LiveTable.KEYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UntilNowTest {
  private static final Instant NOON = Instant.parse("2026-06-23T12:00:00Z");

  private final LiveTable jobs = LiveTable.of(jobs()).at(NOON);
  private final Selection free = jobs.where("free", true);
  private final Selection ranked = free.on("byRank");

  @Test
  void anItemAppearsAtItsMillisecondWithNoWrite() {
    job("soon", "low", 1);
    jobs.records();
    Selection queued =
        Selection.of(jobs.deployed.table().physical().collection("queued"), Map.of()).prefix("2");

    for (Selection list : List.of(free, ranked, queued)) {
      assertThat(jobs.at(NOON).page(list).items()).isEmpty();
      assertThat(jobs.count(list)).isZero();
      assertThat(jobs.at(NOON.plusMillis(1)).page(list).items()).hasSize(1);
      assertThat(jobs.count(list)).isOne();
    }
    assertThat(jobs.records()).isEmpty();
  }

  @Test
  void aBoundCannotReachPastNow() {
    job("later", "low", 60_000);
    jobs.operations();

    assertThat(jobs.page(free.from("2026-06-23T12:00:30Z")).items()).isEmpty();
    assertThat(jobs.operations()).isEmpty();
    assertThat(jobs.page(free.to("2030-01-01T00:00:00Z")).items()).isEmpty();
  }

  @Test
  void aRankIsQueriedOnlyIfThePageNeedsItAndItsLaterItemsAreNotRead() {
    job("high", "high", -1);
    job("low", "low", -1);
    IntStream.range(0, 60).forEach(i -> job("later" + i, "high", 60_000));

    jobs.page(ranked, 1, null, KEYS);
    assertThat(jobs.spent().calls()).isOne();

    assertThat(jobs.page(ranked, KEYS).items())
        .map(item -> item.values().get("jobId"))
        .containsExactly("high", "low");
    assertThat(jobs.spent().calls()).isEqualTo(3);
    assertThat(jobs.spent().readUnits()).isLessThanOrEqualTo(1.5);

    jobs.page(jobs.where("free", true, "priority", "low").on("byRank"), KEYS);
    assertThat(jobs.spent().calls()).isOne();
  }

  @Test
  void aClaimFollowsTheIndexThatItNamesInThatIndexsOrder() {
    job("oldestLow", "low", -3);
    job("olderHigh", "high", -2);
    job("newerHigh", "high", -1);
    job("notYet", "high", 1);

    assertThat(List.of(next(), next(), next()))
        .map(job -> job.orElseThrow().values().get("jobId"))
        .containsExactly("newerHigh", "olderHigh", "oldestLow");
    assertThat(next()).isEmpty();
  }

  @Test
  void anItemThatAnotherWriterHasPutOffIsNotClaimedByItsOldKey() {
    job("putOff", "high", -1);
    jobs.stored.set("s putOff", "dueAt", "2026-06-23T13:00:00.000Z");

    assertThat(next()).isEmpty();
    assertThat(jobs.page(ranked).items()).isEmpty();
  }

  private Optional<Item> next() {
    return jobs.claim(ranked, "owner", "ann");
  }

  private void job(String id, String priority, long millisAfterNoon) {
    jobs.create("jobId", id, "priority", priority, "dueAt", NOON.plusMillis(millisAfterNoon));
  }

  private static Table jobs() {
    Field owner = Field.keyText("owner");
    Field due = Field.time("dueAt", TimeForm.ISO_TEXT);
    Field priority = Field.choice("priority", "low", "normal", "high");
    Index byAge = Index.on("byAge", DerivedKey.of("ageKey", "AGE"), due);
    Index byRank =
        Index.on(
                "byRank",
                DerivedKey.of("rankKey", "RANK"),
                DerivedKey.of("rankOrder", "{priority:rank}#{dueAt}", priority, due))
            .descending();
    Table.Builder jobs =
        Table.keyedBy("jobs", Field.keyText("site").byDefault("s"), Field.id("jobId"))
            .fields(owner, due, priority)
            .indexes(
                Stream.of(byAge, byRank)
                    .map(
                        index -> index.when(Rule.isAbsent(owner)).selectedByFlag("free").untilNow())
                    .toArray(Index[]::new));
    return PhysicalTable.named("jobs")
        .entity(jobs)
        .collection("queued", "AGE", "byAge")
        .build()
        .entity("jobs");
  }
}
