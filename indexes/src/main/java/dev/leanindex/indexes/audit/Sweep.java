package dev.leanindex.indexes.audit;

import dev.leanindex.indexes.internal.sweep.TableSweep;
import dev.leanindex.indexes.report.Tally;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * One audit or repair of a whole table: of every entity and every declared index, and of its side
 * table. To go on after a failure or a kill, use SweepJob of leanindex-operations.
 */
public final class Sweep {

  private final TableSweep sweep;

  private Sweep(TableSweep sweep) {
    this.sweep = sweep;
  }

  /** A sweep that writes nothing. */
  public static Builder audit(DynamoDbClient client, Deployment table) {
    return new Builder(TableSweep.audit(client, table));
  }

  /** The same, of the entity's whole table. */
  public static Builder audit(DynamoDbClient client, DeployedTable entity) {
    return audit(client, entity.deployment());
  }

  /** A sweep that also makes the derived keys right. It is safe beside any other writer. */
  public static Builder repair(DynamoDbClient client, Deployment table) {
    return new Builder(TableSweep.repair(client, table));
  }

  /** The same, of the entity's whole table. */
  public static Builder repair(DynamoDbClient client, DeployedTable entity) {
    return repair(client, entity.deployment());
  }

  /** Runs to the end of the table. */
  public Tally run() {
    return sweep.run();
  }

  /** The counts so far. Any thread may ask. */
  public Tally tally() {
    return sweep.tally();
  }

  /** The limits of a sweep. By default it has none. */
  public static final class Builder {
    private final TableSweep.Builder options;

    private Builder(TableSweep.Builder options) {
      this.options = options;
    }

    public Builder readUnitsPerSecond(double limit) {
      options.readUnitsPerSecond(limit);
      return this;
    }

    public Builder writeUnitsPerSecond(double limit) {
      options.writeUnitsPerSecond(limit);
      return this;
    }

    public Sweep build() {
      return new Sweep(options.build());
    }
  }
}
