package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * How many rows a list has, or a stretch of it.
 *
 * @param next the cursor from which to count the rest; only its absence means the end
 */
@API(status = STABLE)
public record Count(long count, @Nullable String next, Plan plan) {}
