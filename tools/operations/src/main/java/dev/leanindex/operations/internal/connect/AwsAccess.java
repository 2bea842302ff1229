package dev.leanindex.operations.internal.connect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a target on AWS was reached, for the commands that are printed for it.
 *
 * @param profile the profile that was named, if any
 */
public record AwsAccess(String region, Optional<String> profile) {
  /** The options by which the AWS command line and ours reach the same account. */
  public List<String> options() {
    return Stream.concat(Stream.of("--region", region), profileOption().stream()).toList();
  }

  public List<String> profileOption() {
    return profile.map(name -> List.of("--profile", name)).orElse(List.of());
  }

  public AwsLookup lookup() {
    return new AwsLookup(region, profile.orElse(null));
  }
}
