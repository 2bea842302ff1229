package dev.leanindex.functions.model;

import dev.leanindex.functions.model.IndexKey.Role;
import dev.leanindex.functions.model.Listing.SortField;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The model of {@code desk.json}, whose lists have each and until. */
final class Desk {
  private static final List<String> NAMES = List.of("a", "a1", "b", "c", "d");
  private static final List<String> TAGS = List.of("c", "c#", "c#1");

  /** In the order of their bytes, which no separator after them may disturb. */
  private static final List<String> TITLES = List.of("a", "a b", "a!", "a#", "ab");

  static final Design DESIGN =
      new Design("desk", List.of(notes(), tasks()), List.of(), List.of("SITE#s1 MEMO#a"), 2);

  private Desk() {}

  private static Shape notes() {
    Shape notes = Plant.shape("note", "noteId", NAMES, "NOTE#%s");
    notes.fields =
        List.of(
            Field.of("state", "draft", "published").odd("hidden", 7).rare(),
            set("tags"),
            Field.of("title", TITLES.toArray()).odd(7),
            Field.time("createdAt").fixed().inMillis(),
            Field.time("publishedAt").inMillis().rare());
    Predicate<Map<String, Object>> draft = note -> "draft".equals(note.get("state"));
    notes.actions = List.of(new Shape.Action("publish", draft, "state", "published"));
    SortField time = firstOf("publishedAt", "createdAt");
    notes.listings =
        List.of(
            Plant.bySite("notes", SortField.of("noteId", NAMES)),
            new Listing(
                    "notes",
                    "GSI1",
                    "published",
                    List.of("true"),
                    Plant.flag(draft.negate()),
                    List.of(
                        IndexKey.of("GSI1PK", Role.SHARDED, note -> "FEED"),
                        IndexKey.of(
                            "GSI1SK",
                            Role.DERIVED,
                            note ->
                                "AT#%013d"
                                    .formatted(
                                        ((Instant) time.value().apply(note)).toEpochMilli()))),
                    List.of(time))
                .untilNow(),
            each("notes", "byTag", "tags", "tags", draft.negate(), time).untilNow(),
            each("notes", "byTitle", "tag", "tags", note -> true, SortField.of("title", TITLES)));
    return notes;
  }

  private static Shape tasks() {
    List<String> ranks = List.of("high", "normal", "low");
    Shape tasks = Plant.shape("task", "taskId", NAMES, "TASK#%s");
    tasks.fields =
        List.of(
            Field.of("priority", ranks.toArray()).byDefault("normal").odd("never", 7),
            Field.of("team", "red", "blue", "green").odd(7),
            set("labels"),
            Field.of("assigneeId", "carl").odd("", 7).rare(),
            Field.time("openedAt").fixed(),
            Field.time("snoozedUntil").rare());
    tasks.claimable = task -> task.getOrDefault("assigneeId", "").equals("");
    SortField rank =
        new SortField(
            "priority",
            ranks,
            task ->
                ranks.contains(task.getOrDefault("priority", ""))
                    ? task.get("priority")
                    : "normal");
    SortField time = firstOf("snoozedUntil", "openedAt");
    tasks.queue =
        new Listing(
                "tasks",
                "GSI1",
                "ready",
                List.of("true"),
                Plant.flag(tasks.claimable),
                List.of(
                    IndexKey.of("GSI1PK", Role.SHARDED, task -> "READY"),
                    IndexKey.of(
                        "GSI1SK",
                        Role.DERIVED,
                        task -> rank.place(task) + "#" + Values.text(time.value().apply(task)))),
                List.of(rank, time))
            .untilNow();
    tasks.listings =
        List.of(
            Plant.bySite("tasks", SortField.of("taskId", NAMES)),
            tasks.queue,
            new Listing(
                    "tasks",
                    "GSI2",
                    "team",
                    List.of("red", "blue", "green"),
                    task ->
                        task.get("team") instanceof String team
                            ? Optional.of(team)
                            : Optional.empty(),
                    List.of(
                        IndexKey.of("GSI2PK", Role.SHARDED, task -> "TEAM#" + task.get("team")),
                        IndexKey.of(
                            "GSI2SK", Role.DERIVED, task -> Values.text(task.get("openedAt")))),
                    List.of(SortField.of("openedAt", Values.TIMES)))
                .untilNow(),
            each("tasks", "byLabel", "labels", "labels", task -> true, rank, time).untilNow());
    return tasks;
  }

  private static Field set(String name) {
    Set<String> tooMany =
        IntStream.rangeClosed(0, 100)
            .mapToObj(i -> i == 0 ? "c" : "c#" + i)
            .collect(Collectors.toSet());
    return Field.of(name, Set.of("c"), Set.of("c#"), Set.of("c", "c#1"), Set.copyOf(TAGS), Set.of())
        .odd("c", tooMany);
  }

  private static SortField firstOf(String first, String second) {
    return new SortField(first, Values.TIMES, item -> item.getOrDefault(first, item.get(second)));
  }

  private static Listing each(
      String route,
      String name,
      String selector,
      String set,
      Predicate<Map<String, Object>> rule,
      SortField... sort) {
    return Listing.each(
        route,
        name,
        selector,
        TAGS,
        item ->
            rule.test(item) && item.get(set) instanceof Set<?> members && members.size() <= 100
                ? members.stream().map(String.class::cast).collect(Collectors.toSet())
                : Set.of(),
        List.of(sort));
  }
}
