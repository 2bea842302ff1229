package dev.leanindex.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardCountsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                     | {'postShards':'4','stage':'dev'}       |
          {'stages':{'prod':{'ticketShards':4}}} | {'stages':{'prod':{'ticketShards':4}}} |
          {'stages':{'prod':{'ticketShards':4}}} | {'ticketShards':'4'}                   |
          {}                                     | {'stages':{'dev':{'ticketShards':4}}}  |
          {}                                     | {'ticketShards':'4'}                   | context.stages.prod, put "ticketShards": 4
          {}                                     | {'stages':{'prod':{'ticketShards':4}}} | context.stages.prod, put "ticketShards": 4
          {'stages':{'dev':{'ticketShards':4}}}  | {'ticketShards':'4'}                   | context.stages.prod, put "ticketShards": 4
          {'ticketShards':4}                     | {'ticketShards':'2'}                   | context, put "ticketShards": 2
          {'ticketShards':4}                     | {'ticketShards':''}                    | context, change it
          {'ticketShards':4} | {'ticketShards':4,'ticketWriteShards':'1'} | context.stages.prod, put "ticketWriteShards": 1
          """)
  void theCountsOfATableAndStageAreThoseOfCdkJson(String file, String handed, String advice)
      throws IOException {
    Path cdkJson = folder.resolve("cdk.json");
    Files.writeString(cdkJson, "{\"context\":" + file.replace('\'', '"') + "}");
    Map<String, Object> context =
        new ObjectMapper().readValue(handed.replace('\'', '"'), new TypeReference<>() {});
    Catalog catalog = Catalog.standard();
    List<String> keys = Settings.of(catalog, Map.of()).namesOf(catalog.table("tickets")).shards();

    Throwable refusal =
        catchThrowable(
            () -> ShardCounts.requireFromFile(keys, "prod", context, folder.resolve("infra")));

    if (advice == null) {
      assertThat(refusal).isNull();
    } else {
      assertThat(refusal)
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(cdkJson + " under " + advice);
    }
  }
}
