package dev.leanindex.indexes.internal.values;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Ids, key text and free text.
 *
 * @param max the most characters that it takes
 * @param bucket whether it leaves out the character that marks a shard
 */
public record TextType(FieldKind kind, int max, boolean bucket) implements FieldType {

  private static final int KEY_TEXT_BYTES = 256;
  private static final Pattern ID_PATTERN = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._~-]{0,63}");
  private static final Pattern BUCKET_PATTERN = Pattern.compile("[^" + Attributes.SEPARATOR + "]+");

  public static final TextType ID = new TextType(FieldKind.ID, UNLIMITED, false);
  public static final TextType SORTABLE_ID = new TextType(FieldKind.SORTABLE_ID, UNLIMITED, false);
  public static final TextType KEY = new TextType(FieldKind.KEY_TEXT, UNLIMITED, false);
  public static final TextType BUCKET = new TextType(FieldKind.KEY_TEXT, UNLIMITED, true);
  public static final TextType LONG = new TextType(FieldKind.LONG_TEXT, UNLIMITED, false);

  @Override
  public FieldType atMost(int characters) {
    return new TextType(kind == FieldKind.LONG_TEXT ? FieldKind.TEXT : kind, characters, bucket);
  }

  @Override
  public String expectation() {
    String text =
        switch (kind) {
          case ID, SORTABLE_ID ->
              "1 to 64 letters, digits or . _ ~ -, starting with a letter or digit";
          case KEY_TEXT -> "non-blank text of at most " + KEY_TEXT_BYTES + " bytes of UTF-8";
          default -> "text";
        };
    if (max != UNLIMITED) {
      text += (kind == FieldKind.TEXT ? " of" : ", and") + FieldType.atMost(max, "characters");
    }
    return bucket ? text + ", without " + Attributes.SEPARATOR : text;
  }

  @Override
  public @Nullable Object accept(Object input) {
    return Inputs.plain(input) instanceof String text && allows(text) ? text : null;
  }

  public Optional<Pattern> pattern() {
    boolean id = kind == FieldKind.ID || kind == FieldKind.SORTABLE_ID;
    return Optional.ofNullable(id ? ID_PATTERN : bucket ? BUCKET_PATTERN : null);
  }

  public int maxBytes() {
    return kind == FieldKind.KEY_TEXT ? KEY_TEXT_BYTES : UNLIMITED;
  }

  private boolean allows(String text) {
    return (text.length() <= max || text.codePointCount(0, text.length()) <= max)
        && (kind != FieldKind.KEY_TEXT
            || (!Attributes.isBlank(text) && Attributes.utf8Length(text) <= maxBytes()))
        && pattern().map(pattern -> pattern.matcher(text).matches()).orElse(true);
  }

  @Override
  public AttributeValue store(Object value) {
    return AttributeValue.fromS((String) value);
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    return kind == FieldKind.KEY_TEXT && Attributes.isAbsent(stored) ? null : stored.s();
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.S;
  }
}
