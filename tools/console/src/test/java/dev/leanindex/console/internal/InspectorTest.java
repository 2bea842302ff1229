package dev.leanindex.console.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromSs;

import dev.leanindex.console.internal.IndexMembership.State;
import dev.leanindex.console.internal.Repair.Outcome;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import dev.leanindex.indexes.report.Finding;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class InspectorTest {
  private static final String OPEN = "open-tickets-index";
  private static final String AT = "2020-01-01T00:00:00.000Z";

  private final DynamoDbClient client = TestEngine.shared().client();
  private final Deployment tickets = create(Tickets.RESOURCE.table());
  private final OtherWriter other = new OtherWriter(client, tickets.name(), List.of("ticketId"));

  @Test
  void everyStandingIsToldApartAndRepairMendsWhatItCan() {
    other.put("in", "openedAt", AT, "openBucket", "OPEN");
    other.put("out", "openedAt", AT, "status", "Closed");
    other.put("missing", "openedAt", AT);
    other.put("stale", "openedAt", AT, "status", "resolved", "openBucket", "OPEN");
    other.put("wrong", "openedAt", AT, "openBucket", "OPEN#7");
    other.put("timeless");

    List<InspectedItem> items = inspector().items(OPEN, null, null, null).entries();
    assertThat(states(items))
        .isEqualTo(
            Map.of(
                "in",
                State.IN,
                "out",
                State.OUT,
                "missing",
                State.MISSING,
                "stale",
                State.STALE,
                "wrong",
                State.WRONG,
                "timeless",
                State.UNFIXABLE));
    assertThat(states(inspector().rows(OPEN, null).entries()))
        .isEqualTo(Map.of("in", State.IN, "stale", State.STALE, "wrong", State.WRONG));
    assertThat(shown("in")).containsOnlyKeys("in", "stale", "wrong");
    assertThat(shown("out")).containsOnlyKeys("out", "missing", "timeless");

    repair(tickets, items);

    assertThat(shown("drift")).containsOnlyKeys("timeless");
    assertThat(states(inspector().rows(OPEN, null).entries()))
        .isEqualTo(Map.of("in", State.IN, "missing", State.IN, "wrong", State.IN));
  }

  @Test
  void aGlobalTableWithNoWriteRegionIsNotRepaired() {
    other.put("t1", "openedAt", AT);
    InspectedItem item = inspector().items(OPEN, null, null, null).entries().get(0);
    FaultyNetwork network = new FaultyNetwork(DynamoClients.httpClient());
    network.inject(Faults.replicas("EVENTUAL", "eu-west-1"));
    Repair repair = new Repair(TestEngine.shared().clientWithoutRetries(network), tickets);

    assertThatThrownBy(
            () -> repair.of(List.of(new Repair.Shown(item.token(), item.version(), null))))
        .hasMessageContaining("writeRegion");
    assertThat(other.get("t1")).doesNotContainKey("openBucket");
  }

  @Test
  void aRepairHoldsOnlyForTheItemAsItWasShown() {
    other.put("t1", "openedAt", AT);
    List<InspectedItem> shown = inspector().items(OPEN, null, null, null).entries();

    other.set("t1", "status", "pending");
    assertThat(repair(tickets, shown)).containsExactly(Outcome.CHANGED);
    assertThat(other.get("t1")).doesNotContainKey("openBucket");
    other.deleteAll();
    assertThat(repair(tickets, shown)).containsExactly(Outcome.GONE);
    assertThat(other.get("t1")).isEmpty();
    other.put("t1", "openedAt", AT, "description", "No key is made of this");
    assertThat(repair(tickets, shown)).containsExactly(Outcome.REPAIRED);
  }

  @ParameterizedTest
  @CsvSource({"20, 1", "21, 2", "40, 2"})
  void noPageIsOfferedThatIsKnownToBeEmpty(int items, int pages) {
    for (int i = 0; i < items; i++) {
      other.put("t" + i, "openedAt", AT, "openBucket", "OPEN");
    }
    AtomicInteger read = new AtomicInteger();

    for (Function<String, Inspector.Page> side :
        List.<Function<String, Inspector.Page>>of(
            cursor -> inspector().items(OPEN, null, null, cursor),
            cursor -> inspector().items(OPEN, null, "drift", cursor),
            cursor -> inspector().rows(OPEN, cursor))) {
      Function<String, Inspector.Page> counted =
          cursor -> {
            read.incrementAndGet();
            return side.apply(cursor);
          };
      assertThat(keys(counted)).hasSize(items);
      assertThat(read.getAndSet(0)).isEqualTo(pages);
    }
  }

  @ParameterizedTest
  @CsvSource({"20, 0, 1", "20, 1, 2", "19, 25, 3", "21, 19, 2"})
  void problemsGoOnFromTheTableIntoItsSideTable(int items, int damaged, int pages)
      throws Exception {
    Path blog = Path.of("../../examples/blog/leanindex.yaml");
    Deployment posts = create(DeclarationFile.read(blog).resource("posts").table());
    Deployment side = posts.side().orElseThrow();
    client.createTable(side.createTableRequest());
    for (int i = 0; i < items; i++) {
      var unlisted =
          Map.of("postId", fromS("p" + i), "createdAt", fromN("1"), "tags", fromSs(List.of("a")));
      client.putItem(r -> r.tableName(posts.name()).item(unlisted));
    }
    for (int i = 0; i < damaged; i++) {
      var row = Map.of("list", fromS("posts/feed-by-tag#a"), "position", fromS("nowhere" + i));
      client.putItem(r -> r.tableName(side.name()).item(row));
    }

    List<Inspector.Page> read =
        Stream.iterate(
                new Inspector(client, posts).items(null, null, "drift", null),
                Objects::nonNull,
                page ->
                    page.next() == null
                        ? null
                        : new Inspector(client, posts).items(null, null, "drift", page.next()))
            .toList();

    assertThat(read).hasSize(pages);
    assertThat(read)
        .flatExtracting(Inspector.Page::entries)
        .extracting(InspectedItem::key)
        .hasSize(items + damaged)
        .doesNotHaveDuplicates();
  }

  @Test
  void aKeyThatAnAbsentIndexWouldRejectIsAProblem() {
    String index = "tickets-by-customer";
    Deployment without = new Deployment(tickets.table(), "t", Shards.ONE, Set.of(index), Set.of());
    String name = TestEngine.shared().createTable(without.createTableRequest());
    var item = Map.of("ticketId", fromS("t1"), "status", fromS("closed"), "customerId", fromN("7"));
    client.putItem(r -> r.tableName(name).item(item));
    Inspector inspector =
        new Inspector(
            client, new Deployment(tickets.table(), name, Shards.ONE, Set.of(index), Set.of()));

    assertThat(inspector.items(OPEN, null, "drift", null).entries())
        .flatExtracting(InspectedItem::problems)
        .extracting(IndexPlace::index, place -> place.standing().state())
        .containsExactly(tuple(index, State.REJECTS_WRITES));
  }

  @ParameterizedTest
  @EnumSource(Finding.Kind.class)
  void everyKindOfFindingHasItsState(Finding.Kind kind) {
    assertThat(IndexMembership.state(kind).name())
        .isEqualTo(kind == Finding.Kind.NEVER_EXPIRES ? "IN" : kind.name());
  }

  @Test
  void aRowThatTheTableDoesNotAccountForIsLagging() {
    other.put("t1", "openedAt", AT, "openBucket", "OPEN");
    var row = other.get("t1");
    other.put("t1", "openedAt", AT, "status", "closed");
    GlobalIndex index = tickets.table().indexes().get(0);

    assertThat(IndexMembership.ofRow(tickets, index, row, other.get("t1")).state())
        .isEqualTo(State.LAGGING);
    assertThat(IndexMembership.ofRow(tickets, index, row, null).state()).isEqualTo(State.LAGGING);
  }

  @Test
  void anyDeclaredTableIsPagedWithoutGapsOrRepeats() {
    Field meter = Field.keyText("meter");
    Field serial = Field.number("serial");
    Field faulty = Field.flag("faulty");
    Index faults =
        Index.on("faults", DerivedKey.bucket("faultBucket", "FAULT"), serial)
            .when(Rule.isTrue(faulty))
            .selectedBy("faulty");
    Deployment readings =
        create(Table.keyedBy("readings", meter, serial).fields(faulty).indexes(faults).build());
    for (int i = 0; i < 60; i++) {
      var item =
          Map.of(
              "meter",
              fromS("é.m/" + i % 7),
              "serial",
              fromN(i + ".5"),
              "faulty",
              fromBool(i % 4 == 0),
              "faultBucket",
              fromS("FAULT"));
      client.putItem(r -> r.tableName(readings.name()).item(item));
    }
    Inspector inspector = new Inspector(client, readings);

    assertThat(keys(cursor -> inspector.items("faults", null, null, cursor))).hasSize(60);
    assertThat(keys(cursor -> inspector.items("faults", null, "drift", cursor))).hasSize(45);
    assertThat(keys(cursor -> inspector.rows("faults", cursor))).hasSize(60);
  }

  @Test
  void aFilteredPageReadsNoMoreThanItNeedsOrMay() {
    for (int i = 0; i < 60; i++) {
      other.put("t" + i, "status", "closed", "description", "x".repeat(30_000));
    }

    assertThat(inspector().items(OPEN, null, "out", null).readUnits())
        .isEqualTo(inspector().items(OPEN, null, null, null).readUnits());
    Inspector.Page fruitless = inspector().items(OPEN, null, "drift", null);
    assertThat(fruitless.examined()).isEqualTo(42);
    assertThat(inspector().items(OPEN, null, "drift", fruitless.next()).examined()).isEqualTo(18);
  }

  @Test
  void aSharedTableIsSeenEntityByEntity() throws Exception {
    try (School school = School.open()) {
      Settings settings = school.service().settings();
      Inspector inspector =
          new Inspector(client, settings.deployment(settings.catalog().table("school")));

      assertThat(inspector.rows("inverted", null).entries())
          .extracting(InspectedItem::entity, entry -> entry.standing().state())
          .hasSize(16)
          .containsOnly(
              tuple("enrolments", State.IN),
              tuple("courses", State.UNMANAGED),
              tuple("lessons", State.UNMANAGED),
              tuple("students", State.UNMANAGED),
              tuple("questions", State.UNMANAGED),
              tuple(null, State.UNDECLARED));
      assertThat(inspector.items("GSI2", "enrolments", "out", null).entries())
          .extracting(InspectedItem::key)
          .containsExactly(List.of("COURSE#pottery", "STUDENT#kim"));
      assertThat(inspector.items("GSI1", null, "drift", null).entries()).isEmpty();

      List<InspectedItem> undeclared = inspector.items(null, null, "undeclared", null).entries();
      assertThat(repair(settings.deployment(settings.catalog().table("school")), undeclared))
          .containsExactly(Outcome.UNCHANGED, Outcome.UNCHANGED);
      assertThat(inspector.examples(settings.catalog().resource("questions"), "GSI2"))
          .extracting(row -> row.get("priority"))
          .containsExactly("high");
    }
  }

  private static List<String> keys(Function<String, Inspector.Page> pages) {
    List<String> keys = new ArrayList<>();
    String cursor = null;
    do {
      Inspector.Page page = pages.apply(cursor);
      assertThat(page.entries()).hasSizeLessThanOrEqualTo(Inspector.PAGE);
      page.entries().forEach(entry -> keys.add(entry.token()));
      cursor = page.next();
    } while (cursor != null);
    assertThat(keys).doesNotHaveDuplicates();
    return keys;
  }

  private List<Outcome> repair(Deployment table, List<InspectedItem> entries) {
    List<Repair.Shown> shown =
        entries.stream().map(one -> new Repair.Shown(one.token(), one.version(), null)).toList();
    return new Repair(client, table).of(shown).stream().map(Repair.Result::outcome).toList();
  }

  private Map<String, State> shown(String show) {
    return states(inspector().items(OPEN, null, show, null).entries());
  }

  private static Map<String, State> states(List<InspectedItem> entries) {
    return entries.stream()
        .collect(Collectors.toMap(one -> one.key().get(0), one -> one.standing().state()));
  }

  private Inspector inspector() {
    return new Inspector(client, tickets);
  }

  private static Deployment create(Table table) {
    return Deployment.of(
        table.physical(),
        TestEngine.shared()
            .createTable(Deployment.of(table.physical(), table.name()).createTableRequest()));
  }
}
