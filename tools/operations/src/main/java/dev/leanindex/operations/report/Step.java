package dev.leanindex.operations.report;

import org.jspecify.annotations.Nullable;

/**
 * One thing to do.
 *
 * @param command a line for a POSIX shell, or null if a person has to do it
 */
public record Step(String description, @Nullable String command) {}
