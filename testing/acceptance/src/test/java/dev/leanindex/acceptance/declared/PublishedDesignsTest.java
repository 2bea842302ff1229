package dev.leanindex.acceptance.declared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.indexes.schema.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Designs that AWS publishes as NoSQL Workbench models, with their items as they are. The variable
 * LEANINDEX_DESIGNS names a folder with the models and with reads.jsonl, the keys that a plain
 * Query returns for each read. designs/requests.txt has the request for each of its lines.
 */
@Tag("slow")
class PublishedDesignsTest {

  private static final Path DESIGNS =
      Path.of(System.getenv().getOrDefault("LEANINDEX_DESIGNS", ""));
  private static final Path OURS = Project.file("testing/acceptance/src/test/resources/designs");
  private static final String SHOP = "AnOnlineShop_14";
  private static final Map<String, String> DECLARED_THERE =
      Map.of(SHOP, "shop.yaml", "DeviceStateLog_7", "device-log.yaml");

  @TempDir Path folder;

  @BeforeAll
  static void requireTheModels() {
    assumeTrue(Files.exists(DESIGNS.resolve("reads.jsonl")), "LEANINDEX_DESIGNS names no models");
  }

  @ParameterizedTest
  @ValueSource(strings = {"all", "keys"})
  void everyReadReturnsTheRecordedItems(String projection) throws Exception {
    List<String> requests = Files.readAllLines(OURS.resolve("requests.txt"));
    List<String> reads = Files.readAllLines(DESIGNS.resolve("reads.jsonl"));
    assertThat(reads).hasSameSizeAs(requests);
    Map<String, Served> models = new HashMap<>();
    try {
      for (int i = 0; i < reads.size(); i++) {
        JsonNode read = Served.JSON.readTree(reads.get(i));
        String model = read.get("model").asText();
        if (!models.containsKey(model)) {
          models.put(model, load(model, projection));
        }
        Served.Reply reply = models.get(model).get(requests.get(i)).expect(200);

        assertThat(keys(models.get(model), requests.get(i), reply.body()))
            .as("%s: %s", read.get("read"), requests.get(i))
            .isEqualTo(read.get("keys").valueStream().map(JsonNode::asText).toList());
        assertThat(reply.header("X-Read-Plan"))
            .isEqualTo(
                read.get("index").isNull()
                    ? "table"
                    : projection.equals("all") ? "index" : "two-hop");
      }
      for (Served served : models.values()) {
        String table = served.catalog.tables().get(0).name();
        JsonNode audit = served.run("audit", table, "--json").json();
        assertThat(
                List.of(
                    audit.get("undeclared").asInt(),
                    audit.get("unfixable").asInt(),
                    audit.get("drifted").asInt()))
            .as(table)
            .containsExactly(0, 0, table.equals("shop") ? 1 : 0);
      }
    } finally {
      models.values().forEach(Served::close);
    }
  }

  @Test
  void theShopsOneDefectIsFoundAndRepaired() throws Exception {
    try (Served shop = load(SHOP, "all")) {
      List<Map<String, AttributeValue>> expected = new ArrayList<>(shop.items());
      Map<String, AttributeValue> defect =
          new HashMap<>(shop.stored("{'PK': 'p#99887', 'SK': 'w#12376'}"));
      expected.remove(defect);
      defect.putAll(Served.item("{'GSI2-PK': 'w#12376', 'GSI2-SK': 'p#99887'}"));
      expected.add(defect);

      Served.Exit audit = shop.run("audit", "shop", "--json");
      assertThat(audit.code()).isEqualTo(1);
      assertThat(audit.json().get("scanned").asInt()).isEqualTo(19);
      assertThat(audit.json().findValuesAsText("id")).containsExactly("p#99887/w#12376");
      assertThat(shop.get("/stock?warehouseId=12376").column("productId")).isEmpty();

      assertThat(shop.run("repair", "shop").code()).isZero();
      assertThat(shop.items()).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(shop.get("/stock?warehouseId=12376").column("productId")).containsExactly("99887");

      shop.put(
          "{'PK': 'p#12345', 'SK': 'w#12376', 'EntityType': 'warehouseItem', 'Quantity': '7'}");
      shop.runStreamHandler();
      assertThat(shop.get("/stock?warehouseId=12376").column("quantity")).containsExactly("7", "4");
      assertThat(shop.items()).hasSize(20).containsAll(expected);
    }
  }

  private Served load(String model, String projection) throws Exception {
    Path yaml =
        DECLARED_THERE.containsKey(model)
            ? DESIGNS.resolve(DECLARED_THERE.get(model))
            : OURS.resolve(model + ".yaml");
    Served served =
        Served.start(
            folder, Files.readString(yaml).replace("projection: all", "projection: " + projection));
    Path items =
        DESIGNS.resolve(model + (DECLARED_THERE.containsKey(model) ? "" : "Schema") + ".json");
    for (JsonNode data : Served.JSON.readTree(items.toFile()).findValues("TableData")) {
      data.forEach(item -> served.put(members(item)));
    }
    return served;
  }

  private static List<String> keys(Served served, String request, JsonNode body) {
    List<String> keys = new ArrayList<>();
    for (JsonNode row : body.has("data") ? body.get("data") : List.of(body)) {
      Table entity =
          served.catalog.resource(row.path("_entity").asText(request.split("[/?]")[1])).table();
      Map<String, String> fields = new HashMap<>();
      entity.keyFields().forEach(field -> fields.put(field.name(), row.get(field.name()).asText()));
      keys.add(entity.keyOfText(fields).toString());
    }
    return keys;
  }

  private static Map<String, AttributeValue> members(JsonNode map) {
    Map<String, AttributeValue> members = new HashMap<>();
    map.properties().forEach(member -> members.put(member.getKey(), attribute(member.getValue())));
    return members;
  }

  /** One model wraps its maps twice, which is not valid DynamoDB JSON. */
  private static AttributeValue attribute(JsonNode value) {
    if (value.has("M")) {
      return value.get("M").has("M")
          ? attribute(value.get("M"))
          : AttributeValue.fromM(members(value.get("M")));
    }
    if (value.has("L")) {
      return AttributeValue.fromL(
          value.get("L").valueStream().map(PublishedDesignsTest::attribute).toList());
    }
    return value.has("N")
        ? AttributeValue.fromN(value.get("N").asText())
        : AttributeValue.fromS(value.get("S").asText());
  }
}
