package dev.leanindex.functions.internal.plan;

/** The outputs by which a stack describes itself to the commands. */
public final class OutputNames {
  public static final String API_URL = "ApiUrl";
  public static final String SETTINGS = "Settings";
  public static final String DECLARATION = "Declaration";
  public static final String KEY_RULES = "KeyRules";
  public static final String KEY_SPELLINGS = "KeySpellings";
  public static final String OWNED_TABLES = "OwnedTables";
  public static final String STATE_MACHINE = "SweepStateMachineArn";

  /** Stands for an empty list, since an output cannot be empty. */
  public static final String NONE = "none";

  private OutputNames() {}
}
