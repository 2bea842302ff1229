package dev.leanindex.init.internal;

import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The guesses about one entity: its key, its fields and its indexes. */
final class EntityDraft {
  /**
   * What not to guess, since the product did not bear it out.
   *
   * @param indexes those whose keys are plain fields
   * @param level from 1, the table's key names no other attribute, and the fields of keys have the
   *     loosest types; from 2, it has no template
   */
  record Caution(Set<String> indexes, int level) {
    static final Caution NONE = new Caution(Set.of(), 0);
  }

  private final Sample sample;
  private final Naming naming;
  private final Group group;
  private final String name;
  private final @Nullable String typeAttribute;
  private final Caution caution;
  private final Library library;
  private final Columns columns;
  private final BitSet all = new BitSet();
  private final Map<String, Template> templates = new LinkedHashMap<>();
  private final List<IndexDraft> indexes = new ArrayList<>();
  private final Map<String, String> doubts = new LinkedHashMap<>();
  private boolean lowersKeys;

  EntityDraft(
      Sample sample,
      Naming naming,
      Group group,
      String name,
      @Nullable String typeAttribute,
      Caution caution) {
    this.sample = sample;
    this.naming = naming;
    this.group = group;
    this.name = name;
    this.typeAttribute = typeAttribute;
    this.caution = caution;
    columns = new Columns(sample.table(), group.rows(), Words.singular(name), typeAttribute);
    library = Library.of(group.rows());
    all.set(0, group.rows().size());
    lowersKeys = caution.level == 0 && showsLoweredKeys();
    draftKey();
    // The case of a value that only the key holds would be lost.
    if (lowersKeys && key().stream().anyMatch(key -> !key.homes().isEmpty())) {
      lowersKeys = false;
      columns.all().removeIf(column -> !column.isStored());
      templates.clear();
      doubts.clear();
      draftKey();
    }
    if (typeAttribute != null) {
      templates.put(typeAttribute, Template.constant(group.type()));
    }
    for (GlobalIndex index : table().indexes()) {
      BitSet members = membersOf(index);
      if (!members.isEmpty() || all.isEmpty()) {
        IndexDraft draft =
            new IndexDraft(this, index, members, caution.indexes.contains(index.name()));
        templates.putAll(draft.keys());
        indexes.add(draft);
      }
    }
  }

  private void draftKey() {
    for (String attribute : table().key()) {
      Optional<Template> found =
          caution.level > 1 || library.owns(group.type())
              ? Optional.empty()
              : search(attribute, all, !templates.isEmpty(), key -> isMadeUp(attribute, key));
      templates.put(attribute, found.orElseGet(() -> Template.of(columns.storedAs(attribute))));
    }
  }

  /** All its keys are in lower case, and its library or a time such as 2026-06-23t09 says why. */
  private boolean showsLoweredKeys() {
    boolean reason = library.lowersKeys();
    for (Column key : columns.all()) {
      if (table().isKey(key.title()) && Vocabulary.namesKey(key.title())) {
        List<String> texts = key.texts();
        int others = (int) texts.stream().filter(text -> !text.equals(Words.lower(text))).count();
        if (others > 0 && (isFixed(key.title()) || !Counts.veryFew(others, texts.size()))) {
          return false;
        }
        reason |= texts.stream().limit(8).anyMatch(text -> text.matches(".*-\\d\\dt\\d\\d:.*"));
      }
    }
    return reason;
  }

  /** A key with a name of its own, such as orderId, is a field unless it plainly has parts. */
  private boolean isMadeUp(String attribute, Template key) {
    if (key.isLone()) {
      Column value = key.columns().get(0);
      return Vocabulary.namesKey(attribute)
          && (key.homes().isEmpty()
              || (value.type() == AttributeValue.Type.S && FieldTypes.holdsTimes(value)));
    }
    boolean labelled = !group.labels().get(table().key().indexOf(attribute)).isEmpty();
    return labelled
        || String.join("", key.literals()).contains("#")
        || key.homes().isEmpty()
        || (Vocabulary.namesKey(attribute) && key.homes().size() < key.slots().size());
  }

  /** The attribute's template, if it has one that will do. */
  Optional<Template> search(String attribute, BitSet rows, boolean sorts, Predicate<Template> fit) {
    int known = columns.all().size();
    Optional<Template> found = TemplateSearch.find(this, attribute, rows, sorts).filter(fit);
    if (found.isEmpty()) {
      columns.all().subList(known, columns.all().size()).clear();
      if (!Vocabulary.namesKey(attribute)) {
        doubts.remove(attribute);
      }
    }
    return found;
  }

  /** The fields that this attribute may be made of. */
  List<Column> sourcesFor(String attribute) {
    return fields().stream()
        .filter(column -> !column.isStored() || mayMake(column.title(), attribute))
        .toList();
  }

  /** The same, and for an index's key the members of maps. */
  List<Column> partsFor(String attribute) {
    List<Column> sources = sourcesFor(attribute);
    Stream<Column> members =
        sources.stream()
            .filter(column -> column.type() == AttributeValue.Type.M && !isFixed(attribute))
            .flatMap(column -> column.members().stream());
    return Stream.concat(sources.stream(), members).toList();
  }

  private boolean mayMake(String source, String attribute) {
    boolean key = table().key().contains(source);
    if (source.equals(attribute)
        || source.equals(library.model())
        || (!key && caution.level > 0 && table().key().contains(attribute))) {
      return false;
    }
    return key
        ? templates.containsKey(source)
        : !(table().isKey(source) && Vocabulary.namesKey(source));
  }

  /** The columns that are no derived keys. */
  List<Column> fields() {
    return columns.all().stream()
        .filter(
            column ->
                !column.isStored()
                    || template(column.title())
                        .map(key -> key.isStoredAs(column.title()))
                        .orElse(true))
        .toList();
  }

  /** The field that says what state an item is in, if this word is one of its values. */
  Optional<Column> stateWith(String word) {
    return sourcesFor("").stream()
        .filter(column -> Vocabulary.namesChoice(column.title()))
        .filter(
            column -> FieldTypes.choices(column, true).stream().anyMatch(word::equalsIgnoreCase))
        .findFirst();
  }

  BitSet membersOf(GlobalIndex index) {
    return Counts.where(
        all, row -> table().isIn(index, rows().get(row).item()) && hasPartition(index, row));
  }

  /** ElectroDB writes the bare label of an absent field, as in $shop#ownerid_. */
  boolean hasPartition(GlobalIndex index, int row) {
    String key = rows().get(row).text(index.key().get(0));
    return rows().get(row).item().keySet().containsAll(index.partitionKey())
        && !(key.endsWith("_")
            && columns.all().stream()
                .filter(column -> !column.present().get(row))
                .anyMatch(column -> key.endsWith("#" + Words.lower(column.title()) + "_")));
  }

  Optional<Template> template(String attribute) {
    return Optional.ofNullable(templates.get(attribute));
  }

  Map<String, Template> templates() {
    return templates;
  }

  List<Template> key() {
    return table().key().stream().flatMap(attribute -> template(attribute).stream()).toList();
  }

  /** Whether it is the type or of the table's key, which nothing derives. */
  boolean isFixed(String attribute) {
    return table().key().contains(attribute) || attribute.equals(typeAttribute);
  }

  boolean isInTableKey(Column column) {
    return key().stream().anyMatch(key -> key.columns().contains(column));
  }

  /** Whether the attribute has a template that names the column. */
  boolean isMadeOf(String attribute, Column column) {
    return template(attribute).filter(key -> key.fields().contains(column)).isPresent();
  }

  /** Whether a template or a rule reads the attribute. */
  boolean isSource(String attribute) {
    Column column = columns.storedAs(attribute);
    return !slotsOf(column).isEmpty() || tests().anyMatch(test -> test.isOf(column));
  }

  boolean isKeyField(String field) {
    return fields().stream().anyMatch(one -> one.name().equals(field) && !slotsOf(one).isEmpty());
  }

  List<Template.Slot> slotsOf(Column column) {
    return templates.values().stream()
        .flatMap(key -> key.slots().stream())
        .filter(slot -> slot.column().equals(column))
        .toList();
  }

  Stream<Factor.Test> tests() {
    return indexes.stream().flatMap(index -> index.tests().stream());
  }

  /** Notes what a person should know of an attribute's template. */
  void doubt(String attribute, String text) {
    doubts.putIfAbsent(attribute, text);
  }

  Stream<String> doubts(List<String> attributes) {
    return attributes.stream().map(doubts::get).filter(Objects::nonNull);
  }

  String name() {
    return name;
  }

  TableLayout table() {
    return sample.table();
  }

  boolean isWhole() {
    return sample.whole();
  }

  Library library() {
    return library;
  }

  boolean lowersKeys() {
    return lowersKeys;
  }

  Naming naming() {
    return naming;
  }

  Group group() {
    return group;
  }

  Caution caution() {
    return caution;
  }

  List<Row> rows() {
    return group.rows();
  }

  BitSet all() {
    return all;
  }

  Columns columns() {
    return columns;
  }

  List<IndexDraft> indexes() {
    return indexes;
  }
}
