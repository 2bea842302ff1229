package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Key;

/** A request for one item. */
public sealed interface Lookup {

  record ByKey(Key key) implements Lookup {}

  /** The first item of a selection, in its order. */
  record First(Selection selection) implements Lookup {}
}
