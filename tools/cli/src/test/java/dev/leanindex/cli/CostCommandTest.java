package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class CostCommandTest {
  @TempDir Path folder;

  @Test
  void aPageOfTwentyItems() throws IOException {
    assertThat(column("--item-kb 5", "readUnitsPerPage")).containsExactly(20.5, 2.5, 12.5);
    assertThat(column("--item-kb 5 --consistent", "readUnitsPerPage"))
        .containsExactly(40.5, 42.5, 52.5);
    assertThat(column("--item-kb 5 --whole-pages 25", "readUnitsPerPage"))
        .containsExactly(20.5, 7.5, 12.5);
  }

  @Test
  void aWriteReachesEveryIndexAndAnEditSparesKeysOnly() throws IOException {
    String workload = "--item-kb 10 --indexes 3 --writes 1M --edits 2M";

    assertThat(column(workload, "writeUnitsPerWrite")).containsExactly(13.0, 13.0, 40.0);
    assertThat(column(workload, "writeUnitsPerEdit")).containsExactly(10.0, 13.0, 40.0);
    assertThat(json(workload).at("/projections/0/dollars/writes").asDouble()).isEqualTo(20.625);
  }

  @ParameterizedTest
  @CsvSource({"5, 48.6", "20, 191.7", "50, 477.8"})
  void anIndexOverTenMillionItems(int itemKb, String allGb) {
    assertThat(run("--items 10M --item-kb " + itemKb).out())
        .containsPattern("Index storage, GB +1.9 +10.5 +" + allGb + "\\R");
  }

  @Test
  void pricesApplyAndCanBeOverridden() {
    assertThat(run("--items 10M").out())
        .containsPattern("Reads +\\$2.56 +\\$0.31 +\\$1.56")
        .containsPattern("Writes +\\$3.75 +\\$3.75 +\\$6.25")
        .containsPattern("Index storage +\\$0.47 +\\$2.62 +\\$12.15")
        .containsPattern("A month +\\$6.78 +\\$6.68 +\\$19.97");
    assertThat(run("--items 10M --read-price 1 --write-price 2 --storage-price 0").out())
        .containsPattern("A month +\\$32.50 +\\$14.50 +\\$32.50");
  }

  @Test
  void theTotalsMeetAtTheBreakEvenPoint() throws IOException {
    JsonNode all = json("--items 10M").at("/projections/2/breakEven");
    assertThat(all.get("readsPerWrite").asDouble()).isEqualTo(2.5);

    List<Double> totals = column("--items 10M --reads " + all.get("reads").asLong(), "total");
    assertThat(totals.get(2)).isCloseTo(totals.get(0), within(0.0001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--items 10M --reads 1k | KEYS_ONLY | Use keys-only: $4.22 a month, against $6.37 for INCLUDE.",
        "--reads 100M | INCLUDE | Keys-only loses here, at $260.05.",
        "--reads 100M | INCLUDE | If they all need whole items, use ALL.",
        "--reads 1M | INCLUDE | If they all need whole items, use keys-only.",
        "--reads 100M --whole-pages 100 | ALL | INCLUDE saves nothing on a page",
        "--reads 100M --item-kb 0.5 | ALL | Keys-only loses here",
        "--items 10 --item-kb 0.1 --key-bytes 50 | ALL | ALL is cheaper than keys-only from the first page.",
        "--reads 100M --consistent | KEYS_ONLY | A consistent list reads the table",
        "--items 10 --reads 100 | INCLUDE | a month. Keys-only costs less than a cent more.",
        "--items 10 --reads 0 | KEYS_ONLY | a month. INCLUDE costs less than a cent more.",
        "--reads 0 --writes 0 --items 0 | ALL | Keys-only saves nothing here",
      })
  void recommendsTheCheapestAndSaysSo(String workload, String winner, String sentence)
      throws IOException {
    assertThat(json(workload).get("recommended").asText()).isEqualTo(winner);
    assertThat(run(workload).out()).contains(sentence);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2500000", "2,500,000", "2_500_000", "2.5M", "2500k", "2.5E6", ".25e7"})
  void countsAreReadAsPeopleTypeThem(String count) throws IOException {
    assertThat(json("--items " + count).at("/workload/items").toString()).isEqualTo("2500000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--items=-1 | --items must be a whole number",
        "--items 1.000 | --items must be a whole number",
        "--reads 1,5 | --reads must be a whole number",
        "--writes 1e99 | --writes must be a whole number",
        "--item-kb NaN | --item-kb must be a number from 0.001 to 400",
        "--item-kb 401 | --item-kb must be a number from 0.001 to 400",
        "--read-price 0,125 | with a decimal point",
        "--page-size 101 | --page-size must be a whole number from 1 to 100",
        "--indexes 0 | --indexes must be a number",
        "--include-kb 6 | a row is part of its item",
        "--sample 5 | --sample needs a TABLE",
        "--index GSI1 | --index needs a TABLE",
        "posts --index nope | posts has no index 'nope'. Use one of posts-by-author,",
        "-c declaration=absent.yaml | absent.yaml",
        "comments | Unknown table 'comments'",
        "posts --reads many | --reads must be a whole number",
      })
  void badInputIsNamed(String arguments, String message) {
    Commands.Result result = run(arguments);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aDeclaredTableIsPricedAsAWholeOrInPart() throws IOException {
    Path file =
        Files.copy(Path.of("../../examples/school/leanindex.yaml"), folder.resolve("s.yaml"));
    PhysicalTable school = DeclarationFile.read(file).table("school");
    TestEngine engine = TestEngine.shared();
    String table =
        engine.createTable(
            DeployedTable.of(school.entity("courses"), "school").createTableRequest());
    Map<String, AttributeValue> student =
        Map.of(
            "PK",
            fromS("STUDENT#kim"),
            "SK",
            fromS("PROFILE"),
            "kind",
            fromS("student"),
            "email",
            fromS("kim@example.com"));
    engine.client().putItem(r -> r.tableName(table).item(student));
    engine
        .client()
        .putItem(r -> r.tableName(table).item(Map.of("PK", fromS("a"), "SK", fromS("b"))));
    String declared = " -c declaration=" + file;
    String target = declared + " -c schoolTable=" + table + " --endpoint " + engine.endpoint();

    Commands.Result whole = run("school" + target);
    assertThat(whole.err())
        .contains("Sampled 2 items of school for 0.5 read units. Undeclared: 1.");
    assertThat(whole.out())
        .contains("each in 1.5 indexes")
        .containsPattern("students in byEmail +1 +0.05\\d? +10.5 +0.5 +0.5 +10.5 \\(Keys-only\\)");
    assertThat(json("students --index byEmail" + target).at("/workload/items").asInt())
        .isEqualTo(1);
    assertThat(run("lessons" + target).err())
        .contains("None of the 2 items sampled from school is one of lessons.");
    assertThat(run("courseDetails" + target).err()).contains("courseDetails has no index");
    assertThat(run("school" + declared + " --endpoint " + engine.endpoint()).err())
        .contains("there is no table school");
    assertThat(run(declared.strip()).err()).contains("For figures of your own, name school.");
  }

  private Commands.Result run(String arguments) {
    return new Commands(folder).run(("cost " + arguments).split(" "));
  }

  private JsonNode json(String arguments) throws IOException {
    return new ObjectMapper().readTree(run(arguments + " --json").out());
  }

  private List<Double> column(String arguments, String member) throws IOException {
    return json(arguments).get("projections").findValues(member).stream()
        .map(JsonNode::asDouble)
        .toList();
  }
}
