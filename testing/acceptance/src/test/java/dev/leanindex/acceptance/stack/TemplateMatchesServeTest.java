package dev.leanindex.acceptance.stack;

import static net.javacrumbs.jsonunit.assertj.JsonAssertions.assertThatJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.acceptance.client.Api;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.infra.fixture.Variant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.javacrumbs.jsonunit.core.Option;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** Holds the template against a running service, as DynamoDB and HTTP show it from outside. */
@Tag("slow")
class TemplateMatchesServeTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");

  @ParameterizedTest
  @EnumSource(names = "EXISTING_TABLES", mode = EnumSource.Mode.EXCLUDE)
  void tablesIndexesAndRoutesAreTheSame(Variant variant) throws Exception {
    var log = new ByteArrayOutputStream();
    try (LocalService service =
        LocalService.builder(variant.settings()).stream(false)
            .log(new PrintStream(log, true, StandardCharsets.UTF_8))
            .start()) {
      compareTables(variant.template(), service);
      log.reset();
      callEveryPathWithEveryMethod(service);
      assertThat(served(variant.template(), log.toString(StandardCharsets.UTF_8)))
          .containsExactlyInAnyOrderElementsOf(
              variant.template().routes().stream()
                  .map(route -> route + " " + route.target().replaceAll(".*:function:", ""))
                  .toList());
    }
  }

  private static void compareTables(Template template, LocalService service) {
    assertThat(template.all("DynamoDB::Table"))
        .hasSameSizeAs(service.client().listTables().tableNames());
    for (PhysicalTable table : service.settings().catalog().tables()) {
      TableDescription live =
          service
              .client()
              .describeTable(r -> r.tableName(service.settings().deployment(table).name()))
              .table();
      ObjectNode declared =
          template
              .part(
                  template
                      .outputs()
                      .get(ServicePlan.tableId(service.settings().catalog(), table) + "TableName"))
              .properties()
              .deepCopy();
      // The local engine throttles nothing.
      declared
          .path("GlobalSecondaryIndexes")
          .forEach(index -> ((ObjectNode) index).remove("OnDemandThroughput"));

      assertThatJson(
              declared.retain(
                  "KeySchema",
                  "AttributeDefinitions",
                  "GlobalSecondaryIndexes",
                  "StreamSpecification"))
          .when(Option.IGNORING_ARRAY_ORDER)
          .isEqualTo(JSON.valueToTree(shape(live)));
    }
  }

  private static Map<String, Object> shape(TableDescription table) {
    return Map.of(
        "KeySchema", plain(table.keySchema()),
        "AttributeDefinitions", plain(table.attributeDefinitions()),
        "StreamSpecification",
            Map.of("StreamViewType", table.streamSpecification().streamViewTypeAsString()),
        "GlobalSecondaryIndexes",
            table.globalSecondaryIndexes().stream()
                .map(
                    index ->
                        Map.of(
                            "IndexName", index.indexName(),
                            "KeySchema", plain(index.keySchema()),
                            "Projection", plain(index.projection())))
                .toList());
  }

  /** An SDK value under the API's member names, which CloudFormation uses too. */
  private static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(TemplateMatchesServeTest::plain).toList();
    }
    if (!(value instanceof SdkPojo pojo)) {
      return value;
    }
    Map<String, Object> members = new HashMap<>();
    for (SdkField<?> field : pojo.sdkFields()) {
      Object member = field.getValueOrDefault(pojo);
      if (member != null && !(member instanceof SdkAutoConstructList)) {
        members.put(field.memberName(), plain(member));
      }
    }
    return members;
  }

  private static void callEveryPathWithEveryMethod(LocalService service) {
    Api api = new Api(Target.exclusive(service));
    ServicePlan.routes(service.settings().catalog()).stream()
        .map(route -> route.path().replaceAll("\\{\\w+}", "1"))
        .distinct()
        .forEach(path -> METHODS.forEach(method -> api.statusOfUnrouted(method, path)));
  }

  /** The routes that reached a handler, by the log, each with the alias that should serve it. */
  private static Set<String> served(Template template, String log) throws IOException {
    Set<String> served = new HashSet<>();
    for (JsonNode line : JSON.readerFor(JsonNode.class).<JsonNode>readValues(log).readAll()) {
      String function = template.function(line.get("function").asText()).id();
      served.add(line.get("route").asText() + " " + function + ":live");
    }
    return served;
  }
}
