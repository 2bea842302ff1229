package dev.leanindex.cli.connect;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.functions.catalog.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A mixin for the commands that work on tables: {@code --endpoint}, {@code --stack} and {@code -c}.
 */
public final class TargetOptions {
  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      converter = EndpointConverter.class,
      description = "A local DynamoDB. Default: that of the running serve.")
  private @Nullable URI endpoint;

  @Mixin private final StackOptions stack = new StackOptions();

  @Mixin private final SettingOptions settings = new SettingOptions();

  /** The settings given with {@code -c}. */
  public Map<String, String> overrides() {
    return settings.overrides();
  }

  /**
   * Connects. The settings are those of the stack, or of the serve that uses this DynamoDB, or else
   * cdk.json's.
   */
  public Target open(Shell shell) throws IOException {
    if (stack.isChosen()) {
      if (endpoint != null) {
        throw new CommandFailure("give --endpoint or --stack, not both");
      }
      return stack.open(shell.catalog(), overrides());
    }
    List<ServeNote> running = ServeNote.running(shell.state());
    URI url = endpoint != null ? endpoint : theOnly(running).endpoint();
    ServeNote note = running.stream().filter(serve -> serve.uses(url)).findFirst().orElse(null);
    Map<String, Object> context =
        note != null ? settings.over(note.context()) : settings.overCdkJson(shell.project());
    Settings parsed = Settings.fromContext(shell.catalog(), context);
    if (note != null) {
      Settings served = Settings.fromContext(shell.catalog(), note.context());
      ShardGuard.check(parsed, served, "serve", "start serve with that setting first");
    }
    return new Target(url.toString(), LocalClients.dynamoDb(url), parsed);
  }

  private static ServeNote theOnly(List<ServeNote> running) {
    if (running.isEmpty()) {
      throw new CommandFailure(
          "no serve is running; start one with ./leanindex serve, or name a target with --endpoint or --stack");
    }
    if (running.size() > 1) {
      throw new CommandFailure(
          "more than one serve is running; choose "
              + running.stream()
                  .map(serve -> "--endpoint " + serve.endpoint())
                  .sorted()
                  .collect(Collectors.joining(" or ")));
    }
    return running.get(0);
  }
}
