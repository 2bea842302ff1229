package dev.leanindex.local.internal;

import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;

/**
 * Adds to every local service. It is found by {@link java.util.ServiceLoader}, so that it may
 * depend on this module.
 */
public interface ServiceExtension {
  /**
   * Mounts on a server that already answers the service's API.
   *
   * @param apiPath what precedes the API's routes: nothing, or a slash and the stage
   */
  void mount(LoopbackServer server, Connection target, String apiPath);
}
