package dev.leanindex.acceptance.declared;

import static dev.leanindex.acceptance.declared.Served.DYNAMO_DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.calls.BatchGet;
import dev.leanindex.operations.internal.formats.TypedValues;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * Tables as other libraries write them, under the drafts of init. The variable LEANINDEX_TABLES
 * names a folder of gzipped JSON files, each with a CreateTable request as {@code table}, its
 * {@code items}, the {@code defects} among those, each with its {@code right} item, and healthy
 * items that come {@code later} than the draft.
 */
@Tag("slow")
class OtherLibrariesTablesTest {

  private static final Path TABLES = Path.of(System.getenv().getOrDefault("LEANINDEX_TABLES", "-"));
  private static final String SUFFIX = ".json.gz";
  private static final ObjectMapper REQUESTS =
      JsonMapper.builder().enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES).build();

  /** The places of the defects that release 0.2.0 mends. A draft may come to explain more. */
  private static final Map<String, List<Integer>> MENDED =
      Map.of(
          "amplify",
          List.of(0, 1, 2, 3),
          "electrodb",
          List.of(1, 3, 5),
          "local-index",
          List.of(2, 3),
          "onetable",
          List.of(0, 1, 2, 3, 4, 5),
          "photos",
          List.of(0, 3),
          "reversed-time",
          List.of(1),
          "shards",
          List.of(2),
          "versioned",
          List.of(0, 1));

  @TempDir Path folder;

  @BeforeAll
  static void requireTheTables() {
    assumeTrue(Files.isDirectory(TABLES), "LEANINDEX_TABLES names no folder");
  }

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(TABLES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.replace(SUFFIX, ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void noHealthyItemChanges(String name) throws Exception {
    JsonNode data;
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(TABLES.resolve(name + SUFFIX)))) {
      data = Served.JSON.readTree(in);
    }
    CreateTableRequest request =
        REQUESTS
            .treeToValue(data.get("table"), CreateTableRequest.serializableBuilderClass())
            .streamSpecification(
                one -> one.streamEnabled(true).streamViewType(StreamViewType.NEW_IMAGE))
            .build();
    List<Map<String, AttributeValue>> all = items(data.get("items").valueStream());
    String declaration = draft(request, all);
    all.addAll(items(data.path("later").findValues("item").stream()));
    List<Map<String, AttributeValue>> right =
        items(data.get("defects").findValues("right").stream());
    List<Object> defective = right.stream().map(item -> keyOf(request, item)).toList();
    Set<Map<String, AttributeValue>> wanted = new HashSet<>(all);
    wanted.removeIf(item -> defective.contains(keyOf(request, item)));
    MENDED.getOrDefault(name, List.of()).forEach(place -> wanted.add(right.get(place)));

    try (Served served = new Served(folder, declaration)) {
      DYNAMO_DB.createTable(request.toBuilder().tableName(served.table).build());
      served.start();
      load(served.table, all);
      Set<?> before = Set.copyOf(served.items());

      String table = served.catalog.tables().get(0).name();
      JsonNode repair = served.run("repair", table, "--json").json();
      Set<?> repaired = Set.copyOf(served.items());
      assertThat(wanted).as("after a repair").allMatch(repaired::contains);

      served.run("repair", "--undo", repair.get("undoFile").asText());
      assertThat(served.items()).as("after its undo").allMatch(before::contains);

      served.runStreamHandler();
      assertThat(served.items()).as("after the stream handler").allMatch(repaired::contains);
    }
  }

  private String draft(CreateTableRequest request, List<Map<String, AttributeValue>> items) {
    String table = TestEngine.shared().createTable(request);
    load(table, items);
    Served.Exit init =
        Served.command(
            folder,
            "init",
            "--table",
            table,
            "--endpoint",
            TestEngine.shared().endpoint().toString());
    assertThat(init.out()).as(init.err()).contains("draft: true");
    return init.out().replaceFirst("(?m)^draft: true.*$", "");
  }

  private static void load(String table, List<Map<String, AttributeValue>> items) {
    for (List<Map<String, AttributeValue>> chunk : BatchGet.chunks(items, 25)) {
      List<WriteRequest> puts =
          chunk.stream()
              .map(item -> WriteRequest.builder().putRequest(put -> put.item(item)).build())
              .toList();
      assertThat(
              DYNAMO_DB
                  .batchWriteItem(batch -> batch.requestItems(Map.of(table, puts)))
                  .unprocessedItems())
          .isEmpty();
    }
  }

  private static List<Map<String, AttributeValue>> items(Stream<JsonNode> json) {
    return new ArrayList<>(
        json.map(item -> TypedValues.item(Json.members(Served.JSON.convertValue(item, Map.class))))
            .toList());
  }

  private static Object keyOf(CreateTableRequest request, Map<String, AttributeValue> item) {
    return request.keySchema().stream()
        .map(KeySchemaElement::attributeName)
        .map(item::get)
        .toList();
  }
}
