package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of a list. It may be short, or empty, and still have a next.
 *
 * @param next the cursor of the next page; only its absence means the end
 */
public record Page(List<Item> items, @Nullable String next, Plan plan) {}
