package dev.leanindex.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.leanindex.console.internal.ConsoleServer;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code leanindex console}. */
@Command(name = "console", description = "Serves the web console for tables here or on AWS.")
final class ConsoleCommand extends Subcommand {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The console's port; 0 takes a free one. Default: 3001.")
  private int port = 3001;

  @Option(names = "--allow-writes", description = "Lets the console change items on AWS.")
  private boolean allowWrites;

  @Option(names = "--read-only", description = "Refuses every write. The default on AWS.")
  private boolean readOnly;

  @Option(names = "--json", description = "Prints the address as one JSON object.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    if (allowWrites && readOnly) {
      throw wrongUsage("give --allow-writes or --read-only, not both");
    }
    checkPort(port);
    try (Connection target = targetOptions.open(shell())) {
      boolean writable = allowWrites || (!readOnly && target.aws().isEmpty());
      if (writable) {
        TargetOptions.announced(target, shell(), target.settings().catalog().tables());
      }
      serve(target, writable);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return ExitCode.OK;
  }

  private void serve(Connection target, boolean writable) throws InterruptedException {
    try (LoopbackServer server =
        ConsoleServer.start(
            port,
            target,
            writing -> reopen(target, writing && writable),
            writable,
            shell().clock(),
            shell().err())) {
      print(banner(server.origin() + "/", target, writable));
      new CountDownLatch(1).await();
    }
  }

  /** A stack may have been deployed with another declaration since, and then takes no write. */
  private Connection reopen(Connection first, boolean writing) throws IOException {
    Connection now = targetOptions.reopen(shell(), first);
    return writing ? TargetOptions.announced(now, shell(), List.of()) : now;
  }

  private String banner(String url, Connection target, boolean writable) {
    if (json) {
      return JsonNodeFactory.instance
          .objectNode()
          .put("url", url)
          .put("target", target.name())
          .put("writable", writable)
          .toString();
    }
    return "The console for %s is at %s%s. Ctrl-C stops it."
        .formatted(target.name(), url, writable ? " and can change items" : " and is read-only");
  }
}
