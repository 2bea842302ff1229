package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.testkit.OtherWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Keys as other applications spell them, through the handlers and the stream. */
class TransformedKeysTest {
  private static final String NOON = "2026-06-23T12:00:00.000Z";

  private static Service table(String indexes, String entity) {
    return Service.declared(
        "{'tables': {'things': {'key': ['PK', 'SK'], 'indexes': {%s}, 'entities': {'things': {%s}}}}}"
            .formatted(indexes, entity));
  }

  private static Service indexed(String fields, String index) {
    return table(
        "'GSI1': {'key': ['G1', 'G2']}",
        "'key': ['T#{id}', 'META'], 'fields': {'id': 'id', %s}, 'indexes': {'GSI1': {%s}}"
            .formatted(fields, index));
  }

  private static String stored(Service service, String id, String attribute) {
    AttributeValue value = service.stored("things").get(id).get(attribute);
    return value == null ? null : Attributes.text(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'keyText' | {v:lower} | 'TITLE İ' | title i̇
      'keyText' | {v:upper} | 'straße i' | STRASSE I
      'keyText' | {v:url} | 'a b+c/é#(~!*)-_.' | a%20b%2Bc%2F%C3%A9%23(~!*)-_.
      'time' | {v:year}/{v:month}/{v:day}/{v:hour} | '2026-06-23T01:14:00+02:00' | 2026/2026-06/2026-06-22/2026-06-22T23
      'date' | {v:month} | '2026-06-23' | 2026-06
      {'type': 'time', 'form': 'epochMillis'} | {v:reverse} | 1777640510722 | 8222359489277
      {'type': 'time', 'form': 'epochSeconds'} | {v:reverse} | 1777640510 | 8222359489
      'time' | {v:reverse} | 1777640510722 | 8222359489277
      'number' | {v:6:reverse} | 42 | 999957
      'map' | {v.a.b:upper}#{v.zip}#{v.n:3} | {'a': {'b': 'x'}, 'zip': 75001, 'n': 7} | X#75001#007
      """)
  void aFormatSpellsAValueWhateverTheLocale(
      String type, String template, String value, String key) {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      Service service = indexed("'v': " + type, "'key': ['ALL', '" + template + "']");
      service.send("POST", "/things", "{'id': 'a', 'v': " + value + "}").expect(201);
      assertThat(stored(service, "T#a META", "G2")).isEqualTo(key);
    } finally {
      Locale.setDefault(usual);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'v': 'number' | 'key': ['{v:lower}', 'A'] | {v:lower} needs text or a choice. Leave :lower out.
      'v': 'keyText' | 'key': ['{v:day}', 'A'] | {v:day} needs a time or a date.
      'v': 'date' | 'key': ['{v:hour}', 'A'] | a date has no hour
      'v': 'number' | 'key': ['A', '{v:reverse}'] | as in {score:6:reverse}
      'v': 'keyText' | 'key': ['A', '{v:reverse}'] | use order: desc
      'v': 'time' | 'key': ['A', '{v:6:reverse}'] | needs a number. Leave the width out.
      'v': 'keyText' | 'key': ['{v.city}', 'A'] | needs a map, and v is none
      'v': 'map' | 'key': ['{v.}', 'A'] | lacks a member
      'v': 'keyText' | 'key': ['{v:title}', 'A'] | has an unknown format
      'v': {'type': 'keyText', 'stored': false} | 'key': ['{v:lower}', 'A'] | Remove stored: false
      'v': {'type': 'time', 'stored': false} | 'key': ['{v:day}', 'A'] | Remove stored: false
      'v': 'time' | 'key': ['A', '{v:day}'], 'until': 'now' | until needs
      'v': 'time' | 'key': ['A-{#shard}', '{v}'] | Add shards: 8
      'v': 'time' | 'key': ['A', '{v}'], 'shards': 8 | shards needs {#shard}
      'v': 'time' | 'key': ['A-{#shard}', '{v}'], 'shards': [8, 1] | shards must be 1 to 256
      'v': 'time' | 'key': ['A-{#shard}', '{v}'], 'shards': 257 | shards must be 1 to 256
      'v': 'time' | 'key': ['A-{#shard}', '{v}'], 'shards': [1, 2, 3] | shards must be a count
      'v': 'time' | 'key': ['A-{#shard:1}', '{v}'], 'shards': 11 | too narrow
      'v': 'time' | 'key': ['A-{#shard}', '{v}'], 'shards': 2, 'sharded': true | sharded twice
      'v': 'time' | 'key': ['A-{#shard}', '{#shard}'], 'shards': 2 | cannot sort by {#shard}
      'v': 'keyText' | 'key': ['{v}{#shard}', 'A'], 'shards': 2 | is ambiguous
      'v': 'keyText' | 'key': [['{v}', 'B'], ['A']] | key needs a template for each of [G1, G2]
      """)
  void aMistakeIsNamedWithItsFix(String fields, String index, String message) {
    assertThatThrownBy(() -> indexed(fields, index)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'LSI1': {'key': ['G1', 'G2'], 'local': true} | 'key': ['{id}', 'A'] | Write a key such as [PK, LSI1SK]
      'GSI1': {'key': [['a', 'b', 'c', 'd', 'e'], ['f']]} | 'key': ['{id}', 'A'] | one to four partition attributes
      'GSI1': {'key': ['a', 'b', 'c']} | 'key': ['{id}', 'A'] | as in [[a, b], [c, d]]
      'GSI1': {'key': 'a'} | 'key': ['{id}#{#shard}', 'A'] | no caller could find an item
      'GSI1': {'key': 'a'} | 'key': ['{id}', '{place.city}'] | since a patch can change a map
      'GSI1': {'key': 'a'} | 'key': ['{id}', '{code}'], 'keyCase': 'lower' | Remove stored: false
      """)
  void soIsOneOfTheTable(String indexes, String entity, String message) {
    assertThatThrownBy(
            () ->
                table(
                    indexes,
                    entity
                        + ", 'fields': {'id': 'id', 'place': 'map'%s}"
                            .formatted(
                                entity.contains("code")
                                    ? ", 'code': {'type': 'id', 'stored': false}"
                                    : "")))
        .hasMessageContaining(message);
  }

  private static Service lowered() {
    return table(
        "'GSI1': {'key': ['G1', 'G2']}",
        """
        'keyCase': 'lower', 'key': ['$App#userId_{userId}', '$User_1'],
        'fields': {'userId': 'id', 'name': 'text', 'state': {'type': 'choice', 'of': ['inReview', 'done']}},
        'indexes': {'GSI1': {'key': ['$App#state_{state}', 'User_{userId}']}}""");
  }

  @Test
  void aLoweredTableKeyIsFoundInAnyCaseAndShowsTheStoredValue() {
    Service service = lowered();
    service.send("POST", "/things", "{'userId': 'AnnL', 'state': 'inReview'}").expect(201);

    assertThat(stored(service, "$app#userid_annl $user_1", "G1")).isEqualTo("$app#state_inreview");
    assertThat(service.get("/things/ANNL").text("userId")).isEqualTo("AnnL");
    assertThat(service.get("/things?state=inReview&fields=*keys").ids()).containsExactly("AnnL");
    assertThat(service.get("/things?state=inReview&hydrate=false").ids()).containsExactly("annl");
    service.send("POST", "/things", "{'userId': 'annl'}").expect(409);
    service.send("PATCH", "/things/annl", "{'userId': 'annl'}").expect(400);
    service.send("PATCH", "/things/annl", "{'userId': 'AnnL', 'name': 'Ann'}").expect(200);

    service.operations();
    assertThat(service.send("PATCH", "/things/annl", "{'state': 'done'}").text("userId"))
        .isEqualTo("AnnL");
    assertThat(service.operations()).containsExactly("UpdateItem");
    assertThat(service.get("/things?state=done").ids()).containsExactly("AnnL");
  }

  @Test
  void anItemThatLacksOrContradictsALoweredKeyFieldKeepsItsKeysUntilAPatchRepeatsIt() {
    Service service = lowered();
    for (String other : Arrays.asList(null, "Bob")) {
      service
          .stored("things")
          .put(
              "$app#userid_ann $user_1",
              "state",
              "done",
              "G1",
              "$app#state_done",
              "G2",
              "user_ann");
      service.stored("things").set("$app#userid_ann $user_1", "userId", other);
      service.settle("things");

      assertThat(stored(service, "$app#userid_ann $user_1", "G2")).isEqualTo("user_ann");
      assertThat(service.get("/things/Ann").text("userId")).isEqualTo("ann");
      service.send("PATCH", "/things/ann", "{'userId': 'Eve'}").expect(400);
      assertThat(service.send("PATCH", "/things/ann", "{'userId': 'Ann'}").text("userId"))
          .isEqualTo("Ann");
    }
  }

  @Test
  void whereTheKeyHasAllThatAListNeedsTheFieldMayBeMissing() {
    Service service = lowered();
    service.stored("things").put("$app#userid_ann $user_1", "state", "done");
    service.settle("things");

    assertThat(service.get("/things?state=done").ids()).containsExactly("ann");
    service.send("PATCH", "/things/ann", "{'state': 'inReview', 'name': 'Ann'}").expect(200);
    assertThat(service.get("/things?state=inReview").ids()).containsExactly("ann");
    assertThat(stored(service, "$app#userid_ann $user_1", "userId")).isNull();
  }

  @Test
  void andWhereItHasNotNoKeyIsMadeFromIt() {
    Service service =
        table(
            "'GSI1': {'key': ['G1']}",
            "'key': ['{id:lower}', 'A'], 'fields': {'id': 'id'}, 'indexes': {'GSI1': {'key': 'ID#{id}'}}");
    service.stored("things").put("ann A", "G1", "ID#Ann");
    service.stored("things").put("bob A");
    service.settle("things");

    assertThat(stored(service, "ann A", "G1")).isEqualTo("ID#Ann");
    assertThat(stored(service, "bob A", "G1")).isNull();
  }

  @Test
  void aBoundWithinADayIsHeldToWhicheverFieldGivesTheDay() {
    Service service =
        table(
            "'GSI1': {'key': ['G1', 'G2'], 'projection': ['due']}",
            "'key': ['{id}', 'A'], 'fields': {'id': 'id', 'due': 'time', 'made': 'time'}, 'indexes': {'GSI1': {'key': ['ALL', '{due|made:day}#{id}']}}");
    service
        .send("POST", "/things", Map.of("id", "early", "made", "2026-06-23T09:00:00Z"))
        .expect(201);
    service.send("POST", "/things", Map.of("id", "late", "made", NOON)).expect(201);
    service.operations();

    assertThat(service.get("/things?fields=*keys&from=2026-06-23T10:30:00Z").ids())
        .containsExactly("late");
    assertThat(service.operations()).containsExactly("Query", "BatchGetItem");
  }

  @Test
  void aTimeInAMapIsWalkedInEitherForm() {
    Service service = indexed("'m': 'map'", "'key': ['{m.ts:day}', '{m.ts:reverse}']");
    service.send("POST", "/things", "{'id': 'a', 'm': {'ts': '2026-06-22T09:00:00Z'}}").expect(201);
    service.send("POST", "/things", "{'id': 'b', 'm': {'ts': 1782216000000}}").expect(201);

    assertThat(service.walk("/things?from=2026-06-22T00:00:00Z&to=" + NOON))
        .containsExactly("b", "a");
  }

  @Test
  void aMemberMayBeANumberInOneKeyAndTextInAnother() {
    Service service = indexed("'m': 'map'", "'key': ['{m.n:3}', 'N#{m.n}']");
    service.send("POST", "/things", "{'id': 'a', 'm': {'n': 7}}").expect(201);

    assertThat(service.walk("/things?m.n=7")).containsExactly("a");
  }

  @Test
  void anItemLeavesAnIndexOfAReversedTimeInOneCall() {
    Service service =
        indexed(
            "'open': 'flag', 'at': {'type': 'time', 'default': 'now'}",
            "'key': ['OPEN', '{at:reverse}'], 'when': {'open': true}");
    service.send("POST", "/things", "{'id': 'a', 'open': true}").expect(201);
    service.operations();

    service.send("PATCH", "/things/a", "{'open': false}").expect(200);

    assertThat(service.operations()).containsExactly("UpdateItem");
    assertThat(stored(service, "T#a META", "G2")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    'keyCase': 'lower', | 2 | Give them one keyCase
    `` | [300, 301] | Give them the same shards
    """)
  void aCollectionThatWouldLackAnEntityIsAMistake(String keyCase, String shards, String message) {
    String entity =
        "'%s': {%s 'key': ['{id}', '%1$s'], 'fields': {'id': 'id'}, 'indexes': {'GSI1': {'key': 'W-{#shard}', 'shards': %s}}}";
    assertThatThrownBy(
            () ->
                Service.declared(
                    "{'tables': {'things': {'key': ['PK', 'SK'], 'indexes': {'GSI1': {'key': 'G1'}}, 'collections': {'work': {'index': 'GSI1', 'key': 'W-{#shard}'}}, 'entities': {%s, %s}}}}"
                        .formatted(
                            entity.formatted("cats", "", "2"),
                            entity.formatted("dogs", keyCase, shards))))
        .hasMessageContaining(message);
  }

  @Test
  void aTableWhosePartitionIsADayIsWalkedToo() {
    Service service =
        table(
            "",
            "'key': ['{device}#{takenAt:day}', '{takenAt}'], 'fields': {'takenAt': {'type': 'time', 'stored': false}, 'device': {'type': 'id', 'stored': false}}");
    for (String time : List.of(NOON, "2026-06-25T00:00:00.000Z")) {
      service.send("POST", "/things", Map.of("device", "d1", "takenAt", time)).expect(201);
    }
    service.stored("things").put("d1#2026-06-24 " + NOON);

    assertThat(service.get("/things/d1/" + NOON).text("takenAt")).isEqualTo(NOON);
    assertThat(
            service
                .get("/things?device=d1&from=2026-06-22T00:00:00Z&to=2026-06-26T00:00:00Z")
                .rows())
        .hasSize(2);
  }

  @Test
  void aWalkNeedsBothBoundsAndReadsNoPartitionThatItCanDoWithout() {
    Service service =
        indexed("'at': 'time'", "'key': ['DAY#{at:day}', '{at}'], 'selectedBy': 'daily'");
    for (String id : List.of("a", "b")) {
      service.send("POST", "/things", Map.of("id", id, "at", NOON)).expect(201);
    }
    String list = "/things?daily=true&fields=*keys&from=2026-06-22T00:00:00Z";

    assertThat(service.get(list).expect(400).text("detail")).contains("needs both bounds");
    assertThat(service.get(list + "&to=2027-12-31T00:00:00Z").expect(400).text("detail"))
        .contains("at most 400");
    service.operations();
    Answer first = service.get(list + "&before=2026-06-25T00:00:00Z&limit=1");
    assertThat(service.operations()).as("the 22nd and the 23rd").hasSize(2);
    Answer second = service.get(list + "&before=2026-06-25T00:00:00Z&cursor=" + first.text("next"));
    assertThat(service.operations()).as("the 23rd and the 24th").hasSize(2);
    assertThat(second.ids()).hasSize(1).doesNotContainAnyElementsOf(first.ids());
    assertThat(second.text("next")).isNull();
  }

  @Test
  void anyDeclaredShardIsRightAndStays() {
    Service service =
        indexed(
            "'at': 'time'",
            "'key': ['{#shard}#OPEN', '{at}'], 'shards': [1, 8], 'selectedBy': 'open'");
    List<String> keys =
        List.of("1#OPEN", "5#OPEN", "8#OPEN", "0#OPEN", "9#OPEN", "05#OPEN", "EU#OPEN");
    keys.forEach(
        key ->
            service
                .stored("things")
                .put(
                    "T#" + keys.indexOf(key) + " META",
                    "id",
                    "" + keys.indexOf(key),
                    "at",
                    NOON,
                    "G1",
                    key,
                    "G2",
                    NOON));
    service.settle("things");

    assertThat(service.walk("/things?open=true&limit=2"))
        .containsExactlyInAnyOrder("0", "1", "2", "3", "4");
    for (int id : List.of(0, 1, 2)) {
      service.operations();
      service.send("PATCH", "/things/" + id, "{'at': '2027-01-01T00:00:00Z'}").expect(200);
      assertThat(service.operations()).containsExactly("UpdateItem");
    }
    for (int id : List.of(0, 1, 2, 5, 6)) {
      assertThat(stored(service, "T#" + id + " META", "G1")).isEqualTo(keys.get(id));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {name:lower} | Ann Lee | Ann Lee
      {name:lower} | bob | ann lee
      {name:url} | Ann+Lee | Ann+Lee
      {name:url} | Bob%20Lee | Ann%20Lee
      {at:day} | 2026-06 | 2026-06
      {at:day} | 20260623 | 20260623
      {at:day} | 2026-06-22 | 2026-06-23
      {at:reverse} | 1782216000000 | 1782216000000
      {at:reverse} | 8217783999000 | 8217783999999
      {place.city} | PARIS | PARIS
      {place.city} | Rome | Paris
      """)
  void theStreamHandlerCorrectsAnotherValueAndLeavesAnotherSpelling(
      String template, String key, String settled) {
    Service service =
        indexed(
            "'name': 'keyText', 'at': 'time', 'place': 'map'",
            "'key': ['ALL', 'K#" + template + "']");
    AttributeValue place = AttributeValue.fromM(Map.of("city", AttributeValue.fromS("Paris")));
    service
        .stored("things")
        .put(
            "T#a META",
            "id",
            "a",
            "name",
            "Ann Lee",
            "at",
            NOON,
            "place",
            place,
            "G1",
            "ALL",
            "G2",
            "K#" + key);

    service.settle("things");

    assertThat(stored(service, "T#a META", "G2")).isEqualTo("K#" + settled);
  }

  @Test
  void aLocalIndexIsReadConsistentlyInOneCallIfItHoldsTheFields() {
    Service service =
        table(
            "'LSI1': {'key': ['PK', 'L1'], 'local': true, 'projection': ['total']}",
            """
        'key': ['C#{customer}', 'O#{id}'],
        'fields': {'customer': {'type': 'id', 'stored': false}, 'id': {'type': 'id', 'stored': false}, 'open': 'flag', 'total': 'number', 'note': 'text'},
        'indexes': {'LSI1': {'key': ['C#{customer}', '{total:4}'], 'when': {'open': true}, 'selectedBy': 'unpaid'}}""");
    service
        .send(
            "POST",
            "/things",
            "{'customer': 'c', 'id': 'a', 'open': true, 'total': 7, 'note': 'Hi'}")
        .expect(201);
    service
        .send("POST", "/things", "{'customer': 'c', 'id': 'b', 'open': false, 'total': 8}")
        .expect(201);
    String list = "/things?customer=c&unpaid=true&consistent=true&explain=true&fields=";

    service.network.takeCalls();
    assertThat(service.get(list + "total").rows())
        .singleElement()
        .hasToString("{\"customer\":\"c\",\"id\":\"a\",\"total\":7}");
    assertThat(service.network.takeCalls())
        .singleElement()
        .matches(call -> call.body().path("ConsistentRead").asBoolean());

    Answer whole = service.get(list + "note");
    assertThat(whole.rows().get(0).get("note").asText()).isEqualTo("Hi");
    assertThat(service.network.takeCalls().get(0).body().path("ConsistentRead").asBoolean())
        .isTrue();
    assertThat(whole.body().at("/explain/reason").asText())
        .contains("lacks [note]", "1 read unit for each 4 KB");
  }

  @Test
  void aCollectionSpansTheAttributesShardsAndLetterCaseOfItsEntities() {
    Service service =
        Service.declared(
            """
        {'tables': {'things': {'key': ['PK', 'SK'], 'indexes': {'GSI1': {'key': [['team', 'G1'], ['score', 'G2']]}},
          'collections': {'board': {'index': 'GSI1', 'key': ['{team}', 'Site_{site}-{#shard}']}},
          'entities': {%s, %s}}}}"""
                .formatted(
                    Stream.of("cats", "dogs")
                        .map(
                            name ->
                                """
            '%s': {'keyCase': 'lower', 'key': ['{id}', '%1$s'], 'fields': {'id': 'id', 'team': 'keyText', 'site': 'keyText', 'score': 'number'},
              'indexes': {'GSI1': {'key': [['{team}', 'Site_{site}-{#shard}'], ['{score}', '{id}']], 'shards': %s}}}"""
                                    .formatted(name, name.equals("cats") ? "2" : "[2, 4]"))
                        .toArray()));
    for (int i = 0; i < 12; i++) {
      service
          .send(
              "POST",
              i % 2 == 0 ? "/cats" : "/dogs",
              Map.of("id", "I" + i, "team", "Red", "site", "Oslo", "score", i - 6))
          .expect(201);
    }

    assertThat(
            service.pages("/board?team=Red&site=OSLO&from=-4&limit=3").stream()
                .flatMap(page -> page.rows().stream()))
        .extracting(row -> row.get("score").asInt())
        .containsExactly(-4, -3, -2, -1, 0, 1, 2, 3, 4, 5);
  }

  @Test
  void aHiddenAttributeOfAPartitionIsInNoExplanation() {
    Service service =
        table(
            "'GSI1': {'key': [['team', 'G1'], ['score']]}",
            """
        'key': ['{id}', 'A'], 'fields': {'id': 'id', 'team': 'keyText', 'score': 'number', 'token': {'type': 'keyText', 'hidden': true}},
        'indexes': {'GSI1': {'key': [['{team}', '{token:upper}'], ['{score}']]}}""");
    for (String id : List.of("a", "b")) {
      service
          .send("POST", "/things", Map.of("id", id, "team", "red", "score", 1, "token", "sesame"))
          .expect(201);
    }

    List<Answer> pages = service.pages("/things?team=red&token=sesame&limit=1&explain=true");

    assertThat(pages)
        .hasSize(2)
        .allSatisfy(
            page ->
                assertThat(page.body().toString())
                    .contains("(hidden)")
                    .doesNotContainIgnoringCase("sesame"));
  }

  @Test
  void valuesThatAreTooLongTogetherAreRefused() {
    Service service =
        table(
            "'GSI1': {'key': [['id'], ['one', 'other']]}",
            "'key': ['{id}', 'A'], 'fields': {'id': 'id', 'one': 'text', 'other': 'text'}, 'indexes': {'GSI1': {}}");
    String half = "x".repeat(600);

    assertThat(
            service
                .send("POST", "/things", Map.of("id", "a", "one", half, "other", half))
                .expect(400)
                .text("detail"))
        .startsWith("one and other must be at most 1024 bytes");
    service.send("POST", "/things", Map.of("id", "a", "one", half)).expect(201);
    service.send("PATCH", "/things/a", Map.of("other", half)).expect(400);
  }

  @Test
  void membersOfASetAreTransformedAndAnItemWithNoneIsJustOut() {
    Service service =
        table(
            "",
            """
        'key': ['{id}', 'A'], 'fields': {'id': 'id', 'tags': {'type': 'set', 'of': 'keyText'}, 'at': 'time'},
        'indexes': {'byTag': {'each': 'tags', 'key': ['{at:month}#{tags:lower}', '{at}']}}""");
    service
        .send(
            "POST", "/things", Map.of("id", "a", "tags", List.of("Java", "JAVA", "Go"), "at", NOON))
        .expect(201);
    service.settle("things");

    assertThat(
            service.walk(
                "/things?tags=jAvA&tags=go&from=2026-01-01T00:00:00Z&to=2026-12-01T00:00:00Z"))
        .containsExactly("a");
    Map<String, AttributeValue> odd =
        OtherWriter.attributes("PK", "b", "SK", "A", "id", "b", "at", "soon");
    assertThat(KeyChanges.of(service.deployed("things"), odd).findings()).isEmpty();
  }
}
