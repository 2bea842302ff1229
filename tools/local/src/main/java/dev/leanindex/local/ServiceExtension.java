package dev.leanindex.local;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.cli.web.LoopbackServer;
import dev.leanindex.operations.connect.Target;
import org.apiguardian.api.API;

/**
 * Adds to every local service. It is found by {@link java.util.ServiceLoader}, so that it may
 * depend on this module.
 */
@API(status = INTERNAL)
public interface ServiceExtension {
  /**
   * Mounts on a server that already answers the service's API.
   *
   * @param apiPath what precedes the API's routes: nothing, or a slash and the stage
   */
  void mount(LoopbackServer server, Target target, String apiPath);
}
