package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/** What a route does. */
@API(status = STABLE)
public enum Operation {
  LIST,
  GET,
  FIRST,
  BATCH,
  CREATE,
  PATCH,
  DELETE,
  /** One of a resource's named actions, such as resolve. */
  ACTION,
  CLAIM,
  COUNT;

  /** A batch is a read, although it is a POST. */
  public boolean isRead() {
    return this == LIST || this == GET || this == FIRST || this == BATCH || this == COUNT;
  }
}
