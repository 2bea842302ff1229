package dev.leanindex.cli;

import static dev.leanindex.internal.text.Jackson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.internal.text.Jackson;
import dev.leanindex.local.internal.lambda.LocalFunction;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex invoke}. */
@Command(
    name = "invoke",
    description = "Sends one event through one real handler, and prints its answer.")
final class InvokeCommand extends Subcommand {
  private static final String STANDARD_INPUT = "-";

  @Parameters(
      paramLabel = "FUNCTION",
      description = "Such as PostReader, TicketWriter or SparseKeyKeeper.")
  private String functionName = "";

  @Option(
      names = {"-e", "--event"},
      required = true,
      paramLabel = "FILE",
      description = "The event in JSON; - reads standard input.")
  private String eventFile = STANDARD_INPUT;

  @Option(
      names = "--json",
      description = "Prints the answer on one line, as the function wrote it.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException, LocalFunction.InvocationFailure {
    FunctionSpec spec = ServicePlan.function(targetOptions.catalog(shell()), functionName);
    byte[] event = JSON.writeValueAsBytes(readEvent());
    try (Connection target = open(spec)) {
      byte[] answer =
          LocalFunction.of(spec, target.settings(), target.client(), shell().clock(), shell().err())
              .invoke(event);
      print(json ? new String(answer, UTF_8) : JSON.readTree(answer).toPrettyString());
    }
    return ExitCode.OK;
  }

  private Connection open(FunctionSpec spec) throws IOException {
    Connection target = targetOptions.open(shell());
    boolean writes =
        spec.handlesStreams()
            || spec.repairs()
            || spec.routes().stream().anyMatch(one -> !one.operation().isRead());
    if (!writes) {
      return target;
    }
    Catalog catalog = target.settings().catalog();
    List<PhysicalTable> tables =
        spec.tables().stream().map(own -> catalog.table(own.name())).toList();
    return TargetOptions.announced(target, shell(), tables);
  }

  private JsonNode readEvent() throws IOException {
    boolean piped = eventFile.equals(STANDARD_INPUT);
    String name = piped ? "standard input" : eventFile;
    if (!piped && Files.isDirectory(Path.of(eventFile))) {
      throw new OperationFailure(name + " is a folder, not an event");
    }
    try (InputStream in = piped ? shell().in() : Files.newInputStream(Path.of(eventFile))) {
      byte[] content = in.readNBytes(LocalFunction.MAX_PAYLOAD_BYTES + 1);
      if (content.length > LocalFunction.MAX_PAYLOAD_BYTES) {
        throw new OperationFailure(name + " is over Lambda's limit of 6 MB");
      }
      return Jackson.object(name, content);
    }
  }
}
