package dev.leanindex.init.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drafts from NoSQL Workbench models. JSON is written with single quotes. */
class WorkbenchModelTest {
  private static final String KEY =
      "'KeyAttributes': {'PartitionKey': {'AttributeName': 'PK', 'AttributeType': 'S'}, 'SortKey': {'AttributeName': 'SK', 'AttributeType': 'S'}}";
  private static final String USER =
      "{'PK': {'S': 'USER#1'}, 'SK': {'S': 'PROFILE'}, 'größe': {'N': '2'}}";

  @TempDir Path folder;

  private static String model(String... tables) {
    return ("{'DataModel': [\n" + String.join(",\n", tables) + "]}").replace('\'', '"');
  }

  private static String table(String name, String rest) {
    return "{'TableName': '%s', %s, %s}".formatted(name, KEY, rest);
  }

  private Draft draft(String json) throws IOException {
    return Draft.ofModel(Files.writeString(folder.resolve("model.json"), json));
  }

  @Test
  void everyTableIsDraftedUnderRoutesOfItsOwn() throws IOException {
    String data = "'TableData': [" + USER + "]";
    Draft draft =
        draft(
            model(
                table("Shop", data),
                table("2024.archive", data),
                table(
                    "Empty",
                    "'NonKeyAttributes': [{'AttributeName': 'Tags', 'AttributeType': 'SS'}]")));

    Catalog catalog = Reviewed.check(draft);
    assertThat(catalog.tables())
        .extracting(PhysicalTable::tableName)
        .containsExactly("Shop", "2024.archive", "Empty");
    assertThat(catalog.resources())
        .extracting(Resource::name)
        .startsWith("users")
        .doesNotHaveDuplicates();
    assertThat(draft.yaml()).contains("tags: {type: set, attribute: Tags}");
    assertThat(draft.notes()).contains("Empty is empty, so its draft has only the keys.");
  }

  @Test
  void facetsAreToldApartByKeysOfAnyName() throws IOException {
    String facet = "{'FacetName': '%s', 'TableData': [%s]}";
    String item = "{'Id': {'S': '%d'}, 'Part': {'S': '%s'}}";
    List<String> songs = IntStream.range(0, 3).mapToObj(i -> item.formatted(i, "Details")).toList();
    List<String> plays =
        IntStream.range(0, 3).mapToObj(i -> item.formatted(i, "Ply-" + i)).toList();
    String facets =
        "'TableFacets': [%s, %s]"
            .formatted(
                facet.formatted("Song", String.join(",", songs)),
                facet.formatted("Play", String.join(",", plays)));
    Draft draft = draft(model(table("Music", facets).replace("PK", "Id").replace("SK", "Part")));

    assertThat(Reviewed.check(draft).resources())
        .extracting(Resource::name)
        .containsExactlyInAnyOrder("songs", "plays");
  }

  @Test
  void facetsNameTheirEntitiesAndKeys() throws IOException {
    String song = "{'PK': {'S': 'a1'}, 'SK': {'S': 'S#1'}}";
    Draft draft =
        draft(
            model(
                table(
                    "Music",
                    """
                    'TableData': [%s],
                    'TableFacets': [{'FacetName': 'Song', 'TableData': [%1$s],
                      'KeyAttributeAlias': {'PartitionKeyAlias': 'AlbumId', 'SortKeyAlias': 'S#id'}}]
                    """
                        .formatted(song))));

    assertThat(draft.yaml()).contains("songs:  # 1 item", "key: [\"{albumId}\", \"S#{songId}\"]");
  }

  @Test
  void anItemThatIsNotDynamoDbJsonGetsANote() throws IOException {
    Draft draft =
        draft(
            model(
                table(
                    "Shop",
                    """
                    'TableData': [%s, {'PK': 'USER#2', 'SK': 'PROFILE'}, 7, {'PK': {'S': 'USER#3'}},
                      {'PK': {'S': 'USER#4'}, 'SK': {'S': 'PROFILE'}, 'home': {'M': {'zip': 1}}, 'age': {'N': 'x'}}]
                    """
                        .formatted(USER))));

    assertThat(draft.notes())
        .contains(
            "Shop: item 2 is not valid DynamoDB JSON in 'PK'. It is left out.",
            "Shop: item 3 is not valid DynamoDB JSON. It is left out.",
            "Shop: item 4 lacks a valid key. It is left out.",
            "Shop: item 5 is not valid DynamoDB JSON in 'home'. The rest of it is used.");
    assertThat(draft.yaml()).contains("users:  # 2 items", "home: map").doesNotContain("age:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsWindowsSavesItGivesTheSameDraft(String encoding) throws IOException {
    String json = model(table("Shop", "'TableData': [" + USER + "]"));
    Path saved = folder.resolve("saved.json");
    Files.writeString(saved, "\uFEFF" + json.replace("\n", "\r\n"), Charset.forName(encoding));

    assertThat(Draft.ofModel(saved).yaml()).contains("größe").isEqualTo(draft(json).yaml());
  }

  @Test
  void anIndexMayBeLocalOrHaveSeveralAttributes() throws IOException {
    String indexes =
        """
        'GlobalSecondaryIndexes': [{'IndexName': 'wide', 'KeyAttributes': {
          'PartitionKey': [{'AttributeName': 'a', 'AttributeType': 'S'}, {'AttributeName': 'b', 'AttributeType': 'N'}],
          'SortKey': {'AttributeName': 'c', 'AttributeType': 'S'}}}],
        'LocalSecondaryIndexes': [{'IndexName': 'near', 'KeyAttributes': {
          'PartitionKey': {'AttributeName': 'PK', 'AttributeType': 'S'},
          'SortKey': {'AttributeName': 'c', 'AttributeType': 'S'}}}]
        """;

    assertThat(draft(model(table("Shop", indexes))).yaml())
        .contains("wide: {key: [[a, b], [c]], ", "near: {key: [PK, c], local: true, ")
        .doesNotContain("existing");
  }

  @Test
  void whatIsNoModelIsRefusedWithItsCause() {
    Map.of(
            "{\"Items\": []}",
            "has no table under DataModel",
            "{\n\"DataModel\": [",
            "is not valid JSON at line 2",
            model("{'TableName': 'Shop'}"),
            "the PartitionKey of table Shop needs",
            model(table("a b", "'x': 1")),
            "has the TableName 'a b'",
            model(table("Shop", "'x': 1"), table("Shop", "'x': 1")),
            "has two tables called Shop")
        .forEach(
            (json, cause) ->
                assertThatThrownBy(() -> draft(json))
                    .isInstanceOfAny(OperationFailure.class, IOException.class)
                    .hasMessageContaining(cause));
  }

  /** LEANINDEX_DESIGNS names a folder with models that AWS publishes. */
  @ParameterizedTest
  @CsvSource({
    "AnOnlineShop_14, 9, p#99887 w#12376",
    "AnOnlineShop_facets, 9,",
    "ChatSystemSchema, 2,",
    "DeviceStateLog_7, 1,",
    "GamePlayerProfilesSchema, 6,",
    "SocialNetworkSchema, 8,"
  })
  void aPublishedDesignHasOnlyItsRealDefects(String name, int entities, @Nullable String defect)
      throws IOException {
    Path file = Path.of(System.getenv().getOrDefault("LEANINDEX_DESIGNS", ""), name + ".json");
    assumeTrue(Files.exists(file), "LEANINDEX_DESIGNS names no models");
    List<Row> rows = WorkbenchModel.read(file, new ArrayList<>()).get(0).rows();
    Integer[] defects =
        IntStream.range(0, rows.size())
            .filter(i -> (rows.get(i).text("PK") + " " + rows.get(i).text("SK")).equals(defect))
            .boxed()
            .toArray(Integer[]::new);

    Reviewed draft = Reviewed.of(Draft.ofModel(file), rows.stream().map(Row::item).toList());

    assertThat(defects).hasSize(defect == null ? 0 : 1);
    assertThat(draft.repairs(defects).reports().table().entities()).hasSize(entities);
  }
}
