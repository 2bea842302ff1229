package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Index;
import org.apiguardian.api.API;

/** How a selection was read, and why. */
@API(status = STABLE)
public record Plan(Index index, Hops hops, String reason) {

  boolean hydrates() {
    return hops == Hops.TWO_HOP;
  }
}
