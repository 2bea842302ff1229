package dev.leanindex.infra;

import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.functions.catalog.Route;
import dev.leanindex.indexes.schema.Index;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.sqs.Queue;

/** The calls that a function makes, action by action. */
final class Permissions {
  private final Map<String, Set<String>> arnsByAction = new TreeMap<>();

  private Permissions() {}

  static List<PolicyStatement> of(FunctionSpec function, List<StackTable> tables, Queue failures) {
    Permissions permissions = new Permissions();
    for (StackTable table : tables) {
      function.routes().forEach(route -> permissions.serve(route, table));
      if (function.handlesStreams()) {
        permissions.keepKeys(table, failures);
      }
    }
    return permissions.arnsByAction.entrySet().stream()
        .map(
            allowed ->
                PolicyStatement.Builder.create()
                    .actions(List.of(allowed.getKey()))
                    .resources(List.copyOf(allowed.getValue()))
                    .build())
        .toList();
  }

  private void serve(Route route, StackTable table) {
    Map<String, List<Index>> selectors = route.resource().table().selectors();
    switch (route.operation()) {
      case GET -> allow(table.arn(), "GetItem");
      case LIST, FIRST, BATCH -> {
        route
            .resource()
            .collection()
            .ifPresentOrElse(
                collection -> query(table, List.of(collection.list())),
                () -> selectors.values().forEach(indexes -> query(table, indexes)));
        allow(table.arn(), "BatchGetItem");
      }
      case CREATE -> allow(table.arn(), "GetItem", "PutItem");
      case PATCH, ACTION -> allow(table.arn(), "GetItem", "UpdateItem");
      case DELETE -> allow(table.arn(), "GetItem", "DeleteItem");
      case CLAIM -> {
        String selector = route.resource().claim().orElseThrow().selector();
        query(table, selectors.getOrDefault(selector, List.of()));
        allow(table.arn(), "GetItem", "UpdateItem");
      }
    }
  }

  /** Lambda reads the stream and reports failures under the function's role. */
  private void keepKeys(StackTable table, Queue failures) {
    allow(table.arn(), "UpdateItem");
    allow(table.streamArn(), "DescribeStream", "GetRecords", "GetShardIterator");
    allow("*", "ListStreams");
    add("sqs:SendMessage", failures.getQueueArn());
  }

  private void query(StackTable table, Collection<Index> indexes) {
    indexes.stream()
        .filter(table.deployed()::has)
        .forEach(index -> allow(table.arnOf(index), "Query"));
  }

  private void allow(String arn, String... dynamoDbActions) {
    for (String action : dynamoDbActions) {
      add("dynamodb:" + action, arn);
    }
  }

  private void add(String action, String arn) {
    arnsByAction.computeIfAbsent(action, first -> new LinkedHashSet<>()).add(arn);
  }
}
