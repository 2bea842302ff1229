package dev.leanindex.operations.declaration;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * A YAML document as JSON values, with the line of each. It is built from the parser's events, so
 * that a limit stops the work as soon as it is passed.
 */
final class YamlTree {

  static final int MAX_DEPTH = 48;
  static final int MAX_ALIASES = 500;
  static final int MAX_VALUES = 100_000;

  /** Any other spelling of a number stays text, so that the choice 007 keeps its zeros. */
  private static final Pattern NUMBER =
      Pattern.compile("(0|-?[1-9][0-9]{0,99})(\\.[0-9]{1,99})?|-0\\.[0-9]{0,98}[1-9]");

  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final String MERGE = "<<";
  private static final String HINT =
      "Check the indentation and the brackets, put quotes around each template, and use plain spaces, not tabs or no-break spaces.";

  /** A value, and what it weighs once its aliases are written out. */
  private record Value(@Nullable Object json, int count, int height) {}

  private final Iterator<Event> events;
  private final List<LineMistake> mistakes;
  private final Map<List<String>, Integer> lines = new HashMap<>();
  private final Map<String, Value> anchors = new HashMap<>();
  private int aliases;
  private @Nullable Object root;

  private YamlTree(String text, List<LineMistake> mistakes) {
    this.mistakes = mistakes;
    events = new Parse(LoadSettings.builder().build()).parseString(text).iterator();
    while (events.hasNext()) {
      Event event = events.next();
      if (event instanceof NodeEvent) {
        Object document = value(event, List.of()).json;
        if (root != null && document != null) {
          mistakes.add(
              new LineMistake(line(event), "A second document begins here. Remove its --- line."));
        }
        root = root == null ? document : root;
      }
    }
  }

  /**
   * Empty if the text is no YAML, or is past a limit. What is wrong goes to the list either way.
   */
  static Optional<YamlTree> parse(String text, List<LineMistake> mistakes) {
    try {
      return Optional.of(new YamlTree(text, mistakes));
    } catch (LineMistake e) {
      mistakes.add(e);
    } catch (MarkedYamlEngineException e) {
      int line = line(e.getProblemMark());
      int begun = line(e.getContextMark().or(e::getProblemMark));
      String within = begun == line ? "" : ", in what begins at line " + begun;
      mistakes.add(
          new LineMistake(
              Math.min(line, (int) text.lines().count()),
              "This is not YAML: %s%s. %s".formatted(e.getProblem(), within, HINT)));
    } catch (ReaderException e) {
      String through = text.substring(0, text.indexOf(e.getCodePoint()) + 1);
      mistakes.add(
          new LineMistake(
              (int) through.lines().count(),
              "YAML does not allow the character U+%04X. Remove it.".formatted(e.getCodePoint())));
    } catch (YamlEngineException e) {
      mistakes.add(new LineMistake(1, "This is not YAML 1.2: " + e.getMessage()));
    }
    return Optional.empty();
  }

  @Nullable Object root() {
    return root;
  }

  /** The line of a value, or of the nearest around it that the text has. */
  int lineOf(List<String> path) {
    Integer line = lines.get(path);
    return line != null ? line : path.isEmpty() ? 1 : lineOf(path.subList(0, path.size() - 1));
  }

  private Value value(Event event, List<String> path) {
    lines.putIfAbsent(path, line(event));
    require(path.size() < MAX_DEPTH, event, "is nested more than %,d levels deep", MAX_DEPTH);
    Value value =
        switch (event.getEventId()) {
          case Alias -> alias((AliasEvent) event);
          case Scalar -> new Value(scalar((ScalarEvent) event), 1, 0);
          case SequenceStart -> sequence(path);
          default -> mapping(path);
        };
    require(
        path.size() + value.height < MAX_DEPTH,
        event,
        "is nested more than %,d levels deep",
        MAX_DEPTH);
    require(
        value.count <= MAX_VALUES,
        event,
        "has more than %,d values, with its aliases written out",
        MAX_VALUES);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), value));
    return value;
  }

  private Value alias(AliasEvent event) {
    require(++aliases <= MAX_ALIASES, event, "has more than %,d aliases", MAX_ALIASES);
    String name = event.getAlias().getValue();
    Value value = anchors.get(name);
    if (value == null) {
      throw new LineMistake(
          line(event),
          "*%s names no anchor that ends above it. Define &%1$s first, or put quotes around it."
              .formatted(name));
    }
    return value;
  }

  private @Nullable Object scalar(ScalarEvent event) {
    String text = event.getValue();
    if (event.getTag().filter(tag -> !tag.equals("tag:yaml.org,2002:str")).isPresent()) {
      mistakes.add(
          new LineMistake(
              line(event), "A tag has no meaning here. Remove it, or put quotes around the text."));
    }
    if (!event.isPlain() || event.getTag().isPresent()) {
      return text;
    }
    if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    }
    return NULLS.contains(text)
        ? null
        : NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  private Value sequence(List<String> path) {
    List<@Nullable Object> elements = new ArrayList<>();
    Value whole = new Value(elements, 1, 1);
    for (Event event = events.next(); event instanceof NodeEvent; event = events.next()) {
      Value element = value(event, below(path, Integer.toString(elements.size())));
      elements.add(element.json);
      whole = holding(whole, element);
    }
    return whole;
  }

  private Value mapping(List<String> path) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    Set<String> written = new HashSet<>();
    Value whole = new Value(members, 1, 1);
    for (Event event = events.next(); event instanceof NodeEvent; event = events.next()) {
      if (!(event instanceof ScalarEvent key)) {
        throw new LineMistake(
            line(event), "A name is expected here. Put quotes around a template.");
      }
      String name = key.getValue();
      List<String> inner = below(path, name);
      lines.putIfAbsent(inner, line(key));
      Value member = value(events.next(), inner);
      whole = holding(whole, member);
      if (!written.add(name)) {
        mistakes.add(
            new LineMistake(
                line(key),
                "Duplicate key %s: line %d has it already. Keep one, or rename this one."
                    .formatted(Refusal.quote(name), lineOf(inner))));
      } else if (name.equals(MERGE) && key.isPlain()) {
        Collection<?> merged =
            member.json instanceof List<?> list ? list : Collections.singleton(member.json);
        merged.forEach(map -> Json.members(map).forEach(members::putIfAbsent));
      } else {
        members.put(name, member.json);
      }
    }
    return whole;
  }

  private static Value holding(Value whole, Value part) {
    return new Value(whole.json, whole.count + part.count, Math.max(whole.height, part.height + 1));
  }

  private static List<String> below(List<String> path, String member) {
    return Stream.concat(path.stream(), Stream.of(member)).toList();
  }

  private static void require(boolean within, Event event, String excess, int limit) {
    if (!within) {
      throw new LineMistake(
          line(event),
          String.format(Locale.ROOT, "The file " + excess + ", which is the limit.", limit));
    }
  }

  private static int line(Event event) {
    return line(event.getStartMark());
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
