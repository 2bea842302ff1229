package dev.leanindex.acceptance.declared;

import static dev.leanindex.acceptance.declared.Served.item;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What repair and the stream handler leave alone, by the whole table before and after each. */
class NeverTouchedTest {

  private static final String DEPOT =
      """
      tables:
        depot:
          key: [PK, SK]
          indexes:
            GSI1: {key: [GSI1PK, GSI1SK]}
            GSI2: {key: [GSI2PK, GSI2SK]}
            late: {key: [latePK, SK]}
            theirs: {key: [theirPK, GSI1SK]}
          entities:
            parcels:
              key: ["P#{parcelId}", "S#{site}"]
              fields:
                parcelId: {type: id, stored: false}
                site: keyText
                sender: {type: keyText, required: true}
                weight: {type: number, required: true}
                late: flag
              indexes:
                GSI1: {key: ["FROM#{sender}", "{site}#{weight:4}"]}
                late: {key: [LATE, "S#{site}"], when: {late: true}, selectedBy: late}
            trips:
              key: ["T#{tripId}", "{leg}#T"]
              fields:
                tripId: {type: id, stored: false}
                leg: {type: keyText, stored: false}
                driver: {type: keyText, stored: false}
                leftAt: {type: time, stored: false}
                van: keyText
              indexes:
                GSI2: {key: ["D#{driver}", "{van}#{leftAt}"]}
            vans:
              key: ["V#{vanId}", VAN]
              fields:
                vanId: {type: id, stored: false}
                plate: {type: keyText, stored: false}
                boughtAt: {type: time, default: now}
              indexes:
                GSI1: {key: ["PLATE#{plate}", VAN]}
                GSI2: {key: [VANS, "{plate}#{boughtAt}"]}
            stops:
              key: ["T#{tripId}", "S#{site}"]
              fields:
                tripId: {type: id, stored: false}
                site: {type: keyText, stored: false}
      """;

  private static final String RIGHT =
      "'sender': 'ann', 'weight': 5, 'GSI1PK': 'FROM#ann', 'GSI1SK': 'york#0005'";

  private Served depot;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    depot = Served.start(folder, DEPOT);
  }

  @AfterEach
  void stop() {
    depot.close();
  }

  @Test
  void anItemThatFitsNoEntityOrMoreThanOne() throws Exception {
    depot.put(
        "{'PK': 'X#1', 'SK': 'S#york', " + RIGHT + "}",
        "{'PK': 'P#1#old', 'SK': 'S#york', 'sender': 'ann', 'weight': 5}",
        "{'PK': 'T#1', 'SK': 'S#T', 'GSI2PK': 'D#bob', 'GSI2SK': 'v#2026-06-23T09:14:00.000Z', 'van': 'v'}");

    JsonNode report = untouched(0);

    assertThat(report.get("undeclared").asInt()).isEqualTo(3);
    assertThat(depot.run("audit", "depot").out()).contains("3 undeclared");
    for (String list :
        List.of("/parcels?sender=ann", "/trips?driver=bob", "/trips?tripId=1", "/stops?tripId=1")) {
      assertThat(depot.get(list).column("site")).as(list).isEmpty();
    }
    depot.post("/stops", "{'tripId': '2', 'site': 'T'}").refuses("would fit another entity too");
    depot.post("/stops", "{'tripId': '2', 'site': 'a#b'}").refuses("site must not hold #");
  }

  @Test
  void anAttributeOfTheTablesKeyThatAnIndexUses() throws Exception {
    depot.put("{'PK': 'P#1', 'SK': 'S#york', 'late': false, " + RIGHT + "}");
    untouched(0);

    depot.put("{'PK': 'P#1', 'SK': 'S#york', 'late': false, 'latePK': 'LATE', " + RIGHT + "}");
    depot.runStreamHandler();

    assertThat(depot.items())
        .containsExactly(item("{'PK': 'P#1', 'SK': 'S#york', 'late': false, " + RIGHT + "}"));
  }

  @Test
  void theAttributesOfAnIndexThatTheEntityDoesNotDeclare() throws Exception {
    depot.put(
        "{'PK': 'P#1', 'SK': 'S#york', 'GSI2PK': 'D#bob', 'GSI2SK': 'theirs', " + RIGHT + "}",
        "{'PK': 'T#1', 'SK': 'S#york', 'GSI1PK': 'FROM#ann', 'GSI1SK': 'york#0001', 'latePK': 'LATE'}");

    untouched(0);

    assertThat(depot.get("/parcels?sender=ann").column("parcelId")).containsExactly("1");
    assertThat(depot.get("/parcels?late=true").column("parcelId")).isEmpty();
  }

  @Test
  void anAttributeThatSuchAnIndexSharesWithADeclaredOne() throws Exception {
    depot.put("{'PK': 'V#1', 'SK': 'VAN', 'theirPK': 'OLD', 'GSI1SK': 'theirs'}");

    untouched(0);
  }

  @Test
  void aLaterKeyOfAFieldWithNoAttributeOrAKeyOfOneWithADefault() throws Exception {
    depot.put(
        "{'PK': 'V#1', 'SK': 'VAN', 'GSI2SK': 'AB-12#2020-01-01T00:00:00.000Z', 'boughtAt': '2020-01-01T00:00:00Z'}");
    untouched(0);

    depot.put(
        "{'PK': 'V#2', 'SK': 'VAN', 'GSI1PK': 'PLATE#CD', 'GSI1SK': 'VAN', 'GSI2PK': 'VANS', 'GSI2SK': 'CD#2020-01-01T00:00:00.000Z'}");
    depot.runStreamHandler();

    assertThat(depot.stored("{'PK': 'V#2', 'SK': 'VAN'}"))
        .containsKey("GSI2SK")
        .doesNotContainKey("GSI2PK");
    depot.post("/vans", "{'vanId': '3', 'plate': 'EF'}").expect(201);
    depot.patch("/vans/3", "{'plate': null}").expect(200);
    assertThat(depot.stored("{'PK': 'V#3', 'SK': 'VAN'}"))
        .containsOnlyKeys("PK", "SK", "boughtAt", "leanindexToken");
  }

  @Test
  void aKeyThatIsAValuesOnlyHome() throws Exception {
    depot.put(
        "{'PK': 'T#spelt', 'SK': '1#T', 'van': 'v1', 'GSI2PK': 'D#bob', 'GSI2SK': 'v1#2026-06-23T10:14:00.123456+01:00'}",
        "{'PK': 'T#vanless', 'SK': '1#T', 'GSI2PK': 'D#bob', 'GSI2SK': 'v1#2026-06-23T09:14:00.000Z'}",
        "{'PK': 'T#half', 'SK': '1#T', 'GSI2PK': 'D#bob'}",
        "{'PK': 'T#differs', 'SK': '1#T', 'van': 'v2', 'GSI2PK': 'D#bob', 'GSI2SK': 'v1#2026-06-23T09:14:00.000Z'}",
        "{'PK': 'T#garbled', 'SK': '1#T', 'van': 'v1', 'GSI2PK': 'bob', 'GSI2SK': 'v1#2026-06-23T09:14:00.000Z'}");

    untouched(2);

    depot.patch("/trips/spelt/1", "{'van': 'v3'}").expect(200);
    assertThat(depot.stored("{'PK': 'T#spelt', 'SK': '1#T'}").get("GSI2SK").s())
        .isEqualTo("v3#2026-06-23T10:14:00.123456+01:00");
    depot.patch("/trips/spelt/1", "{'van': null}").refuses("leftAt needs van too");
    assertThat(
            depot
                .patch("/trips/spelt/1", "{'leftAt': null}")
                .expect(200)
                .body()
                .get("driver")
                .asText())
        .isEqualTo("bob");
    assertThat(depot.stored("{'PK': 'T#spelt', 'SK': '1#T'}"))
        .containsKey("GSI2PK")
        .doesNotContainKey("GSI2SK");
  }

  @Test
  void aTemplatedKeyWhoseRequiredSourceIsAbsentOrUnreadable() throws Exception {
    depot.put(
        "{'PK': 'P#1', 'SK': 'S#york', 'weight': 5, 'GSI1PK': 'FROM#ann', 'GSI1SK': 'york#0005'}",
        "{'PK': 'P#2', 'SK': 'S#york', 'sender': 'ann', 'weight': 'five', 'GSI1PK': 'FROM#ann', 'GSI1SK': 'york#0005'}");

    JsonNode report = untouched(2);

    assertThat(report.at("/indexes/GSI1/unfixable").findValuesAsText("reason"))
        .containsExactlyInAnyOrder("sender is absent", "weight is of type S, not N");
    depot.patch("/parcels/2/york", "{'sender': 'bob'}").expect(200);
    assertThat(depot.stored("{'PK': 'P#2', 'SK': 'S#york'}"))
        .containsKey("GSI1SK")
        .doesNotContainKey("GSI1PK");
  }

  @Test
  void aStoredFieldThatDiffersFromItsPlaceInTheTablesKey() throws Exception {
    depot.put(
        "{'PK': 'P#1', 'SK': 'S#york', 'site': 'leeds', 'sender': 'ann', 'weight': 5, 'GSI1PK': 'FROM#ann', 'GSI1SK': 'leeds#0005'}");

    JsonNode report = untouched(1);

    assertThat(report.at("/tableKey/examples/0/reason").asText()).startsWith("site differs");
    assertThat(depot.get("/parcels/1/york").body().get("site").asText()).isEqualTo("york");
    depot.patch("/parcels/1/york", "{'site': 'york'}").expect(200);
    assertThat(depot.run("audit", "depot").code()).isZero();
  }

  @Test
  void besideThemWhatHasDriftedIsMended() throws Exception {
    depot.put("{'PK': 'P#1', 'SK': 'S#york', 'sender': 'ann', 'weight': 5}");
    depot.runStreamHandler();
    depot.put(
        "{'PK': 'P#2', 'SK': 'S#york', 'sender': 'ann', 'weight': 5, 'GSI1PK': 'FROM#bob', 'latePK': 'LATE'}");

    assertThat(depot.run("repair", "depot", "--json").json().get("repaired").asInt()).isEqualTo(1);

    assertThat(depot.items())
        .containsExactlyInAnyOrder(
            item("{'PK': 'P#1', 'SK': 'S#york', " + RIGHT + "}"),
            item("{'PK': 'P#2', 'SK': 'S#york', " + RIGHT + "}"));
  }

  private JsonNode untouched(int unfixable) throws InterruptedException {
    List<?> before = depot.items();

    Served.Exit repair = depot.run("repair", "depot", "--json");
    assertThat(depot.items()).as("after repair").isEqualTo(before);
    depot.runStreamHandler();
    assertThat(depot.items()).as("after the stream handler").isEqualTo(before);

    assertThat(depot.log.text()).contains("\"records\":" + before.size(), "\"calls\":0");
    assertThat(repair.code()).isEqualTo(unfixable == 0 ? 0 : 1);
    assertThat(repair.json().get("unfixable").asInt()).isEqualTo(unfixable);
    assertThat(repair.json().get("drifted").asInt()).isZero();
    return repair.json();
  }
}
