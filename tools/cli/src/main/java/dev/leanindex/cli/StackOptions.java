package dev.leanindex.cli;

import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.StackLookup;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for {@code --stack}, the only way in which a command reaches AWS. */
final class StackOptions {

  @Option(
      names = "--stack",
      paramLabel = "NAME",
      description = "A stack on AWS, such as leanindex-prod, with the settings that it has.")
  private @Nullable String name;

  @Option(
      names = "--region",
      paramLabel = "REGION",
      description = "The stack's region. Default: AWS_REGION, or that of the profile.")
  private @Nullable String region;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The AWS profile to use. Default: the usual credential chain.")
  private @Nullable String profile;

  Optional<StackLookup> chosen() {
    if (name == null && (region != null || profile != null)) {
      throw new OperationFailure("--region and --profile go with --stack");
    }
    return Optional.ofNullable(name).map(stack -> new StackLookup(stack, region, profile));
  }
}
