package dev.leanindex.indexes.internal.keys;

/** The names in a side table. They are a stored format. */
public final class SideKeys {
  public static final String LIST = "list";
  public static final String POSITION = "position";
  public static final String SORT = "sort";
  public static final String ITEM = "item";

  /** What follows the name of its table in DynamoDB. */
  public static final String SUFFIX = "-side";

  private SideKeys() {}
}
