package dev.leanindex.functions.model;

import static dev.leanindex.functions.model.Values.pick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.internal.sweep.Checkpoint;
import dev.leanindex.indexes.internal.sweep.TableSweep;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A table whose application spells keys in its own ways, under a declaration that does not own
 * them. Only a key that a careless writer has dropped or left behind may change, or one whose field
 * a caller changes.
 */
final class Depot {

  private static final String DECLARATION =
      """
      {'tables': {'depot': {
        'key': ['id'],
        'indexes': {'byName': {'key': ['N1', 'N2']}, 'todo': {'key': ['T1', 'T2']}},
        'entities': {'parcels': {
          'fields': {'id': 'id', 'name': 'keyText', 'seq': 'number', 'dueAt': 'time', 'note': 'text',
            'status': {'type': 'choice', 'of': ['open', 'busy', 'done'], 'partial': true}},
          'indexes': {
            'byName': {'key': ['NAME#{name}', 'SEQ#{seq:4}']},
            'todo': {'key': ['TODO', '{name}#{dueAt}'], 'sharded': true, 'selectedBy': 'todo',
              'when': {'status': {'oneOf': ['open', 'busy']}}}}}}}}}""";

  private static final String UNREADABLE = "Store #12";
  private static final List<String> NAMES =
      List.of(
          "ann", "Ann Lee", "Zoë & Sons, Ltd.", "A name that is too long for its key", UNREADABLE);
  private static final List<String> TIMES =
      List.of("2026-06-23T09:14:00.000Z", "2027-01-05T00:00:07.000Z");
  private static final String EXTRA = "#SUMMER";

  private static final List<UnaryOperator<String>> NAME_SPELLINGS =
      List.of(
          name -> name,
          name -> name.toUpperCase(Locale.ROOT),
          name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"),
          name -> name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}0-9]+", "-"),
          name -> name.substring(0, Math.min(name.length(), 20)));
  private static final List<UnaryOperator<String>> TIME_SPELLINGS =
      List.of(
          time -> time,
          time -> time.replace(".000", ""),
          time -> time.replace("Z", "123+00:00"),
          time -> time.toLowerCase(Locale.ROOT),
          time -> time.substring(0, 10),
          time -> time + EXTRA);

  /** An item as it was last written, and as it has to be once the stream has caught up. */
  private record Parcel(Map<String, Object> written, Map<String, Object> settled) {}

  private final Service service = Service.declared(DECLARATION);
  private final OtherWriter stored = service.stored("depot");
  private final LateStream stream = new LateStream(service, "depot");
  private final Map<String, Parcel> parcels = new TreeMap<>();
  private volatile Fault weather = (call, onward) -> onward.send(call);

  Depot() {
    service.network.inject((call, onward) -> weather.strike(call, onward));
  }

  void run(long seed) {
    Random random = new Random(seed);
    String id = "p" + random.nextInt(8);
    int roll = parcels.containsKey(id) ? random.nextInt(20) : 0;
    Map<String, Object> item = new HashMap<>(roll == 0 ? Map.of() : parcels.get(id).settled);
    weather = (call, onward) -> onward.send(call);
    switch (roll) {
      case 0, 1, 2, 3, 4 -> put(ofApplication(id, random), null);
      case 5, 6 -> closeCarelessly(item);
      case 7, 8 -> dropKeys(item);
      case 9, 10 -> patch(item, "note", "n" + random.nextInt(3));
      case 11, 12 -> patch(item, "dueAt", pick(TIMES, random));
      case 13, 14 -> patch(item, "status", pick(List.of("open", "busy", "done"), random));
      case 15 -> {
        TableSweep.repair(service.client(), service.deployed("depot"))
            .from(Checkpoint.start(1))
            .build()
            .run();
        check(false);
      }
      default -> {
        weather =
            pick(
                List.of(
                    weather,
                    Faults.loseReply().on("UpdateItem", 1),
                    Faults.deny().on("UpdateItem", 1)),
                random);
        stream.deliverSome(random);
        check(false);
      }
    }
    service.operations();
    service.logged();
  }

  void settleAndCheck() {
    weather = (call, onward) -> onward.send(call);
    stream.deliverAll();
    check(true);
  }

  private static Map<String, Object> ofApplication(String id, Random random) {
    String name = pick(NAMES, random);
    String time = pick(TIMES, random);
    int seq = pick(List.of(7, 120, 1234567), random);
    String status = pick(List.of("open", "busy", "done", "blocked"), random);
    String spelt = pick(NAME_SPELLINGS, random).apply(name);
    Map<String, Object> item = new HashMap<>();
    item.putAll(Map.of("id", id, "name", name, "seq", seq, "dueAt", time, "status", status));
    item.put("N1", pick(List.of("NAME#", "NAME#", "NAME2#"), random) + spelt);
    item.put("N2", pick(List.of("SEQ#%04d", "SEQ#%d", "SEQ#%010d"), random).formatted(seq));
    if (!status.equals("done")) {
      item.put("T1", pick(List.of("TODO", "TODO", "TODO#0"), random));
      item.put("T2", spelt + "#" + pick(TIME_SPELLINGS, random).apply(time));
    }
    return item;
  }

  /** The keys go, unless they have a form of their own. */
  private void closeCarelessly(Map<String, Object> item) {
    item.put("status", "done");
    Map<String, Object> settled = new HashMap<>(item);
    if (!hasForeignSort(item) && !"TODO#0".equals(item.get("T1"))) {
      settled.keySet().removeAll(List.of("T1", "T2"));
    }
    put(item, settled);
  }

  private void dropKeys(Map<String, Object> item) {
    item.keySet().removeAll(List.of("N1", "N2", "T1", "T2"));
    Map<String, Object> settled = new HashMap<>(item);
    if ((int) item.get("seq") < 10_000) {
      settled.put("N1", "NAME#" + item.get("name"));
      settled.put("N2", "SEQ#%04d".formatted(item.get("seq")));
    }
    if (isDue(item) && !item.get("name").equals(UNREADABLE)) {
      enter(settled);
    }
    put(item, settled);
  }

  private void patch(Map<String, Object> before, String field, String value) {
    Map<String, Object> item = new HashMap<>(before);
    boolean changes = !value.equals(item.put(field, value));
    boolean enters =
        isDue(item)
            && !isDue(before)
            && (before.get("status").equals("done") || !before.containsKey("T1"));
    boolean moves = changes && field.equals("dueAt");
    boolean unspellable = item.get("name").equals(UNREADABLE);
    String exact = before.get("name") + "#" + before.get("dueAt");
    // An item whose key is still to be removed may come back with it, which a settled one cannot.
    if (unspellable && field.equals("status") && isDue(item) && !isDue(before)) {
      return;
    }
    int status = service.send("PATCH", "/parcels/" + item.get("id"), Map.of(field, value)).status();
    assertThat(status)
        .as("%s=%s on %s", field, value, before)
        .isEqualTo(moves && unspellable ? 400 : 200);
    if (status == 400 || !changes) {
      return;
    }
    if (enters) {
      enter(item);
    } else if (field.equals("status") && value.equals("done")) {
      item.keySet().removeAll(List.of("T1", "T2"));
    } else if (moves && item.containsKey("T2") && (isDue(item) || !hasForeignSort(item))) {
      item.put("T2", exact.replace((String) before.get("dueAt"), value));
    }
    parcels.put((String) item.get("id"), new Parcel(item, item));
    assertThat(plain((String) item.get("id")))
        .as("%s=%s on %s", field, value, before)
        .isEqualTo(stored(item));
  }

  private static void enter(Map<String, Object> item) {
    item.put("T1", "TODO");
    item.put("T2", item.get("name") + "#" + item.get("dueAt"));
  }

  private static boolean isDue(Map<String, Object> item) {
    return List.of("open", "busy").contains(item.get("status"));
  }

  private static boolean hasForeignSort(Map<String, Object> item) {
    return item.get("T2") instanceof String key && key.endsWith(EXTRA);
  }

  private void put(Map<String, Object> written, Map<String, Object> settled) {
    stored.put(stored(written));
    parcels.put(
        (String) written.get("id"), new Parcel(written, settled == null ? written : settled));
  }

  private void check(boolean settled) {
    for (var item : stored.scan(null)) {
      Parcel parcel = parcels.get(stored.id(item));
      var found = new HashMap<>(item);
      found.remove("leanindexToken");
      assertThat((Object) found)
          .isIn(stored(parcel.settled), stored(settled ? parcel.settled : parcel.written));
    }
  }

  private Object plain(String id) {
    var item = new HashMap<>(stored.get(id));
    item.remove("leanindexToken");
    return item;
  }

  private static Map<String, AttributeValue> stored(Map<String, Object> item) {
    Map<String, AttributeValue> attributes = new HashMap<>();
    item.forEach((name, value) -> attributes.put(name, OtherWriter.value(value)));
    return attributes;
  }
}
