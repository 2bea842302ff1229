package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.ITEM_TOO_LARGE;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.RESOLVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.testkit.OtherWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeLimitTest {
  private final LiveTable tickets = Tickets.table();
  private final OtherWriter stored = tickets.stored;

  @ParameterizedTest
  @CsvSource({
    "description, x, 357500",
    "description, 語, 119100",
    "description, 😀, 89400",
    "status, x, 357500"
  })
  void aPatchThatDidNotReadKeepsToTheSizeLimit(String field, String character, int count) {
    Tickets.given(tickets, 1);
    stored.set("t00", field, character.repeat(count));

    assertRefused(ITEM_TOO_LARGE, () -> tickets.patch("t00", "subject", "語".repeat(500)));
    assertThat(tickets.patch("t00", "subject", "Help!").values()).containsEntry("subject", "Help!");
  }

  @Test
  void textWithoutAMaxIsHeldToTheLimitWithUndeclaredAttributesToo() {
    Tickets.given(tickets, 1);
    stored.set("t00", "theirs", "x".repeat(357_500));

    assertRefused(ITEM_TOO_LARGE, () -> tickets.patch("t00", "description", "x".repeat(2_000)));
  }

  @Test
  void anItemOverTheLimitCanBeClosedAndShrunkButNotGrown() {
    Tickets.given(tickets, 1);
    tickets.stored.set("t00", "description", "x".repeat(380 * 1024));

    assertRefused(ITEM_TOO_LARGE, () -> tickets.patch("t00", "subject", "A longer subject"));
    tickets.apply("t00", RESOLVE);
    tickets.patch("t00", "description", "Short");
  }
}
