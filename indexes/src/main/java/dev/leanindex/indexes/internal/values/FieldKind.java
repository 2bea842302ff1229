package dev.leanindex.indexes.internal.values;

/** The sort of value that a field holds. */
public enum FieldKind {
  ID,
  KEY_TEXT,
  TEXT,
  LONG_TEXT,
  CHOICE,
  FLAG,
  NUMBER,
  TIME,
  SORTABLE_ID,
  DATE,
  BINARY,
  LIST,
  SET,
  MAP,
  ANY;

  /** Whether its values can hold other values. */
  public boolean isNested() {
    return this == LIST || this == SET || this == MAP || this == ANY;
  }

  /** Whether one value can be most of an item. */
  public boolean isLarge() {
    return this == LONG_TEXT || this == BINARY || isNested();
  }
}
