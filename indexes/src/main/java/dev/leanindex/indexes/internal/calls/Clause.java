package dev.leanindex.indexes.internal.calls;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A condition that DynamoDB can test. The parts whose truth is known drop out as it is built. */
public sealed interface Clause {

  /** As an expression, in which the function gives the placeholder of each operand. */
  String spell(Function<Object, String> placeholder);

  /** No fewer than DynamoDB counts against its limit, which takes in functions. */
  int operators();

  static Clause always() {
    return of(true);
  }

  static Clause never() {
    return of(false);
  }

  static Clause of(boolean holds) {
    return new Junction(holds, Set.of());
  }

  /** Each {@code ?} of the form takes an operand: an attribute's name, or an AttributeValue. */
  static Clause of(String form, Object... operands) {
    return new Term(form, List.of(operands), false);
  }

  static Clause exists(String attribute) {
    return of("attribute_exists(?)", attribute);
  }

  static Clause missing(String attribute) {
    return of("attribute_not_exists(?)", attribute);
  }

  static Clause hasType(String attribute, String type) {
    return of("attribute_type(?, ?)", attribute, AttributeValue.fromS(type));
  }

  /** Null stands for no attribute. */
  static Clause is(String attribute, @Nullable AttributeValue value) {
    if (value == null) {
      return missing(attribute);
    }
    return value.nul() == null ? of("? = ?", attribute, value) : hasType(attribute, "NULL");
  }

  static Clause isOneOf(String attribute, List<AttributeValue> values) {
    // IN takes at most 100.
    if (values.size() > 100) {
      return isOneOf(attribute, values.subList(0, 100))
          .or(isOneOf(attribute, values.subList(100, values.size())));
    }
    if (values.size() < 2) {
      return any(values.stream().map(value -> is(attribute, value)).toList());
    }
    String form = "? IN (?" + ", ?".repeat(values.size() - 1) + ")";
    return of(form, Stream.concat(Stream.of(attribute), values.stream()).toArray());
  }

  static Clause all(Collection<Clause> parts) {
    return join(true, parts);
  }

  static Clause any(Collection<Clause> parts) {
    return join(false, parts);
  }

  /** All of the parts, or with false any. */
  static Clause join(boolean all, Collection<Clause> parts) {
    Set<Clause> open = new LinkedHashSet<>();
    for (Clause part : parts) {
      if (part.equals(of(!all))) {
        return part;
      }
      if (part instanceof Junction junction && junction.all == all) {
        open.addAll(junction.parts);
      } else {
        open.add(part);
      }
    }
    return open.size() == 1
        ? open.iterator().next()
        : new Junction(all, Collections.unmodifiableSet(open));
  }

  default Clause and(Clause other) {
    return all(List.of(this, other));
  }

  default Clause or(Clause other) {
    return any(List.of(this, other));
  }

  /** A comparison with an attribute that is missing is false, so its opposite is true. */
  Clause not();

  /** One comparison or function. */
  record Term(String form, List<Object> operands, boolean negated) implements Clause {

    @Override
    public Clause not() {
      return new Term(form, operands, !negated);
    }

    @Override
    public int operators() {
      return (negated ? 1 : 0) + (form.startsWith("size") || form.contains(" AND ") ? 2 : 1);
    }

    @Override
    public String spell(Function<Object, String> placeholder) {
      StringBuilder text = new StringBuilder(negated ? "NOT " : "");
      int start = 0;
      for (Object operand : operands) {
        int mark = form.indexOf('?', start);
        text.append(form, start, mark).append(placeholder.apply(operand));
        start = mark + 1;
      }
      return text.append(form, start, form.length()).toString();
    }
  }

  /** All of the parts, or any. */
  record Junction(boolean all, Set<Clause> parts) implements Clause {

    @Override
    public Clause not() {
      return join(!all, parts.stream().map(Clause::not).toList());
    }

    @Override
    public int operators() {
      return parts.size() - 1 + parts.stream().mapToInt(Clause::operators).sum();
    }

    @Override
    public String spell(Function<Object, String> placeholder) {
      StringJoiner text = new StringJoiner(all ? " AND " : " OR ");
      for (Clause part : parts) {
        String inner = part.spell(placeholder);
        // AND binds first.
        text.add(all && part instanceof Junction ? "(" + inner + ")" : inner);
      }
      return text.toString();
    }
  }
}
