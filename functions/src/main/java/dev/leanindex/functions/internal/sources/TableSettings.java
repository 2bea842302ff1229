package dev.leanindex.functions.internal.sources;

import java.util.List;

/**
 * The names of one table's settings. Those of its shards begin with its singular, if it has one.
 */
public record TableSettings(String table, String singular) {

  public String name() {
    return table + "Table";
  }

  public String streamArn() {
    return table + "StreamArn";
  }

  public String kmsKeyArn() {
    return table + "KmsKeyArn";
  }

  public String readShards() {
    return singular + "Shards";
  }

  public String writeShards() {
    return singular + "WriteShards";
  }

  public List<String> shards() {
    return List.of(readShards(), writeShards());
  }
}
