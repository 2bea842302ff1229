package dev.leanindex.acceptance.declared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.declared.Served.Exit;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.engine.Engine;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.operations.declaration.DeclarationFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** The commands, and what serve does to tables, under a declaration. */
class CommandsTest {

  private static final String CATS =
      """
      tables:
        %s:
          key: id
          indexes: {%s}
          %s
          entities:
            cats: {fields: {id: id, name: keyText}, indexes: {%s}}
      """;

  @TempDir Path folder;

  @Test
  void everySampleCallThatCheckPrintsIsAnsweredByItsListInItsHops() throws Exception {
    try (Served school = Served.start(folder, Served.school())) {
      Exit check = Served.command(folder, "check", "--json", "-c", "declaration=" + school.file);

      assertThat(check.json().get("lists")).hasSize(12);
      for (var list : check.json().get("lists")) {
        Served.Reply page = school.get(list.get("call").asText() + "&explain=true").expect(200);
        assertThat(page.body().at("/explain/index").asText())
            .isEqualTo(list.get("index").asText(list.get("route").asText()));
        assertThat(page.header("X-Read-Plan").equals("two-hop") ? 2 : 1)
            .isEqualTo(list.get("hops").asInt());
      }
    }
  }

  @Test
  void checkSaysThatATypeWithoutItsAttributeIsNotUsed() throws IOException {
    Path file = new Served(folder, Served.school().replace("typeAttribute: kind", "")).file;

    assertThat(Served.command(folder, "check", "-c", "declaration=" + file).out())
        .contains("The type of courses is not used");
  }

  @Test
  void aFileWithMistakesStopsEveryCommandBeforeItTouchesAnything() throws IOException {
    Files.writeString(
        folder.resolve("wrong.yaml"),
        Served.school().replace("startsOn: date", "startsOn: day").replace("sharded:", "shraded:"));
    Files.writeString(
        folder.resolve("cdk.json"), "{\"context\": {\"declaration\": \"wrong.yaml\"}}");
    long at = Served.school().lines().takeWhile(line -> !line.contains("startsOn:")).count() + 1;

    for (String command : List.of("check", "serve", "audit school", "repair school", "verify")) {
      Exit exit = Served.command(folder, command.split(" "));
      assertThat(exit.code()).isEqualTo(2);
      assertThat(exit.out()).isEmpty();
      assertThat(exit.err().lines())
          .satisfiesExactly(
              line -> assertThat(line).contains("wrong.yaml:%d: Unknown type 'day'".formatted(at)),
              line -> assertThat(line).contains("Did you mean sharded?"),
              line -> assertThat(line).isEqualTo("leanindex: the declaration has 2 mistakes"));
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("wrong.yaml", "cdk.json");
  }

  @Test
  void aDraftIsReadAndAuditedAndNothingWritesToIt() throws Exception {
    try (Served draft = Served.start(folder, "draft: true\n" + Served.school())) {
      draft.put(
          "{'PK': 'COURSE#a', 'SK': 'COURSE', 'kind': 'course', 'level': 'advanced', 'startsOn': '2026-09-01'}");
      List<?> before = draft.items();

      draft.runStreamHandler();

      assertThat(draft.run("audit", "school").code()).isEqualTo(1);
      assertThat(draft.run("repair", "school"))
          .satisfies(
              exit -> assertThat(exit.code() + exit.err()).startsWith("2").contains("draft"));
      draft.get("/courses/a").expect(200);
      draft.patch("/courses/a", "{'title': 'T'}").refuses("draft");
      draft.send("DELETE", "/courses/a", "").refuses("draft");
      assertThat(draft.items()).isEqualTo(before);
    }
  }

  @Test
  void theFingerprintThatBindsACheckpointFollowsTheRulesAndNotTheLimits() throws Exception {
    String changed =
        Served.school().replace("when: { status: waiting }", "when: { status: enrolled }");

    assertThat(fingerprint(changed)).isNotEqualTo(fingerprint(Served.school()));
    assertThat(fingerprint(Served.school().replace("max: 200,", "max: 300,")))
        .isEqualTo(fingerprint(Served.school()));
  }

  private String fingerprint(String yaml) throws IOException {
    return Fingerprints.of(new Served(folder, yaml).catalog.table("school"));
  }

  @Test
  void serveAddsWhatAStoredTableLacksUnlessItIsSomeoneElsesAndDropsNoIndexOfOthers()
      throws Exception {
    Path data = folder.resolve("data");
    String byName = "byName: {key: name}";
    serve(
        data,
        CATS.formatted("cats", "theirs: {key: colour}", "", ""),
        service ->
            service
                .client()
                .updateTable(
                    r -> r.tableName("cats").streamSpecification(s -> s.streamEnabled(false))));

    serve(
        data,
        CATS.formatted("cats", byName, "existing: {streamArn: theirs}", "byName: {}"),
        service -> assertThat(shape(service)).containsExactly("theirs"));
    serve(
        data,
        CATS.formatted("cats", byName, "", "byName: {}"),
        service -> {
          assertThat(shape(service)).containsExactlyInAnyOrder("theirs", "byName", "stream");
          Exit verify =
              Served.command(
                  folder,
                  "verify",
                  "--endpoint",
                  service.endpoint().toString(),
                  "-c",
                  "declaration=" + folder.resolve("served.yaml"));
          assertThat(verify.code() + verify.out())
              .startsWith("0cats: as declared")
              .contains("theirs of cats is not declared. It is left alone");
        });
  }

  @Test
  void skipIndexesNamesTheIndexOfOneTable() throws IOException {
    String one = CATS.formatted("cats", "GSI1: {key: name}", "", "GSI1: {}");
    Catalog catalog =
        new Served(folder, one + one.replace("tables:\n", "").replace("cats", "dogs")).catalog;

    Settings settings = Settings.of(catalog, Map.of("skipIndexes", "dogs/GSI1"));

    assertThat(settings.table(catalog.resource("cats")).deployment().indexes()).hasSize(1);
    assertThat(settings.table(catalog.resource("dogs")).deployment().indexes()).isEmpty();
  }

  private void serve(Path data, String yaml, Consumer<LocalService> check) throws Exception {
    Catalog catalog = DeclarationFile.read(Files.writeString(folder.resolve("served.yaml"), yaml));
    try (LocalService service =
        LocalService.builder(Settings.of(catalog, Map.of()))
            .engine(Engine.builder().data(data))
            .sampleData(true)
            .stream(false)
            .start()) {
      check.accept(service);
    }
  }

  private static List<String> shape(LocalService service) {
    TableDescription table = service.client().describeTable(r -> r.tableName("cats")).table();
    List<String> shape =
        new ArrayList<>(
            table.globalSecondaryIndexes().stream()
                .map(GlobalSecondaryIndexDescription::indexName)
                .toList());
    if (table.streamSpecification() != null && table.streamSpecification().streamEnabled()) {
      shape.add("stream");
    }
    return shape;
  }
}
