package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Item;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;

/** The answer to each lookup, in the order asked. */
@API(status = STABLE)
public record Hits(List<Optional<Item>> items, Hops hops) {}
