package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.LocalLookup;
import dev.leanindex.operations.connect.StackLookup;
import dev.leanindex.operations.connect.Target;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A mixin for the commands that work on tables: {@code --endpoint}, {@code --stack} and {@code -c}.
 */
final class TargetOptions {
  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      converter = EndpointConverter.class,
      description = "A local DynamoDB. Default: that of the running serve.")
  private @Nullable URI endpoint;

  @Mixin private final StackOptions stack = new StackOptions();

  @Mixin private final SettingOptions settings = new SettingOptions();

  /** The settings given with {@code -c}. */
  Map<String, String> overrides() {
    return settings.overrides();
  }

  Target open(Shell shell) throws IOException {
    Optional<StackLookup> deployed = stack.chosen();
    if (deployed.isEmpty()) {
      return new LocalLookup(endpoint, shell.project(), shell.state())
          .open(shell.catalog(), overrides());
    }
    if (endpoint != null) {
      throw new OperationFailure("give --endpoint or --stack, not both");
    }
    return deployed.get().open(shell.catalog(), overrides());
  }
}
