package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Key;
import org.apiguardian.api.API;

/** A request for one item. */
@API(status = STABLE)
public sealed interface Lookup {

  record ByKey(Key key) implements Lookup {}

  /** The first item of a selection, in its order. */
  record First(Selection selection) implements Lookup {}
}
