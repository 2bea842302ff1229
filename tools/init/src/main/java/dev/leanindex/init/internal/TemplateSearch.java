package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Finds the template of one key attribute. It takes the keys apart from the left, all at once: what
 * comes next is punctuation, a field, a constant, or else a value that lives only here.
 */
final class TemplateSearch {
  private static final int MOST_SLOTS = 12;
  private static final Pattern PREFIX = Pattern.compile("(\\p{L}{2,40})[_:=-].+");

  private final EntityDraft entity;
  private final String attribute;
  private final boolean tableKey;
  private final boolean sorts;
  private final BitSet all;
  private final String[] rest;
  private final char separator;
  private final SourceSearch sources;
  private final List<String> literals = new ArrayList<>();
  private final List<Template.Slot> slots = new ArrayList<>();
  private final StringBuilder literal = new StringBuilder();

  /** The rows that have fitted so far. */
  private BitSet rows;

  private String label = "";
  private boolean announced;

  private TemplateSearch(EntityDraft entity, String attribute, BitSet rows, boolean sorts) {
    this.entity = entity;
    this.attribute = attribute;
    this.sorts = sorts;
    this.rows = rows;
    all = rows;
    tableKey = entity.table().key().contains(attribute);
    Column key = entity.columns().storedAs(attribute);
    rest = IntStream.range(0, entity.rows().size()).mapToObj(key::text).toArray(String[]::new);
    separator =
        key.type() == AttributeValue.Type.S
            ? KeyText.separator(rows.stream().mapToObj(key::text).toList())
            : KeyText.NONE;
    sources = new SourceSearch(entity.naming(), entity.table(), tableKey, separator);
  }

  /** The entity's columns gain the values that live only in this key, also if it is of no use. */
  static Optional<Template> find(EntityDraft entity, String attribute, BitSet rows, boolean sorts) {
    return rows.isEmpty()
        ? Optional.empty()
        : new TemplateSearch(entity, attribute, rows, sorts).search();
  }

  private Optional<Template> search() {
    while (!keep(Counts.where(rows, row -> rest[row].isEmpty()))) {
      if (!takePunctuation() && !takePart()) {
        return Optional.empty();
      }
    }
    literals.add(literal.toString());
    Template template = new Template(literals, slots, Counts.without(all, rows));
    AttributeValue.Type type =
        template.isLone() ? slots.get(0).column().type() : AttributeValue.Type.S;
    return Optional.of(template).filter(found -> type == entity.table().typeOf(attribute));
  }

  /** Goes on with these rows only, if the others are so rare that they must be defects. */
  private boolean keep(BitSet fitting) {
    int count = rows.cardinality();
    int others = count - fitting.cardinality();
    boolean rare = others * 50 <= count || (others <= 2 && Counts.veryFew(others, count));
    if (others == 0 || (rare && !tableKey)) {
      rows = fitting;
      return true;
    }
    return false;
  }

  private String commonest(UnaryOperator<String> part) {
    return Counts.commonest(rows.stream().mapToObj(row -> part.apply(rest[row]))).orElse("");
  }

  private String firstPart(String text) {
    return KeyText.split(text, separator, 2).get(0);
  }

  private boolean takePunctuation() {
    String next = commonest(text -> text.isEmpty() ? "" : text.substring(0, 1));
    return !next.isEmpty()
        && next.charAt(0) != KeyText.NONE
        && sources.endsAt(next, 0)
        && takeLiteral(next, row -> rest[row].startsWith(next));
  }

  private boolean takeLiteral(String text, IntPredicate fits) {
    if (!keep(Counts.where(rows, fits))) {
      return false;
    }
    literal.append(text);
    rows.stream().forEach(row -> rest[row] = rest[row].substring(text.length()));
    return true;
  }

  private boolean takePart() {
    if (slots.size() == MOST_SLOTS || (literal.isEmpty() && !slots.isEmpty())) {
      return false;
    }
    Optional<SourceSearch.Match> source =
        sources.find(entity.sourcesFor(attribute), rows, row -> rest[row], label);
    String word = commonest(this::firstPart);
    boolean constant =
        source.isEmpty()
            ? isConstant(word)
            : namesSparseState(word, source.get())
                || (mayBeConstant(source.get().slot().column())
                    && (isLabel(word)
                        || Vocabulary.namesType(source.get().slot().column().title())));
    if (constant && takeLiteral(word, row -> firstPart(rest[row]).equals(word))) {
      label = word;
      announced = KeyText.announcesValue(word);
      return true;
    }
    if (source.isPresent()) {
      SourceSearch.Match match = source.get();
      Optional<Template.Slot> sure = tableKey ? Optional.of(match.slot()) : unrivalled(match);
      if (sure.isEmpty()) {
        return takeValue();
      }
      Template.Slot slot = sure.get();
      rows = tableKey ? rows : match.rows();
      take(slot, row -> match.rows().get(row) ? slot.spell(row) : firstPart(rest[row]));
      return true;
    }
    return takePrefix(word) || takeValue();
  }

  /** None where the sample fits another template just as well, which a later item may follow. */
  private Optional<Template.Slot> unrivalled(SourceSearch.Match match) {
    Template.Slot slot = match.slot();
    Column source = slot.column();
    List<Column> fitting = new ArrayList<>(List.of(source));
    entity.sourcesFor(attribute).stream()
        .filter(other -> source.isStored() && other.isStored() && !other.equals(source))
        .filter(other -> !isAlias(source, other) && !isAlias(other, source))
        .filter(
            other ->
                match.rows().stream().allMatch(row -> other.text(row).equals(source.text(row))))
        .forEach(fitting::add);
    List<Column> named = fitting.stream().filter(this::isNamed).toList();
    if (named.size() == 1 || (fitting.size() == 1 && !mayBeConstant(source))) {
      Column chosen = named.size() == 1 ? named.get(0) : source;
      adviseOnCase(chosen);
      return Optional.of(
          new Template.Slot(chosen, slot.spelling(), slot.width(), slot.ranks(), false));
    }
    entity.doubt(
        attribute,
        fitting.size() > 1
            ? "%s and %s are equal in the sample, so %s is left as it is. Put the one that it is made of in its template."
                .formatted(source.name(), fitting.get(1).name(), attribute)
            : "%s has one value in the sample, which may be a constant in %s, so that is left as it is. Put the field or the constant in its template."
                .formatted(source.name(), attribute));
    return Optional.empty();
  }

  /** As orderId is of an order's id, and the key openAssigneeId of assigneeId. */
  private boolean isAlias(Column one, Column other) {
    return Words.extend(one.name(), other.name())
        && (entity.table().isIndexKey(one.title())
            || one.name().equals(entity.columns().noun() + "Id"));
  }

  /** Whether the key's name or the label before it is the field's. USER stands for any person. */
  private boolean isNamed(Column column) {
    String name = Words.joined(column.name());
    String said = Words.joined(label);
    return Words.of(attribute).containsAll(Words.of(column.name()))
        || name.equals(said)
        || (name.equals(said + "id") && !said.matches("user|"));
  }

  /** Whether it is one word in every item, and so cannot be told from a constant. */
  private boolean mayBeConstant(Column column) {
    List<String> texts = column.texts();
    return !tableKey
        && column.isStored()
        && !entity.isInTableKey(column)
        && !isNamed(column)
        && !Vocabulary.namesIdentity(column.title())
        && !column.isSecret()
        && texts.stream().distinct().count() == 1
        && KeyText.isWord(texts.get(0));
  }

  private boolean isLabel(String word) {
    return Vocabulary.isLabel(word) || entity.naming().isLabel(word);
  }

  private void adviseOnCase(Column source) {
    if (!source.isStored() || entity.isInTableKey(source)) {
      return;
    }
    List<String> texts = source.texts();
    boolean electro = entity.rows().get(0).item().containsKey("__edb_e__");
    if (source.type() == AttributeValue.Type.S
        && FieldTypes.choices(source, false).isEmpty()
        && texts.stream().allMatch(text -> text.equals(Words.lower(text)))
        && texts.stream().anyMatch(text -> text.matches(electro ? ".*[g-z].*" : ".+@.+"))) {
      entity.doubt(
          attribute,
          "The sample has %s only in lower case. If the code lowers it for %s, declare that key as a field, or a write puts capitals into it."
              .formatted(source.name(), attribute));
    }
  }

  private void take(Template.Slot slot, IntFunction<String> text) {
    literals.add(literal.toString());
    literal.setLength(0);
    slots.add(slot);
    rows.stream().forEach(row -> rest[row] = rest[row].substring(text.apply(row).length()));
    // In ORDER#{placedAt}#{orderId}, the label also names what follows the time.
    label = FieldTypes.holdsTimes(slot.column()) ? label : "";
    announced = false;
  }

  private boolean isConstant(String word) {
    if (tableKey) {
      return entity.group().labels().get(entity.table().key().indexOf(attribute)).contains(word);
    }
    boolean last = !commonest(text -> text.equals(word) ? "" : "more").equals("more");
    if (!KeyText.isWord(word)) {
      return last
          && literal.isEmpty()
          && slots.isEmpty()
          && word.equals("1")
          && all.cardinality() > 2;
    }
    if (entity.stateWith(word).isPresent()
        || word.equals(entity.group().type())
        || word.startsWith("$")) {
      return true;
    }
    boolean known = isLabel(word) || entity.columns().has(Words.camel(word, ""));
    if (announced) {
      return known && (!last || (Words.isUpper(word) && Vocabulary.isMarker(word)));
    }
    if (last) {
      return known
          || word.matches("true|yes|x|y")
          || (Words.isUpper(word) && rows.cardinality() > 1);
    }
    long different = rows.stream().mapToObj(row -> rest[row]).distinct().limit(3).count();
    return known
        || Words.isUpper(word)
        || (!KeyText.isWeak(separator) && (word.length() <= 2 || (different >= 3 && !sorts)));
  }

  /** OPEN is a constant, and not the status, where items of another status have no such key. */
  private boolean namesSparseState(String word, SourceSearch.Match source) {
    Column column = source.slot().column();
    return !tableKey
        && entity.stateWith(word).filter(column::equals).isPresent()
        && source.rows().stream().allMatch(row -> column.text(row).equals(word))
        && !column.texts().stream().allMatch(word::equals);
  }

  /** A label with a separator of its own, as in $shop#orderid_17. */
  private boolean takePrefix(String part) {
    Matcher prefix = PREFIX.matcher(part);
    if (announced || separator != '#' || !prefix.matches()) {
      return false;
    }
    String word = prefix.group(1);
    String text = part.substring(0, word.length() + 1);
    boolean known =
        Vocabulary.isLabel(word)
            || word.equalsIgnoreCase(entity.group().type())
            || entity.columns().all().stream().anyMatch(one -> one.name().equalsIgnoreCase(word));
    if (!known || !takeLiteral(text, row -> rest[row].startsWith(text))) {
      return false;
    }
    label = word;
    announced = true;
    return true;
  }

  private boolean takeValue() {
    boolean followed = isFollowed();
    IntFunction<String> text = row -> followed ? firstPart(rest[row]) : rest[row];
    if (!keep(Counts.where(rows, row -> !text.apply(row).isBlank()))) {
      return false;
    }
    Template.Slot slot =
        new KeyValue(entity, attribute, label, sorts, rows, text)
            .slot(literal.isEmpty() && !followed, slots.isEmpty() && !followed);
    entity.columns().all().add(slot.column());
    take(slot, text);
    return true;
  }

  /** Whether the value ends at the next separator, or may hold it. */
  private boolean isFollowed() {
    IntFunction<List<String>> parts = row -> KeyText.split(rest[row], separator, 3);
    BitSet longer = Counts.where(rows, row -> parts.apply(row).size() > 1);
    if (longer.isEmpty()) {
      return false;
    }
    List<String> next = longer.stream().mapToObj(row -> parts.apply(row).get(1)).toList();
    boolean marked =
        next.stream().allMatch(KeyText::startsWithTime)
            || (Set.copyOf(next).size() == 1 && Vocabulary.isLabel(next.get(0)));
    return (marked || !KeyText.isWeak(separator)) && keep(longer);
  }
}
