package dev.leanindex.cli.connect;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/**
 * The DynamoDB that a command works on, and the settings that its tables were made with.
 *
 * @param name what to call it in a message
 * @param settings these name each table as DynamoDB does, also one that a stack named itself
 * @param stack empty for a local DynamoDB
 */
public record Target(String name, DynamoDbClient client, Settings settings, Optional<Stack> stack)
    implements AutoCloseable {

  /** A local DynamoDB. */
  public Target(String name, DynamoDbClient client, Settings settings) {
    this(name, client, settings, Optional.empty());
  }

  /** Whether the table is part of a stack, so that only a deploy may change its indexes. */
  public boolean owns(Resource resource) {
    return stack
        .filter(deployed -> deployed.settings().existingTable(resource).isEmpty())
        .filter(deployed -> deployed.tableName(resource).equals(settings.table(resource).name()))
        .isPresent();
  }

  /** The table as DynamoDB has it now, if it exists. */
  public Optional<TableDescription> describe(DeployedTable table) {
    try {
      return Optional.of(client.describeTable(r -> r.tableName(table.name())).table());
    } catch (ResourceNotFoundException e) {
      return Optional.empty();
    } catch (DynamoDbException e) {
      if (e.awsErrorDetails().errorCode() != null) {
        throw e;
      }
      throw new CommandFailure(
          "%s does not answer as DynamoDB does (HTTP %d); use the address that serve prints after DynamoDB"
              .formatted(name, e.statusCode()),
          e);
    }
  }

  /** The table, which must exist with the declared key. */
  public TableDescription require(DeployedTable table) {
    TableDescription live =
        describe(table)
            .orElseThrow(
                () -> new CommandFailure("there is no table " + table.name() + " at " + name));
    Keys has = Keys.of(live);
    Keys declared = Keys.of(table.createTableRequest());
    if (!has.equals(declared)) {
      throw new CommandFailure(
          "table %s is keyed by %s, but %s is declared with %s"
              .formatted(table.name(), has, table.table(), declared));
    }
    return live;
  }

  @Override
  public void close() {
    client.close();
  }
}
