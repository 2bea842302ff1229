package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import dev.leanindex.indexes.write.Action;
import dev.leanindex.testkit.OtherWriter;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A declaration of a table that another service owns and goes on writing in its own way. */
class ForeignTableTest {
  private static final Field ID = Field.id("caseId").storedAs("pk");
  private static final Field SUBJECT = Field.text("subject", 500).storedAs("case.title");
  private static final Field STATUS =
      Field.choice("status", "new", "done", "wontfix").storedAs("state").byDefault("new");
  private static final Field OPENED =
      Field.time("openedAt", TimeForm.EPOCH_SECONDS).storedAs("ts").nowByDefault();
  private static final Rule OPEN = Rule.isNoneOf(STATUS, "done", "wontfix");
  private static final Table CASES =
      Table.keyedBy("cases", ID)
          .fields(SUBJECT, STATUS, OPENED)
          .indexes(
              Index.on(
                      "open-cases",
                      DerivedKey.bucket("openBucket", "OPEN"),
                      DerivedKey.copy("queuedAt", OPENED))
                  .when(OPEN)
                  .selectedBy("open")
                  .including(SUBJECT, STATUS, OPENED))
          .build();

  private final Service service =
      Service.start(
          Catalog.of(
              Resource.of("Case", CASES)
                  .action(Action.leaving("close", OPEN, STATUS, "done"))
                  .build()));
  private final OtherWriter cases = service.stored("cases");

  @Test
  void itsItemsAreListedUnderOurNamesAndTimes() {
    cases.put("b", "case.title", "Second", "state", "resolved", "ts", 1_700_000_001);
    cases.put("a", "case.title", "First", "state", "new", "ts", 1_700_000_000);
    cases.put("c", "state", "WontFix", "ts", 1);
    service.settle("cases");

    String expected =
        """
        [{"caseId":"a","subject":"First","status":"new","openedAt":"2023-11-14T22:13:20.000Z"},
         {"caseId":"b","subject":"Second","status":"resolved","openedAt":"2023-11-14T22:13:21.000Z"}]
        """;
    assertThat(service.pages("/cases?open=true&limit=1"))
        .flatMap(Answer::rows)
        .containsExactlyElementsOf(Service.parse(expected));
    assertThat(service.walk("/cases?open=true&from=2023-11-14T22:13:20.500Z")).containsExactly("b");
    assertThat(service.walk("/cases?open=true&to=1700000000999")).containsExactly("a");
  }

  @Test
  void ourWritesUseItsNamesAndForms() {
    service
        .send(
            "POST", "/cases", "{'caseId':'a','subject':'Hi','openedAt':'2023-11-14T22:13:20.900Z'}")
        .expect(201);
    assertThat(cases.get("a"))
        .containsAllEntriesOf(
            OtherWriter.attributes(
                "case.title",
                "Hi",
                "state",
                "new",
                "ts",
                1_700_000_000,
                "queuedAt",
                1_700_000_000));

    service.send("POST", "/cases/a/close", null).expect(200);
    assertThat(cases.get("a"))
        .containsEntry("state", OtherWriter.value("done"))
        .doesNotContainKeys("openBucket", "queuedAt");
  }

  @Test
  void itsWritesAreNeverRejectedWhateverTheirTime() {
    cases.put("text", "ts", "2023-11-14T22:13:21Z");
    cases.put("digits", "ts", "1700000000");
    cases.put("null", "ts", AttributeValue.fromNul(true));
    cases.put("junk", "ts", true);
    service.settle("cases");

    assertThat(service.logged().get(0).get("UnfixableItems").asInt()).isEqualTo(2);
    assertThat(service.walk("/cases?open=true")).containsExactly("digits", "text");

    cases.set("digits", "ts", 1_800_000_000);
    service.settle("cases");
    assertThat(service.walk("/cases?open=true")).containsExactly("text", "digits");
  }
}
