package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Field;

/** A value that can be read only once an option says how. The message names that option. */
final class AmbiguousValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AmbiguousValue(Field field, String value, String advice) {
    super(field + " " + Refusal.quote(value) + " " + advice, null, false, false);
  }
}
