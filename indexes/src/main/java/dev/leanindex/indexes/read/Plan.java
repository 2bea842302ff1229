package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Index;

/** How a selection was read, and why. */
public record Plan(Index index, Hops hops, String reason) {

  boolean hydrates() {
    return hops == Hops.TWO_HOP;
  }
}
