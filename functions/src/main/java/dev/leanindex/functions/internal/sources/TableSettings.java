package dev.leanindex.functions.internal.sources;

import java.util.List;

/**
 * The names of one table's settings. Those of its shards begin with its singular, if it has one.
 */
public record TableSettings(String table, String singular) {
  public static final String KMS_KEY_ARN = "arn:[a-z-]+:kms:[a-z0-9-]+:[0-9]{12}:key/[a-z0-9-]+";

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
