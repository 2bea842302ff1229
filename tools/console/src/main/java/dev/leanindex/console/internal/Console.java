package dev.leanindex.console.internal;

import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.local.internal.ServiceExtension;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;

/** Puts the console on a server that already answers the service's API. */
public final class Console implements ServiceExtension {
  static final String FILES = "/-/console/";
  static final String CALLS = FILES + "api/";

  @Override
  public void mount(LoopbackServer server, Connection target, String apiPath) {
    mount(server, new ConsoleCalls(target, apiPath, true));
  }

  /** Mounts the page at {@code /}, with what answers its own calls. */
  static void mount(LoopbackServer server, HttpHandler calls) {
    server.mount(
        path -> path.equals("/") || path.startsWith(FILES), new BrowserGuard(new StaticFiles()));
    server.mount(path -> path.startsWith(CALLS), new BrowserGuard(calls));
  }
}
