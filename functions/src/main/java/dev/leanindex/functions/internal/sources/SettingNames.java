package dev.leanindex.functions.internal.sources;

import java.util.Locale;

/** The names of the settings and the variables that more than one part of the product reads. */
public final class SettingNames {

  public static final String GATEWAY = "gateway";

  /** The setting that names a declaration: a file, or a class. */
  public static final String DECLARATION = "declaration";

  /** The setting that says where the class of a declaration is. */
  public static final String CLASSPATH = "classpath";

  /** The setting that names the lists which are refused until a repair has filled them. */
  public static final String UNREAD_LISTS = "unreadLists";

  public static final String MAX_READ_UNITS = "maxReadRequestUnits";

  public static final String MAX_WRITE_UNITS = "maxWriteRequestUnits";

  /** The variable that tells the jar which function it is. */
  public static final String NAME_VARIABLE = "LEANINDEX_FUNCTION";

  /** The variable for another DynamoDB endpoint. Blank means AWS. */
  public static final String ENDPOINT_VARIABLE = "LEANINDEX_ENDPOINT";

  /** The variable that names a JSON file or a class. Without it, posts and tickets run. */
  public static final String DECLARATION_VARIABLE = "LEANINDEX_DECLARATION";

  private SettingNames() {}

  /** {@code postShards} is {@code LEANINDEX_POST_SHARDS}. */
  public static String variable(String setting) {
    return "LEANINDEX_"
        + setting.replaceAll("([A-Z])", "_$1").replace('-', '_').toUpperCase(Locale.ROOT);
  }
}
