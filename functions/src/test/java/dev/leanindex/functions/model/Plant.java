package dev.leanindex.functions.model;

import dev.leanindex.functions.model.IndexKey.Role;
import dev.leanindex.functions.model.Listing.SortField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The model of the single table that {@code plant.json} declares. */
final class Plant {
  private static final List<String> SITES = List.of("s1", "s10");
  private static final List<String> NAMES = List.of("a", "a1", "a10", "a2", "b");

  /** Without padding, their text would sort otherwise. */
  private static final List<Integer> NUMBERS = List.of(0, 9, 10, 100, 999);

  private static final String A_TIME = Values.text(Values.TIMES.get(2));

  static final Design DESIGN = design(List.of(machines(), jobs(), visits()));

  private Plant() {}

  private static Design design(List<Shape> shapes) {
    List<String> strangeIds =
        SITES.stream()
            .flatMap(
                site ->
                    Stream.of("JOB#9", "JOB#0010", "JOB#00x", "NOTE#a")
                        .map(sort -> "SITE#" + site + " " + sort))
            .toList();
    Function<Map<String, Object>, Object> sortKey =
        item ->
            shapes.stream()
                .filter(shape -> item.keySet().containsAll(shape.keyFields))
                .map(shape -> shape.id(item).split(" ")[1])
                .findAny()
                .orElseThrow();
    Stream<Object> sortKeys = shapes.stream().flatMap(shape -> shape.keys.stream()).map(sortKey);
    List<Object> scale =
        Stream.concat(sortKeys, Stream.of("JOB#", "N")).distinct().sorted().toList();
    Listing details = bySite("siteDetails", new SortField("SK", scale, sortKey));
    return new Design("plant", shapes, List.of(details), strangeIds, 3);
  }

  private static Shape machines() {
    Shape machines = shape("machine", "machineId", NAMES, "MACHINE#%s");
    machines.fields =
        List.of(
            Field.of("state", "running", "stopped").byDefault("running").odd("idle", 7),
            Field.of(
                    "tags",
                    Set.of("hot"),
                    Set.of("loud", "hot", "big"),
                    Set.of("hot", "retired"),
                    Set.of("hotter"),
                    Set.of())
                .odd("hot"),
            Field.of(
                    "specs",
                    Values.of("{'motor': {'rpm': 1500, 'on': true}, 'colour': 'red'}"),
                    Values.of("{'motor': {'gap': 0.12345678901234567890123456789}}"),
                    Values.of("{'motor': {'rpm': null}, 'belts': [2, null, {'worn': null}]}"),
                    Values.of("{'motor': 'none', 'colour': null, 'belts': []}"),
                    Map.of())
                .odd("none"),
            Field.time("checkedAt"));
    machines.foreign = keysOfGsi2();
    Predicate<Map<String, Object>> stopped = machine -> "stopped".equals(machine.get("state"));
    machines.actions =
        List.of(
            new Shape.Action("stop", stopped.negate(), "state", "stopped"),
            new Shape.Action("start", stopped, "state", "running"));
    machines.listings =
        List.of(
            bySite("machines", SortField.of("machineId", NAMES)),
            new Listing(
                "machines",
                "GSI1",
                "ailing",
                List.of("true"),
                flag(stopped.or(tagged("hot")).and(tagged("retired").negate())),
                List.of(
                    IndexKey.of("GSI1PK", Role.DERIVED, machine -> "TODO"),
                    IndexKey.of(
                        "GSI1SK", Role.DERIVED, machine -> Values.text(machine.get("checkedAt")))),
                List.of(SortField.of("checkedAt", Values.TIMES))));
    return machines;
  }

  private static Shape jobs() {
    Field priority = Field.of("priority", "now", "soon", "later").byDefault("soon").odd("never", 7);
    Field due = Field.time("dueAt").required().odd("tomorrow");
    Shape jobs = shape("job", "number", NUMBERS, "JOB#%03d");
    jobs.fields =
        List.of(
            priority,
            due,
            Field.of("assigneeId", "carl").odd("", 7).rare(),
            Field.of(
                    "steps",
                    Values.of("[{'do': 'oil'}, {'do': 'dry', 'hours': 1.5}, {'do': 'oil'}]"),
                    Values.of("[{'parts': ['nut', 12345678901234567890123]}]"),
                    List.of())
                .odd(7));
    jobs.foreign = keysOfGsi2();
    jobs.claimable = job -> job.getOrDefault("assigneeId", "").equals("");
    // An absent or unknown choice ranks as its default.
    SortField rank =
        new SortField(
            "priority",
            priority.values,
            job ->
                priority.values.contains(job.getOrDefault("priority", ""))
                    ? job.get("priority")
                    : "soon");
    jobs.listings =
        List.of(
            bySite("jobs", SortField.of("number", NUMBERS)),
            new Listing(
                "jobs",
                "GSI1",
                "waiting",
                List.of("true"),
                flag(jobs.claimable),
                List.of(
                    IndexKey.of("GSI1PK", Role.SHARDED, job -> "TODO"),
                    IndexKey.of(
                        "GSI1SK",
                        Role.DERIVED,
                        job -> rank.place(job) + "#" + Values.text(job.get("dueAt")),
                        due)),
                List.of(rank, SortField.of("dueAt", Values.TIMES))));
    return jobs;
  }

  private static Shape visits() {
    Field crew = Field.of("crew", "day", "night").required().odd(7);
    Field worker = Field.of("workerId", "ann", "anna", "bob").required();
    Field arrived = Field.time("arrivedAt").required().odd("at noon");
    Shape visits = shape("visit", "visitId", NAMES, "VISIT#%s");
    visits.fields = List.of(crew, worker, arrived, Field.of("note", "One", "Two"));
    visits.foreign = List.of(Field.of("GSI1PK", "TODO"), Field.of("GSI1SK", A_TIME, "1#" + A_TIME));
    visits.listings =
        List.of(
            bySite("visits", SortField.of("visitId", NAMES)),
            new Listing(
                "visits",
                "GSI2",
                "crew",
                List.of("day", "night"),
                visit ->
                    visit.get("crew") instanceof String name ? Optional.of(name) : Optional.empty(),
                List.of(
                    IndexKey.of("GSI2PK", Role.DERIVED, visit -> "CREW#" + visit.get("crew"), crew),
                    IndexKey.of(
                        "GSI2SK",
                        Role.HOME,
                        visit -> visit.get("workerId") + "#" + Values.text(visit.get("arrivedAt")),
                        worker,
                        arrived)),
                List.of(
                    SortField.of("workerId", worker.values),
                    SortField.of("arrivedAt", Values.TIMES))));
    return visits;
  }

  static Shape shape(String type, String idField, List<?> ids, String sortKey) {
    List<Map<String, Object>> keys = new ArrayList<>();
    SITES.forEach(site -> ids.forEach(id -> keys.add(Map.of("siteId", site, idField, id))));
    Shape shape =
        new Shape(
            type + "s",
            List.of("siteId", idField),
            keys,
            item -> "SITE#" + item.get("siteId") + " " + sortKey.formatted(item.get(idField)));
    shape.type = type;
    return shape;
  }

  /** They put an item among the visits, in an index that its entity does not declare. */
  private static List<Field> keysOfGsi2() {
    return List.of(Field.of("GSI2PK", "CREW#day"), Field.of("GSI2SK", "ann#" + A_TIME));
  }

  static Listing bySite(String route, SortField sort) {
    return new Listing(
        route,
        null,
        "siteId",
        SITES,
        item -> Optional.of((String) item.get("siteId")),
        List.of(),
        List.of(sort));
  }

  private static Predicate<Map<String, Object>> tagged(String tag) {
    return machine -> machine.get("tags") instanceof Set<?> tags && tags.contains(tag);
  }

  static Function<Map<String, Object>, Optional<String>> flag(Predicate<Map<String, Object>> rule) {
    return item -> rule.test(item) ? Optional.of("true") : Optional.empty();
  }
}
