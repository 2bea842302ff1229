package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Which entities a table's keys and attributes give, and with which fields. */
class EntitiesTest {
  private static final List<String> PEOPLE = List.of("alice", "bob", "carol", "dave");

  private static String uuid(int seed) {
    return UUID.nameUUIDFromBytes(Integer.toString(seed).getBytes(UTF_8)).toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"#", "|", ":", "_", "-", "/"})
  void labelsTellEntitiesApartWithAnySeparator(String by) {
    Design.keyedBy("PK", "SK")
        .add(4, i -> item("PK", "USER" + by + PEOPLE.get(i), "SK", "PROFILE", "age", 30 + i))
        .add(4, i -> item("PK", "USER" + by + PEOPLE.get(i), "SK", "SETTINGS", "dark", true))
        .add(9, i -> item("PK", "USER" + by + "bob", "SK", "ORDER" + by + uuid(i), "total", i))
        .draft()
        .hasEntities("users", "userSettings", "orders")
        .says("key: ['USER%s{userId}', 'ORDER%1$s{orderId}']".formatted(by), "userDetails: {key:")
        .omits("alice", "bob")
        .isClean();
  }

  @Test
  void keysHaveSeveralParts() {
    Design.keyedBy("pk", "sk")
        .add(3, i -> item("pk", "ORG#acme", "sk", "ORG#acme#USER#" + PEOPLE.get(i), "role", "x"))
        .add(4, i -> item("pk", "ORG#acme", "sk", "ORDER#o" + i, "total", i))
        .add(6, i -> item("pk", "ORG#acme", "sk", "ORDER#o1#LINE#00" + i, "quantity", 2))
        .add(5, i -> item("pk", "ORG#acme", "sk", "EVENT#" + time(i) + "#" + uuid(i)))
        .add(5, i -> item("pk", "SENSOR#s1", "sk", "READING#" + (1_700_000_000_000L + i)))
        .add("pk", "ORG#acme", "sk", "#METADATA#acme", "plan", "free")
        .draft()
        .hasEntities("orgs", "users", "orders", "lines", "events", "readings")
        .says(
            "'ORG#{orgId}#USER#{userId}'",
            "'ORDER#{orderId}#LINE#{lineNumber:3}'",
            "'EVENT#{eventTime}#{eventId}'",
            "'#METADATA#{orgId}'",
            "readingTime: {type: time, form: epochMillis, stored: false}")
        .omits("acme", "free");
  }

  @Test
  void labelsNeedNotBeInTheVocabulary() {
    Design.keyedBy("PK", "SK")
        .add(3, i -> item("PK", "HARBOUR#" + i, "SK", "VESSEL#" + (i + 9), "name", "n", "tons", i))
        .add(3, i -> item("PK", "HARBOUR#" + i, "SK", "BERTH#" + (i + 5), "name", "n", "feet", i))
        .add(3, i -> item("PK", "HARBOUR#" + i, "SK", "TIDES", "high", i))
        .draft()
        .hasEntities("vessels", "berths", "tides");
  }

  @Test
  void valuesThatRepeatAreNeitherConstantsNorChoices() {
    Design.keyedBy("PK", "SK")
        .index("GSI1", "GSI1PK", "GSI1SK")
        .add(
            60,
            i ->
                item(
                    "PK",
                    "TENANT#GLOBEX",
                    "SK",
                    PEOPLE.get(i % 4) + "#" + time(i),
                    "GSI1PK",
                    "EMAIL#zed@example.com",
                    "GSI1SK",
                    "yolanda",
                    "reviewer",
                    i % 2 == 0 ? "XAVIER" : "WANDA",
                    "buddy",
                    i % 2 == 0 ? "victor" : "ursula",
                    "visits by tom@example.com",
                    1))
        .draft()
        .omits("GLOBEX", "alice", "bob", "zed", "yolanda", "XAVIER", "victor", "tom@")
        .isClean();
  }

  @Test
  void oneItemGivesNothingAway() {
    Design.overloaded()
        .add(
            "PK",
            "USER#alice",
            "SK",
            "Wonderland",
            "GSI1PK",
            "ACME",
            "GSI1SK",
            "bob",
            "status",
            "odd")
        .draft()
        .omits("alice", "Wonderland", "ACME", "bob", "odd")
        .isClean();
  }

  @Test
  void aHierarchyOfValuesIsOneEntity() {
    List<String> places =
        List.of("USA#TX#Houston", "USA#NY#Albany", "GER#BY#Munich", "FRA#IDF#Paris");
    Design.keyedBy("PK", "SK")
        .add(12, i -> item("PK", "STORE#" + i, "SK", places.get(i % 4), "size", i))
        .draft()
        .omits("USA", "TX", "Houston", "GER", "Paris");
  }

  @Test
  void keysWithNamesOfTheirOwnAreFields() {
    Design.keyedBy("Artist", "SongTitle")
        .add("Artist", "AC/DC", "SongTitle", "INFO", "Year", 1980)
        .add("Artist", "Blur", "SongTitle", "Song #2", "Year", 1997)
        .add("Artist", "Blur", "SongTitle", "Tender", "Year", 1999)
        .draft()
        .hasEntities("things")
        .says("key: ['{artist}', '{songTitle}']", "artist: {type: keyText, attribute: Artist}");
  }

  @Test
  void keysMayBeNumbersAndBytes() {
    Design.keyedBy("hash", "version")
        .index("byScore", "board", "score")
        .add(
            5, i -> item("hash", new byte[] {(byte) i}, "version", i, "board", 7, "score", i * 1.5))
        .draft()
        .says("hash: binary", "version: number", "byScore: {key: ['{board}', '{score}']}")
        .isClean();
  }

  @Test
  void aTypeAttributeTellsApartWhatKeysCannot() {
    Design.keyedBy("id")
        .add(3, i -> item("id", uuid(i), "__typename", "BlogPost", "title", "t"))
        .add(3, i -> item("id", uuid(i + 9), "__typename", "Category", "title", "t"))
        .draft()
        .hasEntities("blogPosts", "categories")
        .says("typeAttribute: __typename", "id: id");
  }

  @Test
  void aPropertyCalledKindIsNoTypeAttribute() {
    Design.keyedBy("id")
        .add(12, i -> item("id", uuid(i), "kind", i % 2 == 0 ? "article" : "poll", "title", "t"))
        .draft()
        .says("kind: {type: choice, of: [article, poll], partial: true}")
        .omits("typeAttribute");
  }

  @Test
  void aTypeThatSomeItemsLackOnlyLendsItsNames() {
    Design.keyedBy("PK", "SK")
        .add(4, i -> item("PK", "c#" + i, "SK", "c#" + i, "type", "customer"))
        .add(4, i -> item("PK", "c#1", "SK", "o#7" + i, "type", i == 0 ? null : "order"))
        .draft()
        .hasEntities("customers", "orders")
        .says("type looks like a typeAttribute, but is missing in 1 of 8", "'o#{orderId}'");
  }

  @Test
  void keysAsElectroDbSpellsThemAreUnderstood() {
    Design.keyedBy("pk", "sk")
        .add(
            5,
            i ->
                item(
                    "pk", "$tasks#projectid_p" + i % 2,
                    "sk", "$task_1#taskid_t" + i,
                    "projectId", "p" + i % 2,
                    "taskId", "t" + i,
                    "__edb_e__", "task"))
        .draft()
        .says("key: ['$tasks#projectid_{projectId}', '$task_1#taskid_{taskId}']");
  }

  @Test
  void anElectroDbCollectionIsAConstantOfItsIndex() {
    Design.keyedBy("pk", "sk")
        .index("gsi1", "gsi1pk", "gsi1sk")
        .add(
            9,
            i ->
                item(
                    "pk", "$app#id_w" + i,
                    "sk", "$widget_1",
                    "gsi1pk", "$app#owner_u" + i % 3,
                    "gsi1sk", "$holdings#widget_1#id_w" + i,
                    "id", "w" + i,
                    "owner", "u" + i % 3,
                    "__edb_v__", "1",
                    "__edb_e__", "widget"))
        .change(4, "gsi1pk", null, "gsi1sk", null)
        .draft()
        .says("'$holdings#widget_1#id_{id}'", "keyCase: lower")
        .leaves(0, "owner", "U0")
        .repairs(4);
  }

  @Test
  void namesInKeysAndIdsAsAttributesStayOutOfTheFile() {
    Design.keyedBy("PK", "SK")
        .add(
            12,
            i ->
                item("PK", "REPO#ann" + i / 2 + (i % 2 == 0 ? "#blog" : "#dotfiles"), "SK", "META"))
        .draft()
        .hasEntities("repos")
        .omits("blog", "dotfiles");
    Design.keyedBy("ticker")
        .index("byMarket", "market")
        .add(40, i -> item("ticker", "t" + i, "market", i % 2 == 0 ? "ACME" : "GLOBEX"))
        .change(0, "U04AB9XYZ", 1, "10.0.0.7", 1, "revenue2024", 1, "line1of2", 1)
        .draft()
        .says("market: keyText", "revenue2024: number", "line1of2: number")
        .omits("ACME", "U04AB9XYZ", "10.0.0.7");
  }

  @Test
  void formsThatNoTemplatesTellApartAreOneEntity() {
    Design.keyedBy("PK", "SK")
        .add(3, i -> item("PK", "USER#" + i, "SK", "PROFILE", "name", "n"))
        .add(5, i -> item("PK", "USER#1", "SK", uuid(i), "text", "t"))
        .add(3, i -> item("PK", "ROOM#" + i, "SK", "PROFILE", "topic", "t"))
        .add(5, i -> item("PK", "ROOM#1", "SK", time(i).replaceAll("\\.\\d+", ""), "text", "t"))
        .draft()
        .hasEntities("userItems", "rooms", "roomItems")
        .says("Decide: The keys of these items have several forms");
  }

  @Test
  void fieldsHaveTheirStoredForms() {
    Design.keyedBy("id")
        .add(
            4,
            i ->
                item(
                    "id",
                    "a" + i,
                    "created_at",
                    1_700_000_000 + i,
                    "views",
                    1_700_000_000 + i,
                    "seen",
                    i == 0 ? "2025-01-01T10:00:00Z" : time(i),
                    "born",
                    "1990-01-0" + (i + 1),
                    "price",
                    i + ".50",
                    "zip",
                    "1234" + i,
                    "extra",
                    i == 0 ? "one" : i,
                    "gone",
                    Attributes.NULL,
                    "maybe",
                    i == 0 ? Attributes.NULL : true,
                    "tags",
                    AttributeValue.fromSs(List.of("a")),
                    "sizes",
                    List.of(1, 2)))
        .draft()
        .says(
            "createdAt: {type: time, form: epochSeconds, attribute: created_at}",
            "views: number",
            "seen: time",
            "born: date",
            "price: {type: number, form: text}",
            "zip: text",
            "extra: any",
            "in 4 of 4: 3 N, 1 S",
            "gone: any",
            "maybe: flag",
            "tags: set",
            "sizes: {type: list, of: number}");
  }

  @Test
  void anyAttributeNameStaysText() {
    List<String> names =
        List.of(
            "a\nb: c",
            "# x",
            "it's \"so\"",
            "{x}",
            "true",
            "12",
            "not",
            "anyOf",
            "_x",
            "<<",
            " ",
            "*",
            "a b",
            "aB",
            "a_b",
            "größe",
            "名前",
            "\u2028",
            "\\u0041",
            "x".repeat(255),
            "😀");
    Design design = Design.keyedBy("limit", "from").index("by.order", "order", "a\nb: c");
    design.add("limit", "l", "from", "f", "order", "o");
    names.forEach(name -> design.change(0, name, "v"));

    assertThat(design.draft().isClean().table().entities().get(0).fields())
        .extracting(Field::attribute)
        .containsAll(names);
  }

  @Test
  void anEmptyTableHasItsKeys() {
    Design.overloaded().draft().says("key: ['{pk}', '{sk}']", "Decide: The table has no items");
  }

  @Test
  @Tag("slow")
  void hundredsOfEntitiesAndAttributesFitTheLimitsOfAFile() {
    Design design = Design.keyedBy("PK", "SK");
    for (int i = 0; i < 200; i++) {
      design.add("PK", "T" + i + "#1", "SK", "META", "entityType", "kind" + i);
      for (int attribute = 0; attribute < 40; attribute++) {
        design.change(i, "Attribute number " + attribute, attribute);
      }
    }
    assertThat(design.draft().says("Decide: Left out:").table().entities()).hasSize(200);

    design.add("PK", "X#1", "SK", "META", "entityType", "oneTooMany");
    Draft draft = Draft.of(List.of(design.sample("Things")), new ArrayList<>());
    assertThat(Reviewed.check(draft).resources()).hasSize(200);
    assertThat(draft.notes()).anyMatch(note -> note.contains("past the limit of 200 entities"));
  }
}
