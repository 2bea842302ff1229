package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.read.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of a query. It may be short, or empty, and still have a next.
 *
 * @param next the cursor of the next page; only its absence means the end
 */
public record ItemPage<T>(List<T> items, @Nullable String next, Plan plan, Cost cost) {}
