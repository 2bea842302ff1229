package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Item;
import java.util.List;
import java.util.Optional;

/** The answer to each lookup, in the order asked. */
public record Hits(List<Optional<Item>> items, Hops hops) {}
