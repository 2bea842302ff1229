package dev.leanindex.indexes.internal.sweep;

import static dev.leanindex.indexes.schema.DerivedKey.bucket;
import static dev.leanindex.indexes.schema.DerivedKey.copy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.TestEngine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A fresh table with a composite key, written as another service would write it. */
record Chores(Deployment deployed) {
  static final DynamoDbClient CLIENT = TestEngine.shared().client();

  private static final Field STATE = Field.choice("state", "todo", "done");
  private static final Field DUE = Field.number("due").required();
  private static final Field OWNER = Field.keyText("owner");
  private static final Field ROOM = Field.keyText("room");
  private static final Rule TODO = Rule.isNoneOf(STATE, "done");
  private static final Table TABLE =
      Table.keyedBy("chores", Field.keyText("house"), Field.number("number"))
          .fields(STATE, DUE, OWNER, ROOM, Field.text("notes"))
          .indexes(
              Index.on("todo", bucket("todoBucket", "TODO"), DUE).when(TODO).selectedBy("todo"),
              Index.on("todo-by-owner", copy("todoOwner", OWNER), DUE).when(TODO),
              Index.on("by-room", ROOM, DUE))
          .build();

  static Chores create(String... leftOut) {
    Deployment declared =
        new Deployment(TABLE.physical(), "chores", Shards.ONE, Set.of(leftOut), Set.of());
    String name = TestEngine.shared().createTable(declared.createTableRequest());
    return new Chores(
        new Deployment(TABLE.physical(), name, Shards.ONE, declared.leftOut(), Set.of()));
  }

  static Map<String, AttributeValue> key(int number) {
    return Map.of("house", fromS("h" + number), "number", fromN(Integer.toString(number)));
  }

  /** Stores a chore that is due, with text attributes given as name, value, name, value. */
  void put(int number, String... texts) {
    Map<String, AttributeValue> attributes = new HashMap<>(Map.of("due", fromN("7")));
    for (int i = 0; i < texts.length; i += 2) {
      attributes.put(texts[i], fromS(texts[i + 1]));
    }
    putExactly(number, attributes);
  }

  void putExactly(int number, Map<String, AttributeValue> attributes) {
    Map<String, AttributeValue> item = new HashMap<>(attributes);
    item.putAll(key(number));
    CLIENT.putItem(r -> r.tableName(deployed.name()).item(item));
  }

  void delete(int number) {
    CLIENT.deleteItem(r -> r.tableName(deployed.name()).key(key(number)));
  }

  Map<String, AttributeValue> get(int number) {
    return CLIENT.getItem(r -> r.tableName(deployed.name()).key(key(number))).item();
  }

  List<Map<String, AttributeValue>> rows(String index) {
    return CLIENT.scan(r -> r.tableName(deployed.name()).indexName(index)).items();
  }
}
