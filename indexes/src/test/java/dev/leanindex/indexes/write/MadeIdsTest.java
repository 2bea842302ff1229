package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.INVALID;
import static dev.leanindex.indexes.fixtures.LiveTable.values;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which ids a create makes, and which only its caller can know. */
class MadeIdsTest {
  private static final LiveTable APP =
      LiveTable.of(
          PhysicalTable.named("app")
              .entity(
                  entity(
                      "orders",
                      "T#{tenantId}",
                      "O#{orderId}",
                      Field.id("tenantId"),
                      Field.id("orderId")))
              .entity(
                  entity(
                      "lines",
                      "O#{orderId}",
                      "L#{line}",
                      Field.sortableId("orderId"),
                      Field.number("line")))
              .entity(
                  entity("profiles", "U#{userId}", "PROFILE", Field.id("userId").required())
                      .fields(Field.sortableId("visitId").required()))
              .entity(
                  entity(
                      "notes",
                      "T#{tenantId}",
                      "N#{noteId}",
                      Field.id("tenantId").byDefault("acme"),
                      Field.id("noteId")))
              .build()
              .entity("orders"));

  static Stream<Arguments> anIdThatSaysWhoseTheItemIsMustBeGiven() {
    return Stream.of(
        Arguments.of("orders", values(), "tenantId"),
        Arguments.of("orders", values("tenantId", null, "orderId", "o1"), "tenantId"),
        Arguments.of("lines", values("line", 1), "orderId"),
        Arguments.of("profiles", values(), "userId"),
        Arguments.of("profiles", values("userId", "u1"), "visitId"));
  }

  @ParameterizedTest
  @MethodSource
  void anIdThatSaysWhoseTheItemIsMustBeGiven(String entity, Map<String, ?> input, String missing) {
    assertRefused(INVALID, () -> APP.entity(entity).create(input))
        .isEqualTo(missing + " is required.");
  }

  @Test
  void anIdempotencyKeyMakesOnlyTheLastId() {
    assertRefused(INVALID, () -> APP.createOnce("k"));
    assertRefused(INVALID, () -> APP.createOnce("k", "orderId", "o1"));
    assertRefused(INVALID, () -> APP.entity("profiles").createOnce("k"));

    assertThat((String) APP.createOnce("k", "tenantId", "t").values().get("orderId")).hasSize(32);
  }

  @Test
  void aDefaultStandsInForALeadingId() {
    assertThat(APP.entity("notes").create().values()).containsEntry("tenantId", "acme");
  }

  private static Table.Builder entity(String name, String partition, String sort, Field... key) {
    return Table.keyedBy(name, DerivedKey.of("PK", partition, key), DerivedKey.of("SK", sort, key));
  }
}
