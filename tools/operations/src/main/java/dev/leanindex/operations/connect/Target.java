package dev.leanindex.operations.connect;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.WriteRegion;
import dev.leanindex.operations.Failures;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apiguardian.api.API;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** The DynamoDB that an operation works on, and the settings that its tables were made with. */
@API(status = STABLE)
public final class Target implements AutoCloseable {
  @API(status = INTERNAL)
  public static final int AWS_READ_UNITS = 1_000;

  @API(status = INTERNAL)
  public static final int AWS_WRITE_UNITS = 500;

  private final String name;
  private final DynamoDbClient client;
  private final Settings settings;
  private final Optional<AwsAccess> aws;
  private final Optional<Stack> stack;

  @API(status = INTERNAL)
  public Target(
      String name,
      DynamoDbClient client,
      Settings settings,
      Optional<AwsAccess> aws,
      Optional<Stack> stack) {
    this.name = name;
    this.client = client;
    this.settings = settings;
    this.aws = aws;
    this.stack = stack;
  }

  /** Whatever DynamoDB the client reaches. Closing the target closes the client. */
  public static Target of(String name, DynamoDbClient client, Settings settings) {
    return new Target(name, client, settings, Optional.empty(), Optional.empty());
  }

  /** A local DynamoDB. Its calls are signed with dummy keys. */
  public static Target local(URI endpoint, Settings settings) {
    return of(endpoint.toString(), LocalClients.dynamoDb(endpoint), settings);
  }

  /** A deployed stack with its own settings, in the region and account that the SDK finds. */
  public static Target ofStack(String name, Catalog catalog) throws IOException {
    return new AwsLookup(null, null).openStack(name, catalog, Map.of());
  }

  /** The tables by their declared names, in the region and account that the SDK finds. */
  public static Target onAws(Settings settings) {
    return new AwsLookup(null, null).openTables(settings);
  }

  /** What to call it in a message. */
  public String name() {
    return name;
  }

  public DynamoDbClient client() {
    return client;
  }

  /** These name each table as DynamoDB does, also one that a stack named itself. */
  public Settings settings() {
    return settings;
  }

  /** Present for a stack too. */
  @API(status = INTERNAL)
  public Optional<AwsAccess> aws() {
    return aws;
  }

  /** On AWS a job shares its table with others, so a limit that was left open gets a default. */
  @API(status = INTERNAL)
  public JobOptions limit(JobOptions options) {
    return aws.isEmpty()
        ? options
        : options
            .withReadUnitsPerSecond(options.readLimitOr(AWS_READ_UNITS))
            .withWriteUnitsPerSecond(options.writeLimitOr(AWS_WRITE_UNITS));
  }

  /** Refuses if this is a stack that was deployed with another declaration. */
  @API(status = INTERNAL)
  public void requireDeployedDeclaration() {
    stack.ifPresent(Stack::requireDeployedDeclaration);
  }

  /** Says where the resource's table is. On AWS, its ARN has the account. */
  @API(status = INTERNAL)
  public String whereabouts(Resource resource) {
    DeployedTable table = settings.table(resource);
    if (aws.isEmpty()) {
      return "table %s in the local DynamoDB at %s".formatted(table.name(), name);
    }
    String account = require(table).tableArn().split(":", -1)[4];
    return "table %s in account %s, region %s".formatted(table.name(), account, aws.get().region());
  }

  @API(status = INTERNAL)
  public Optional<Stack> stack() {
    return stack;
  }

  /** The table as DynamoDB has it now, if it exists. */
  @API(status = INTERNAL)
  public Optional<TableDescription> describe(DeployedTable table) {
    return describe(table.name());
  }

  @API(status = INTERNAL)
  public Optional<TableDescription> describe(String table) {
    try {
      return Optional.of(client.describeTable(r -> r.tableName(table)).table());
    } catch (ResourceNotFoundException e) {
      return Optional.empty();
    } catch (SdkException e) {
      if (e instanceof DynamoDbException answer && answer.awsErrorDetails().errorCode() == null) {
        throw new OperationFailure(
            "%s does not answer as DynamoDB does (HTTP %d); use the address that serve prints after DynamoDB"
                .formatted(name, answer.statusCode()),
            e);
      }
      throw new OperationFailure(Failures.describe(e), e);
    }
  }

  /** The table, which must exist with the declared key. */
  @API(status = INTERNAL)
  public TableDescription require(DeployedTable table) {
    TableDescription live =
        describe(table)
            .orElseThrow(
                () -> new OperationFailure("there is no table " + table.name() + " at " + name));
    KeySchema has = KeySchema.of(live);
    KeySchema declared = KeySchema.of(table.createTableRequest());
    if (!has.equals(declared)) {
      throw new OperationFailure(
          "table %s is keyed by %s, but %s is declared with %s"
              .formatted(table.name(), has, table.table().physical(), declared));
    }
    return live;
  }

  /** The same for a command that is about to write, which a global table may not allow here. */
  @API(status = INTERNAL)
  public TableDescription requireWritable(DeployedTable table) {
    TableDescription live = require(table);
    WriteRegion.Hold hold = holdOn(table, live).orElse(null);
    if (hold != null) {
      throw new OperationFailure("nothing was written: " + hold.getMessage(), hold);
    }
    return live;
  }

  /** What keeps the table that is so described from being written here, if anything does. */
  @API(status = INTERNAL)
  public Optional<WriteRegion.Hold> holdOn(DeployedTable table, TableDescription live) {
    try {
      Calls calls = new Calls(client, Budget.of(Duration.ofMinutes(1)));
      return WriteRegion.judge(table.table().physical(), live, calls);
    } catch (Refusal | SdkException e) {
      throw new OperationFailure(
          "cannot tell whether %s is a global table: %s"
              .formatted(table.name(), Failures.describe(e)),
          e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
