package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.apiguardian.api.API.Status.STABLE;

import java.time.Duration;
import java.util.List;
import org.apiguardian.api.API;

/**
 * One Lambda function.
 *
 * @param resources the entities and collections that it serves; for the stream handler, {@link
 *     Catalog#tables}
 * @param routes the routes that it serves; none for the stream handler
 */
@API(status = STABLE)
public record FunctionSpec(
    String name, List<Resource> resources, List<Route> routes, Duration timeout) {

  /** The variable that tells the jar which function it is. */
  public static final String NAME_VARIABLE = "LEANINDEX_FUNCTION";

  /** The variable for another DynamoDB endpoint. Blank means AWS. */
  public static final String ENDPOINT_VARIABLE = "LEANINDEX_ENDPOINT";

  /** The variable that names a JSON file or a class. Without it, posts and tickets run. */
  @API(status = INTERNAL)
  public static final String DECLARATION_VARIABLE = "LEANINDEX_DECLARATION";

  static final String AUDITOR = "SweepAuditor";
  static final String REPAIRER = "SweepRepairer";

  /** The class that Lambda calls. */
  public String handler() {
    return "dev.leanindex.functions.Entrypoint";
  }

  public boolean handlesStreams() {
    return routes.isEmpty() && !sweeps();
  }

  /** Whether it is a worker of the state machine that audits and repairs. */
  @API(status = INTERNAL)
  public boolean sweeps() {
    return name.equals(AUDITOR) || repairs();
  }

  @API(status = INTERNAL)
  public boolean repairs() {
    return name.equals(REPAIRER);
  }
}
