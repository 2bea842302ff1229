package dev.leanindex.console.internal;

import dev.leanindex.local.internal.ServiceExtension;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;

/** Puts the console on a server that already answers the service's API. */
public final class Console implements ServiceExtension {
  static final String FILES = "/-/console/";
  static final String CALLS = FILES + "api/";

  @Override
  public void mount(LoopbackServer server, Connection target, String apiPath) {
    server.mount(Console::isCall, new BrowserGuard(new ConsoleCalls(target, apiPath, true)));
    mountPage(server);
  }

  /** Mounts the page at {@code /}, and its files. Its calls are left to an earlier mount. */
  static void mountPage(LoopbackServer server) {
    server.mount(
        path -> path.equals("/") || (path.startsWith(FILES) && !isCall(path)),
        new BrowserGuard(new StaticFiles()));
  }

  static boolean isCall(String path) {
    return path.startsWith(CALLS);
  }
}
