package dev.leanindex.operations.verify;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do.
 *
 * @param command a line for a POSIX shell, or null if a person has to do it
 */
@API(status = STABLE)
public record Step(String description, @Nullable String command) {}
