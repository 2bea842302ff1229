package dev.leanindex.indexes.read;

import org.jspecify.annotations.Nullable;

/**
 * How many rows a list has, or a stretch of it.
 *
 * @param next the cursor from which to count the rest; only its absence means the end
 */
public record Count(long count, @Nullable String next, Plan plan) {}
