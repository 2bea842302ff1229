package dev.leanindex.operations.internal.connect;

import java.util.List;
import java.util.Optional;

/**
 * How a target on AWS was reached, for the commands that are printed for it.
 *
 * @param profile the profile that was named, if any
 */
public record AwsAccess(String region, Optional<String> profile) {
  /** The options by which the AWS command line and ours reach the same account. */
  public List<String> options() {
    return profile
        .map(name -> List.of("--region", region, "--profile", name))
        .orElse(List.of("--region", region));
  }

  public AwsLookup lookup() {
    return new AwsLookup(region, profile.orElse(null));
  }
}
