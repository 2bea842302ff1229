package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.LocalLookup;
import dev.leanindex.operations.connect.StackLookup;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.declaration.CatalogChoice;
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

  private @Nullable Catalog catalog;

  /** The settings given with {@code -c}. */
  Map<String, String> overrides() {
    return settings.overrides();
  }

  /** The tables to work on: those that were declared, or else those of the running serve. */
  Catalog catalog(Shell shell) throws IOException {
    if (catalog == null) {
      CatalogChoice choice = settings.choice(shell);
      if (stack.chosen().isPresent() && choice.declared().isPresent()) {
        throw new OperationFailure(
            "--stack works on the built-in tables only; leave the declaration out with -c declaration=");
      }
      catalog = stack.chosen().isPresent() ? choice.builtIn() : local(shell).catalog(choice);
    }
    return catalog;
  }

  /** Connects and reads no declaration, for the command that drafts one. */
  Target openUndeclared(Shell shell) throws IOException {
    catalog = shell.catalog();
    return open(shell);
  }

  private LocalLookup local(Shell shell) {
    return new LocalLookup(endpoint, shell.project(), shell.state());
  }

  Target open(Shell shell) throws IOException {
    Optional<StackLookup> deployed = stack.chosen();
    if (deployed.isEmpty()) {
      return local(shell).open(catalog(shell), shell.catalog(), overrides());
    }
    if (endpoint != null) {
      throw new OperationFailure("give --endpoint or --stack, not both");
    }
    return deployed.get().open(catalog(shell), overrides());
  }
}
