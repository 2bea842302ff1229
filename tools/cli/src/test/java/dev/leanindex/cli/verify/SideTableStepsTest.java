package dev.leanindex.cli.verify;

import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideTableStepsTest {
  private static final String TAGGED =
      """
      tables:
        posts:
          extends: posts
          entities: {posts: {fields: {tags: set}, indexes: {byTags: {each: tags}}}}
      """;

  @TempDir Path folder;

  @Test
  void aStackGetsItsSideTableWithTheListLeftOutAndReadsItOnlyAfterARepair() throws IOException {
    Path file = Files.writeString(folder.resolve("blog.yaml"), TAGGED);
    Settings builtIn = Settings.of(Catalog.standard(), Map.of());
    try (Rehearsal rehearsal = new Rehearsal(folder)) {
      for (Resource table : Catalog.standard().tables()) {
        String name = TestEngine.shared().createTable(builtIn.table(table).createTableRequest());
        rehearsal.aws.outputs().put(table.singular() + "TableName", name);
      }
      rehearsal.aws.deployedWith(Map.of());
      String[] options = {"--stack", STACK, "-c", "declaration=" + file};

      List<String> commands = rehearsal.verify(options).get("steps").findValuesAsText("command");

      assertThat(commands).hasSize(4);
      assertThat(commands.get(0)).contains("cdk deploy", "skipIndexes=byTags");
      assertThat(commands.get(1)).contains("repair posts");
      assertThat(commands.get(2)).contains("cdk deploy", "skipIndexes= ");

      Resource posts = DeclarationFile.read(file).table("posts");
      DeployedTable side =
          DeployedTable.of(posts.table(), rehearsal.tableName(posts)).side().orElseThrow();
      TestEngine.shared().client().createTable(side.createTableRequest());
      rehearsal.aws.deployedWith(Map.of("skipIndexes", "byTags"));
      rehearsal
          .aws
          .outputs()
          .put("Declaration", DeclarationFile.read(file).fingerprint().orElseThrow());
      JsonNode halfway = rehearsal.verify(options);

      assertThat(halfway.get("differences").findValuesAsText("kind")).containsExactly("unread");
      assertThat(halfway.get("steps").findValuesAsText("command"))
          .isEqualTo(commands.subList(1, 4));
      rehearsal.aws.deployedWith(Map.of());
      assertThat(rehearsal.verify(options).get("steps")).isEmpty();
    }
  }
}
