package dev.leanindex.cli.console;

import dev.leanindex.cli.connect.Target;
import dev.leanindex.cli.web.LoopbackServer;

/** Puts the console on a server that already answers the service's API. */
public final class Console {
  static final String FILES = "/-/console/";
  static final String CALLS = FILES + "api/";

  private Console() {}

  /**
   * Mounts the page at {@code /}.
   *
   * @param apiPath what precedes the API's routes: nothing, or a slash and the stage
   * @param writable whether repairs are allowed. The API's routes are the caller's to restrict.
   */
  public static void mount(LoopbackServer server, Target target, String apiPath, boolean writable) {
    server.mount(
        path -> path.equals("/") || path.startsWith(FILES), new BrowserGuard(new StaticFiles()));
    server.mount(
        path -> path.startsWith(CALLS),
        new BrowserGuard(new ConsoleCalls(target, apiPath, writable)));
  }
}
