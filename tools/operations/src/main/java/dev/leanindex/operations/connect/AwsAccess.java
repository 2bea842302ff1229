package dev.leanindex.operations.connect;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Optional;
import org.apiguardian.api.API;

/**
 * How a target on AWS was reached, for the commands that are printed for it.
 *
 * @param profile the profile that was named, if any
 */
@API(status = INTERNAL)
public record AwsAccess(String region, Optional<String> profile) {}
