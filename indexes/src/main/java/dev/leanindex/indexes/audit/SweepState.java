package dev.leanindex.indexes.audit;

import dev.leanindex.indexes.audit.Tally.Cases;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.Reconciler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The running state of a sweep. A count and the position that it belongs to change under one lock,
 * so a checkpoint taken at any moment counts every item once.
 */
final class SweepState {
  private static final String UNEXPLAINED =
      "it would pass 400 KB, or has a bad key of an index that is not declared";

  private static final List<String> START_OF_SIDE_TABLE = List.of(Suspect.SIDE);

  private record FindingType(String index, Finding.Kind kind) {}

  private final Table table;
  private final List<Checkpoint.Segment> segments;
  private final List<Set<List<String>>> pending = new ArrayList<>();
  private final Map<FindingType, Cases> findings = new HashMap<>();
  private long scanned;
  private long drifted;
  private long repaired;
  private long overtaken;
  private long unfixable;
  private Cases rejected;
  private Tally.Consumed consumed;

  SweepState(Table table, Checkpoint from) {
    this.table = table;
    segments = new ArrayList<>(from.segments());
    segments.forEach(segment -> pending.add(new LinkedHashSet<>(segment.pending())));
    Tally tally = from.tally();
    scanned = tally.scanned();
    drifted = tally.drifted();
    repaired = tally.repaired();
    overtaken = tally.overtaken();
    unfixable = tally.unfixable();
    rejected = tally.rejected();
    consumed = tally.consumed();
    for (Tally.Group group : tally.findings()) {
      findings.put(new FindingType(group.index(), group.kind()), group.cases());
    }
  }

  synchronized boolean isScanned(int segment) {
    return segments.get(segment).scanned();
  }

  synchronized boolean isInSideTable(int segment) {
    return segments.get(segment).after().indexOf(Suspect.SIDE) == 0;
  }

  /** A key of the table, or of the side table if the segment has come to that. */
  synchronized @Nullable Key after(int segment) {
    List<String> parts = segments.get(segment).after();
    return parts.isEmpty() || parts.equals(START_OF_SIDE_TABLE)
        ? null
        : Suspect.of(table, parts).shown();
  }

  synchronized List<Suspect> pending(int segment) {
    return pending.get(segment).stream().map(parts -> Suspect.of(table, parts)).toList();
  }

  /** Counts a page of the table and moves past it. */
  synchronized void recordPage(
      int segment, Map<Suspect, List<Finding>> items, @Nullable Key next, boolean repairs) {
    scanned += items.size();
    List<String> end = table.physical().sideLists().isEmpty() ? List.of() : START_OF_SIDE_TABLE;
    advance(segment, items, next == null ? end : next.parts(), repairs);
  }

  /** The same for what is left over in a page of the side table. */
  synchronized void recordSidePage(
      int segment, Map<Suspect, List<Finding>> orphans, @Nullable Key next, boolean repairs) {
    advance(segment, orphans, next == null ? List.of() : new Suspect(null, next).parts(), repairs);
  }

  private void advance(
      int segment, Map<Suspect, List<Finding>> page, List<String> after, boolean repairs) {
    page.forEach(
        (suspect, found) -> {
          count(suspect.shown(), found);
          if (found.stream().anyMatch(finding -> finding.kind().isFixable())) {
            drifted++;
            if (repairs) {
              pending.get(segment).add(suspect.parts());
            }
          }
        });
    segments.set(segment, new Checkpoint.Segment(after.isEmpty(), after, List.of()));
  }

  /**
   * Counts the end of a pending repair.
   *
   * @param mayBeOurs whether an item that is found right may owe that to an update of this sweep
   */
  synchronized void recordRepair(
      int segment, Suspect suspect, ItemRepair.Result result, boolean mayBeOurs) {
    pending.get(segment).remove(suspect.parts());
    consumed = consumed.plus(new Tally.Consumed(0, 0, result.failedWrites(), result.indexWrites()));
    if (result.outcome() == Reconciler.Outcome.REJECTED) {
      Optional<Finding> cause = firstUnfixable(result.findings());
      rejected = rejected.plus(suspect.shown(), cause.map(Finding::reason).orElse(unexplained()));
      // An item with such a finding was counted when it was scanned.
      unfixable += cause.isPresent() ? 0 : 1;
    } else if (mayBeOurs || result.outcome() == Reconciler.Outcome.REPAIRED) {
      repaired++;
    } else {
      overtaken++;
    }
  }

  private String unexplained() {
    return table.physical().sideLists().isEmpty()
        ? UNEXPLAINED
        : "its manifest in the side table would pass 400 KB; or " + UNEXPLAINED;
  }

  synchronized void recordUnits(Budget spent) {
    consumed = consumed.plus(new Tally.Consumed(spent.readUnits(), spent.writeUnits(), 0, 0));
  }

  synchronized Tally tally() {
    List<Tally.Group> groups = new ArrayList<>();
    List<String> names = new ArrayList<>(table.physical().indexNames());
    names.add(Tally.TABLE_KEY);
    for (String index : names) {
      for (Finding.Kind kind : Finding.Kind.values()) {
        Cases cases = findings.get(new FindingType(index, kind));
        if (cases != null) {
          groups.add(new Tally.Group(index, kind, cases));
        }
      }
    }
    return new Tally(scanned, drifted, repaired, overtaken, unfixable, rejected, groups, consumed);
  }

  synchronized Checkpoint checkpoint() {
    List<Checkpoint.Segment> now = new ArrayList<>();
    for (int i = 0; i < segments.size(); i++) {
      Checkpoint.Segment segment = segments.get(i);
      now.add(
          new Checkpoint.Segment(segment.scanned(), segment.after(), List.copyOf(pending.get(i))));
    }
    return new Checkpoint(now, tally());
  }

  private void count(Key key, List<Finding> found) {
    unfixable += firstUnfixable(found).isPresent() ? 1 : 0;
    // Both keys of an index may be wrong, and that is one item.
    Set<FindingType> counted = new HashSet<>();
    for (Finding finding : found) {
      Index index = finding.index();
      FindingType type =
          new FindingType(index.isTableItself() ? Tally.TABLE_KEY : index.name(), finding.kind());
      if (counted.add(type)) {
        findings.put(type, findings.getOrDefault(type, Cases.NONE).plus(key, finding.reason()));
      }
    }
  }

  private static Optional<Finding> firstUnfixable(List<Finding> found) {
    return found.stream().filter(finding -> finding.kind().keepsItemOut()).findFirst();
  }
}
