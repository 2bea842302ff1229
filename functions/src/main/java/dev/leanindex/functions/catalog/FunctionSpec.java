package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.STABLE;

import java.time.Duration;
import java.util.List;
import org.apiguardian.api.API;

/**
 * One Lambda function.
 *
 * @param resources the tables that it uses
 * @param routes the routes that it serves; none for the stream handler
 */
@API(status = STABLE)
public record FunctionSpec(
    String name, List<Resource> resources, List<Route> routes, Duration timeout) {

  /** The variable that tells the jar which function it is. */
  public static final String NAME_VARIABLE = "LEANINDEX_FUNCTION";

  /** The variable for another DynamoDB endpoint. Blank means AWS. */
  public static final String ENDPOINT_VARIABLE = "LEANINDEX_ENDPOINT";

  /** The class that Lambda calls. */
  public String handler() {
    return "dev.leanindex.functions.Entrypoint";
  }

  public boolean handlesStreams() {
    return routes.isEmpty();
  }
}
