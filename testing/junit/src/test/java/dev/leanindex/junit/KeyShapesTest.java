package dev.leanindex.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class KeyShapesTest {
  @RegisterExtension
  static final LeanindexExtension LEANINDEX =
      LeanindexExtension.of(Path.of("src/test/resources/scores.yaml"));

  @Test
  void theStreamFillsASparseLocalIndexAndAMultiAttributeOneNeedsNoKeeper() {
    put("a", "10", true);
    put("b", "-1.5", true);
    put("c", "2", false);
    assertThat(ids("byRound")).containsExactly("b", "c", "a");

    LEANINDEX.drainStreams();
    assertThat(ids("ranked")).containsExactly("b", "a");
  }

  private static void put(String id, String points, boolean valid) {
    Map<String, AttributeValue> item =
        Map.of(
            "game", fromS("go"),
            "id", fromS(id),
            "cup", fromS("spring"),
            "round", fromN("1"),
            "points", fromN(points),
            "valid", fromBool(valid));
    LEANINDEX.client().putItem(r -> r.tableName(LEANINDEX.tableName("scores")).item(item));
  }

  private static List<String> ids(String index) {
    String table = LEANINDEX.tableName("scores");
    return LEANINDEX.client().scan(r -> r.tableName(table).indexName(index)).items().stream()
        .map(row -> row.get("id").s())
        .toList();
  }
}
