package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A part of a key that no attribute holds.
 *
 * @param label the word before it, or empty
 * @param sorts whether the key is a sort key
 */
record KeyValue(
    EntityDraft entity,
    String attribute,
    String label,
    boolean sorts,
    BitSet rows,
    IntFunction<String> text) {

  /**
   * A new field for it.
   *
   * @param lone whether it is the whole key
   * @param only whether the key has no other field
   */
  Template.Slot slot(boolean lone, boolean only) {
    List<String> texts = rows.stream().mapToObj(text).toList();
    int width = texts.get(0).length();
    boolean digits = !lone && texts.stream().allMatch(one -> one.matches("\\d{1,38}"));
    boolean counts = digits && sorts && !entity.naming().labelsPartition(label);
    boolean padded =
        counts
            && width > 1
            && texts.stream().allMatch(one -> one.length() == width)
            && texts.stream().anyMatch(one -> one.startsWith("0"));
    boolean epoch = counts && !padded && FieldTypes.epochForm(texts).isPresent();
    boolean number = padded || epoch || (digits && entity.group().narrow());
    AttributeValue.Type type = number ? AttributeValue.Type.N : entity.table().typeOf(attribute);

    List<@Nullable AttributeValue> values = new ArrayList<>();
    for (int row = 0; row < entity.rows().size(); row++) {
      values.add(rows.get(row) ? Attributes.ofText(text.apply(row), type) : null);
    }
    String wanted =
        only && !lone && !Vocabulary.namesKey(attribute)
            ? Words.camel(attribute, "key")
            : name(texts, padded, epoch, only);
    Optional<Column> twin = twin(texts.size());
    twin.ifPresent(column -> explain(column, texts.size()));
    String name = twin.map(Column::name).orElse(wanted);
    boolean stored =
        entity.columns().all().stream().anyMatch(one -> one.isStored() && one.name().equals(name));
    boolean replaces = entity.columns().storedAs(attribute).name().equals(name);
    String free = replaces ? name : entity.columns().freeName(stored ? name + "InKey" : name);
    return new Template.Slot(
        new Column(free, null, label, values, type),
        padded ? Spelling.padded(type, width).get(0) : Spelling.AS_STORED,
        true);
  }

  private String name(List<String> texts, boolean padded, boolean epoch, boolean only) {
    boolean labelled = !label.isEmpty() && !Vocabulary.isMarker(label);
    String noun = labelled ? entity.naming().noun(label) : entity.columns().noun();
    if (epoch || texts.stream().allMatch(KeyText::startsWithTime)) {
      boolean days =
          !epoch && texts.stream().allMatch(one -> one.length() == "2026-06-23".length());
      return noun + (Vocabulary.namesTime(noun) ? "" : days ? "Date" : "Time");
    }
    if (labelled && Vocabulary.isProperty(label)) {
      return noun;
    }
    if (isShard(texts)) {
      return "shard";
    }
    if (texts.stream().allMatch(one -> one.matches("[^@\\s]+@[^@\\s]+"))) {
      return noun + "Email";
    }
    String id =
        noun.replaceFirst("(?<=.{3})(?<!pa|br|gr|ro)[iI]d$", "") + (padded ? "Number" : "Id");
    if (labelled
        && entity.columns().all().stream()
            .anyMatch(one -> one.label().equals(label) && one.name().equals(id))) {
      boolean own = only && !entity.columns().noun().equals(noun);
      return own ? entity.columns().noun() + "Id" : "other" + Words.capital(id);
    }
    return labelled
            || (sorts
                && !entity.columns().has(id)
                && texts.get(0).chars().anyMatch(Character::isDigit))
        ? id
        : entity.columns().storedAs(attribute).name() + "Part";
  }

  /** A small number that ends the partition key of an index, and that many items share. */
  private boolean isShard(List<String> texts) {
    return !sorts
        && !entity.table().key().contains(attribute)
        && !entity.naming().isLabel(label)
        && texts.stream().allMatch(one -> one.matches("\\d{1,2}"))
        && Set.copyOf(texts).size() * 2 <= texts.size();
  }

  /** An attribute that is nearly this value. */
  private Optional<Column> twin(int count) {
    return entity.sourcesFor(attribute).stream()
        .filter(Column::isStored)
        .filter(column -> agreeing(column, String::equalsIgnoreCase) * 2 > Math.max(count, 4))
        .findFirst();
  }

  private long agreeing(Column column, BiPredicate<String, String> same) {
    return rows.stream().filter(row -> same.test(column.text(row), text.apply(row))).count();
  }

  private void explain(Column twin, int count) {
    long exact = agreeing(twin, String::equals);
    long loose = agreeing(twin, String::equalsIgnoreCase);
    entity.doubt(
        attribute,
        loose > exact
            ? "%s holds %s in another letter case in %d of %d, and no placeholder spells it so. It is left as it is."
                .formatted(attribute, twin.name(), loose - exact, count)
            : "%s holds %s in only %d of %d, so it is left as it is. If it always should, put {%2$s} in its template."
                .formatted(attribute, twin.name(), exact, count));
  }
}
