package dev.leanindex.cli;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.openapi.internal.OpenApiDocument;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.declaration.internal.CatalogChoice;
import dev.leanindex.operations.internal.connect.LocalLookup;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code leanindex openapi}. */
@Command(
    name = "openapi",
    description = "Prints the OpenAPI document of the declaration. It reaches no table.")
final class OpenApiCommand extends Subcommand {
  @Mixin private final SettingOptions settingOptions = new SettingOptions();

  @Option(names = "--json", description = "Prints it as one JSON object. Default: YAML.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    Path project = settingOptions.project(shell());
    Catalog catalog =
        new LocalLookup(null, project, shell().state()).catalog(settingOptions.choice(shell()));
    Settings settings =
        CatalogChoice.settings(catalog, shell().catalog(), project, settingOptions.overrides());
    OpenApiDocument document =
        catalog.equals(shell().catalog())
            ? OpenApiDocument.ofBuiltIn(settings)
            : OpenApiDocument.of(settings);
    shell().out().print(json ? document.json() + "\n" : document.yaml());
    if (shell().out().checkError()) {
      throw new OperationFailure("the document is incomplete: standard output is closed or full");
    }
    return ExitCode.OK;
  }
}
