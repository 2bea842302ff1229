package dev.leanindex.operations.connect;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.internal.connect.AwsLookup;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The DynamoDB that a job works on, and the settings that its tables were made with. */
public final class Target implements AutoCloseable {
  private final Connection connection;

  @API(status = INTERNAL)
  public Target(Connection connection) {
    this.connection = connection;
  }

  /** Whatever DynamoDB the client reaches. Closing the target closes the client. */
  public static Target of(String name, DynamoDbClient client, Settings settings) {
    return new Target(Connection.of(name, client, settings));
  }

  /** A local DynamoDB. Its calls are signed with dummy keys. */
  public static Target local(URI endpoint, Settings settings) {
    return new Target(Connection.local(endpoint, settings));
  }

  /** A deployed stack with its own settings, in the region and account that the SDK finds. */
  public static Target ofStack(String name, Catalog catalog) throws IOException {
    return new Target(new AwsLookup(null, null).openStack(name, catalog, Map.of()));
  }

  /** The tables by their declared names, in the region and account that the SDK finds. */
  public static Target onAws(Settings settings) {
    return new Target(new AwsLookup(null, null).openTables(settings));
  }

  /** What to call it in a message. */
  public String name() {
    return connection.name();
  }

  public DynamoDbClient client() {
    return connection.client();
  }

  /** These name each table as DynamoDB does, also one that a stack named itself. */
  public Settings settings() {
    return connection.settings();
  }

  @API(status = INTERNAL)
  public Connection connection() {
    return connection;
  }

  @Override
  public void close() {
    connection.close();
  }
}
