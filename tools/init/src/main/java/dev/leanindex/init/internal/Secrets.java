package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.List;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Tells which fields hold a secret. */
final class Secrets {
  /** A shorter one may be within other text by chance. */
  private static final int TELLING_LENGTH = 8;

  /** A password's hash, a private key and a JWT. */
  private static final Pattern FORM =
      Pattern.compile(
          "\\$(2[abxy]|argon2|scrypt|pbkdf2)|pbkdf2_|-----BEGIN [A-Z ]*PRIVATE KEY|eyJ[\\w-]+\\.eyJ");

  private Secrets() {}

  /** Whether its name or the form of a value says so, at any depth. */
  static boolean within(String name, AttributeValue value) {
    return switch (value.type()) {
      case BOOL -> false;
      case N, NS -> Vocabulary.namesSecretNumber(name);
      case S -> Vocabulary.namesSecret(name) || FORM.matcher(value.s()).lookingAt();
      case L -> Vocabulary.namesSecret(name) || value.l().stream().anyMatch(one -> within("", one));
      case M ->
          Vocabulary.namesSecret(name)
              || value.m().entrySet().stream()
                  .anyMatch(one -> within(one.getKey(), one.getValue()));
      default -> Vocabulary.namesSecret(name);
    };
  }

  /** The secrets, and the fields that repeat one, as a key that no template explains may. */
  static List<Column> of(EntityDraft entity) {
    List<Column> secrets = entity.fields().stream().filter(Column::isSecret).toList();
    return entity.fields().stream()
        .filter(
            column ->
                secrets.contains(column)
                    || (entity.table().isKey(column.title()) && isLabelled(column))
                    || secrets.stream().anyMatch(secret -> repeats(column, secret)))
        .toList();
  }

  private static boolean isLabelled(Column key) {
    return key.values()
        .map(value -> List.of(Attributes.text(value).split("#")))
        .flatMap(parts -> parts.stream().limit(Math.max(0, parts.size() - 1)))
        .anyMatch(Vocabulary::namesSecret);
  }

  private static boolean repeats(Column column, Column secret) {
    int[] rows = Counts.both(column.present(), secret.present()).stream().toArray();
    int repeating = 0;
    for (int row : rows) {
      String text = Words.lower(secret.text(row));
      boolean same =
          text.length() >= TELLING_LENGTH && Words.lower(column.text(row)).contains(text);
      repeating += same ? 1 : 0;
    }
    return repeating * 2 > rows.length;
  }

  /**
   * Whether a path, a cursor, the choice of a list or a field that lives in the same key would tell
   * it, so that it cannot be hidden.
   */
  static boolean isTold(EntityDraft entity, Column secret, boolean text) {
    return entity.isInTableKey(secret)
        || entity.templates().values().stream()
            .filter(key -> key.fields().contains(secret))
            .anyMatch(key -> key.homes().stream().anyMatch(other -> !other.equals(secret)))
        || entity.table().indexes().stream()
            .flatMap(index -> (text ? index.sortKey() : index.key()).stream())
            .anyMatch(key -> key.equals(secret.attribute()) || entity.isMadeOf(key, secret));
  }
}
