package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The changes of an incremental export to S3, on a table that has the customers ann and bo. */
class IncrementalExportTest {
  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
    shop.load("shop", json(customer("ann", "Ann")) + json(customer("bo", "Bo")));
  }

  @ParameterizedTest
  @CsvSource({
    "shop, true, as is",
    "shop, false, as usual",
    "customers, true, as usual",
    "customers, false, as usual",
    "customers, true, converted",
    "customers, false, converted"
  })
  void changesAndDeletionsAreApplied(String subject, boolean oldImages, String way) {
    String file =
        change(1, "ann", oldImages ? "Ann" : null, "Anne")
            + change(2, "bo", oldImages ? "Bo" : null, null)
            + change(3, "cy", null, "Cy");

    Loaded first = apply(subject, file, way);
    Loaded again = apply(subject, file, way);

    assertThat(first.counts()).contains("1 deleted");
    assertThat(again.counts()).contains("1 skipped");
    assertThat(again.report().skippedLines()).isEmpty();
    assertThat(again.outcome()).isEqualTo(COMPLETE);
    assertThat(names()).containsExactly("Anne", "Cy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop", "customers"})
  void withoutOverwriteNothingIsWritten(String subject) {
    Loaded result = shop.load(subject, json(customer("cy", "Cy")) + change(1, "ann", null, "Anne"));

    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).contains("nothing was imported: line 2 is a change", "--overwrite");
    assertThat(names()).containsExactly("Ann", "Bo");
  }

  @Test
  void theLatestChangeWinsWhateverTheOrderOfTheFiles() throws IOException {
    Path data = Files.createDirectory(folder.resolve("changes"));
    Files.writeString(
        data.resolve("a.json"), change(10, "ann", null, null) + change(10, "bo", null, "Bob"));
    Files.writeString(
        data.resolve("b.json"), change(9, "ann", null, "Anne") + change(9, "bo", null, null));

    assertThat(shop.overwrite("shop", data).said()).contains("line 1 of b.json");
    assertThat(names()).containsExactly("Bob");
  }

  @ParameterizedTest
  @ValueSource(strings = {"as usual", "converted"})
  void anEntityDeletesOnlyItsOwnItems(String way) {
    shop.load("shop", json(customer("cy", "Cy").replace("customers", "leads")));
    String visit = "{'Keys':{'PK':{'S':'C#ann'},'SK':{'S':'VISIT#2026-06-23T09:14:00.000Z'}}}";
    String file = change(1, "cy", null, null) + json(visit) + change(1, "bo", null, null);

    Loaded result = apply("customers", file, way);

    assertThat(result.outcome()).as(result.said()).isEqualTo(COMPLETE);
    assertThat(result.said()).contains("1 of visits");
    assertThat(names()).containsExactly("Ann", "Cy");
  }

  @Test
  void aBatchsDeleteRequestIsAppliedTooAndNeedsItsWholeKey() {
    String request = "{'DeleteRequest':{'Key':%s}}";
    String file =
        "{'shop':[%s,\n%s]}"
            .formatted(request.formatted(key("bo")), request.formatted("{'PK':{'S':'C#ann'}}"));

    assertThat(shop.load("shop", json(file)).outcome()).isEqualTo(STOPPED);
    assertThat(shop.overwrite("shop", json(file)).said()).contains("needs its key SK");
    assertThat(names()).containsExactly("Ann");
  }

  private Loaded apply(String subject, String file, String way) {
    ReadOptions read =
        new ReadOptions().replacements(way.equals("converted") ? List.of("name:x=y") : List.of());
    return shop.entity(subject)
        .run(file, shop.job(subject, read).overwrite(true).asIs(way.equals("as is")));
  }

  private Stream<String> names() {
    return shop.items().stream().map(item -> item.get("name").s()).sorted();
  }

  private static String change(long micros, String id, String before, String after) {
    return json(
        "{'Metadata':{'WriteTimestampMicros':{'N':'%d'}},'Keys':%s%s%s}"
            .formatted(
                micros,
                key(id),
                before == null ? "" : ",'OldImage':" + customer(id, before),
                after == null ? "" : ",'NewImage':" + customer(id, after)));
  }

  private static String key(String id) {
    return "{'PK':{'S':'C#%s'},'SK':{'S':'PROFILE'}}".formatted(id);
  }

  private static String customer(String id, String name) {
    return key(id).replaceFirst("}$", ",'kind':{'S':'customers'},'name':{'S':'" + name + "'}}");
  }
}
