package dev.leanindex.cli.verify;

import org.jspecify.annotations.Nullable;

/**
 * One thing to do.
 *
 * @param command a line for a POSIX shell, or null if a person has to do it
 */
record Step(String description, @Nullable String command) {}
