package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A way into nested JSON, such as {@code user.login} or {@code labels[0].name}. */
record MemberPath(List<String> steps) {
  /** What is at the end of the way, or the null or the empty array at which it ends early. */
  record Found(@Nullable Object value, boolean whole) {}

  static MemberPath of(String text) {
    return new MemberPath(List.of(text.replaceAll("\\[(\\d+)]", ".$1").split("\\.")));
  }

  boolean is(String name) {
    return simplified(steps.size()).equals(Columns.simplify(name));
  }

  /** Whether a column only resembles the way, as user_id does user.id beside a column user. */
  boolean passesBy(String column, List<String> columns) {
    return is(column) && !of(column).equals(this) && columns.contains(steps.get(0));
  }

  /** The rest of the way, if it leads through this name. A name may hold dots itself. */
  Optional<MemberPath> after(String name) {
    String simple = Columns.simplify(name);
    return IntStream.rangeClosed(1, steps.size())
        .filter(taken -> simplified(taken).equals(simple))
        .mapToObj(this::without)
        .findFirst();
  }

  /** Empty if the value has no such member. */
  Optional<Found> in(@Nullable Object value) {
    if (steps.isEmpty() || value == null || value.equals(List.of())) {
      return Optional.of(new Found(steps.isEmpty() ? value : null, steps.isEmpty()));
    }
    if (value instanceof List<?> list && steps.get(0).matches("[0-9]{1,9}")) {
      int index = Integer.parseInt(steps.get(0));
      return index < list.size() ? without(1).in(list.get(index)) : Optional.empty();
    }
    Map<String, @Nullable Object> members = Json.members(value);
    // An object may have both id and _id.
    Optional<Found> exact =
        members.containsKey(steps.get(0))
            ? without(1).in(members.get(steps.get(0)))
            : Optional.empty();
    if (exact.isPresent()) {
      return exact;
    }
    for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
      Optional<Found> found = after(member.getKey()).flatMap(rest -> rest.in(member.getValue()));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private String simplified(int taken) {
    return Columns.simplify(String.join("", steps.subList(0, taken)));
  }

  private MemberPath without(int taken) {
    return new MemberPath(steps.subList(taken, steps.size()));
  }
}
