package dev.leanindex.functions.model;

import dev.leanindex.functions.model.IndexKey.Role;
import dev.leanindex.functions.model.Listing.SortField;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The model of {@code fleet.json}, whose keys are lowered, encoded, cut, reversed and sharded, and
 * whose indexes are local or have several attributes.
 */
final class Fleet {
  private static final List<String> SITES = List.of("s1", "s10");

  /** In the order of their lower case. */
  private static final List<String> IDS = List.of("a", "A1", "a10", "B", "c");

  private static final List<Instant> TIMES =
      Stream.of(
              "2026-06-22T23:59:59.999Z",
              "2026-06-23T00:00:00Z",
              "2026-06-23T09:14:00Z",
              "2026-06-25T00:00:00Z",
              "2026-06-26T12:00:00Z")
          .map(Instant::parse)
          .toList();

  static final Design DESIGN =
      new Design(
          "fleet",
          List.of(rides(), scans()),
          List.of(),
          List.of("site#s1 ride#A", "SITE#s1 ride#a"),
          2);

  private Fleet() {}

  private static Shape rides() {
    Shape rides = Plant.shape("ride", "rideId", IDS, "RIDE#%s").inLowerCase("rideId");
    List<String> emails = List.of("Ann@Example.com", "ann@example.com", "BOB@example.com");
    rides.fields =
        List.of(
            Field.of("email", emails.toArray()).odd(7),
            Field.of("state", "open", "done").byDefault("open").odd("DONE", "lost", 7),
            Field.of("assigneeId", "carl").odd("", 7).rare(),
            Field.of("dueAt", TIMES.toArray()).odd("soon"));
    Predicate<Map<String, Object>> open =
        ride -> !String.valueOf(ride.get("state")).equalsIgnoreCase("done");
    rides.actions = List.of(new Shape.Action("finish", open, "state", "done"));
    rides.claimable = open.and(ride -> ride.getOrDefault("assigneeId", "").equals(""));
    SortField due = SortField.of("dueAt", TIMES);
    rides.queue =
        new Listing(
            "rides",
            "GSI1",
            "waiting",
            List.of("true"),
            Plant.flag(rides.claimable),
            List.of(
                IndexKey.of("GSI1PK", Role.SPREAD, ride -> "waiting-1"),
                IndexKey.of("GSI1SK", Role.DERIVED, ride -> lower("due_" + text(ride, "dueAt")))),
            List.of(due));
    rides.listings =
        List.of(
            Plant.bySite("rides", SortField.of("rideId", IDS)),
            rides.queue,
            new Listing(
                "rides",
                "GSI2",
                "email",
                emails,
                ride ->
                    emails.stream()
                        .filter(
                            email ->
                                ride.get("email") instanceof String own
                                    && email.equalsIgnoreCase(own))
                        .collect(Collectors.toSet()),
                List.of(
                    IndexKey.of(
                        "GSI2PK", Role.DERIVED, ride -> lower("email_" + ride.get("email"))),
                    IndexKey.of(
                        "GSI2SK",
                        Role.DERIVED,
                        ride -> lower(text(ride, "dueAt") + "#" + ride.get("rideId")))),
                List.of(due, SortField.of("rideId", IDS)),
                false,
                false));
    return rides;
  }

  private static Shape scans() {
    Shape scans = Plant.shape("scan", "scanId", List.of("a", "a1", "a10", "b", "c"), "SCAN#%s");
    List<Integer> scores = List.of(999, 100, 10, 9, 0);
    List<BigDecimal> offsets =
        Stream.of("-10.5", "-9.5", "0.25", "2.5", "10.5").map(BigDecimal::new).toList();
    Map<String, String> encoded = Map.of("São Paulo", "S%C3%A3o%20Paulo", "a#b", "a%23b");
    List<String> cities = encoded.keySet().stream().sorted().toList();
    scans.fields =
        List.of(
            Field.of("crew", "day", "night"),
            Field.of("offset", offsets.toArray()),
            Field.of("score", scores.toArray()).odd("high"),
            Field.of("passed", true, false).odd("true"),
            Field.of("takenAt", TIMES.toArray()).inMillis(),
            Field.of(
                    "place",
                    Map.of("city", cities.get(0)),
                    Map.of("city", cities.get(1), "floor", 2),
                    Map.of("floor", 1),
                    Values.of("{'city': null}"))
                .odd("here"));
    Function<Map<String, Object>, Optional<String>> city =
        scan ->
            scan.get("place") instanceof Map<?, ?> place
                ? Optional.ofNullable((String) place.get("city"))
                : Optional.empty();
    Predicate<Map<String, Object>> passed = scan -> Objects.equals(scan.get("passed"), true);
    SortField score = SortField.of("score", scores);
    Function<Map<String, Object>, String> reversed =
        scan -> "%03d".formatted(999 - (Integer) scan.get("score"));
    scans.listings =
        List.of(
            new Listing(
                "scans",
                "GSI1",
                "place.city",
                cities,
                city,
                List.of(
                    IndexKey.of(
                        "GSI1PK",
                        Role.DERIVED,
                        scan -> "CITY#" + city.apply(scan).map(encoded::get).orElse("")),
                    IndexKey.of("GSI1SK", Role.DERIVED, reversed)),
                List.of(score)),
            new Listing(
                "scans",
                "GSI2",
                "daily",
                List.of("true"),
                Plant.flag(scan -> true),
                List.of(
                    IndexKey.of(
                        "GSI2PK",
                        Role.CUT,
                        scan -> "DAY#" + text(scan, "takenAt").substring(0, 10)),
                    IndexKey.of(
                        "GSI2SK",
                        Role.DERIVED,
                        scan -> "AT#" + ((Instant) scan.get("takenAt")).toEpochMilli())),
                List.of(SortField.of("takenAt", TIMES))),
            new Listing(
                "scans",
                "byCrew",
                "crew",
                List.of("day", "night"),
                scan ->
                    Optional.ofNullable((String) scan.get("crew"))
                        .filter(crew -> passed.test(scan)),
                List.of(
                    IndexKey.stored("crew"),
                    IndexKey.of("passedKey", Role.SPREAD, scan -> "PASSED-1"),
                    IndexKey.stored("offset"),
                    IndexKey.of("rankKey", Role.DERIVED, reversed)),
                List.of(SortField.of("offset", offsets), score)),
            new Listing(
                "scans",
                "LSI1",
                "siteId",
                SITES,
                scan -> Optional.of((String) scan.get("siteId")).filter(site -> !passed.test(scan)),
                List.of(
                    IndexKey.of("LSI1SK", Role.DERIVED, scan -> "FAILED#" + reversed.apply(scan))),
                List.of(score)));
    return scans;
  }

  private static String text(Map<String, Object> item, String time) {
    return Values.text(item.get(time));
  }

  private static String lower(String key) {
    return key.toLowerCase(Locale.ROOT);
  }
}
