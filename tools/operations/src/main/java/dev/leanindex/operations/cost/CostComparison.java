package dev.leanindex.operations.cost;

import static dev.leanindex.operations.internal.formats.NumberText.dollars;
import static dev.leanindex.operations.internal.formats.NumberText.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The three projections under one workload, and which to choose. */
public record CostComparison(TableShape shape, Traffic traffic, Prices prices) {
  private static final List<Projection> WIDER = List.of(Projection.INCLUDE, Projection.ALL);

  public Estimate of(Projection projection) {
    return new Estimate(projection, shape, traffic, prices);
  }

  public List<Estimate> estimates() {
    return Stream.of(Projection.values()).map(this::of).toList();
  }

  /** The cheapest. Among equals the widest, which answers the most reads in one hop. */
  public Projection recommended() {
    return estimates().stream()
        .reduce((best, wider) -> wider.dollars() <= best.dollars() ? wider : best)
        .orElseThrow()
        .projection();
  }

  public Optional<BreakEven> breakEven(Projection wider) {
    return BreakEven.between(of(Projection.KEYS_ONLY), of(wider));
  }

  public String headline() {
    Estimate best = of(recommended());
    if (best.projection() == Projection.KEYS_ONLY) {
      Estimate next =
          of(Projection.INCLUDE).dollars() < of(Projection.ALL).dollars()
              ? of(Projection.INCLUDE)
              : of(Projection.ALL);
      return isNearTie(best.dollars(), next.dollars())
          ? "Use keys-only: %s a month. %s costs less than a cent more."
              .formatted(dollars(best.dollars()), next.projection())
          : "Use keys-only: %s a month, against %s for %s."
              .formatted(dollars(best.dollars()), dollars(next.dollars()), next.projection());
    }
    double keysOnly = of(Projection.KEYS_ONLY).dollars();
    if (isNearTie(best.dollars(), keysOnly)) {
      return "Use %s: %s a month. Keys-only costs less than a cent more."
          .formatted(best.projection(), dollars(best.dollars()));
    }
    return "Use %s: %s a month. Keys-only %s here, at %s."
        .formatted(
            best.projection(),
            dollars(best.dollars()),
            keysOnly > best.dollars() ? "loses" : "saves nothing",
            dollars(keysOnly));
  }

  /** The break-even points, and what the recommendation rests on. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    WIDER.forEach(wider -> remarks.add(crossing(wider)));
    if (traffic.consistent()) {
      remarks.add(
          shape.local() == 0
              ? "A consistent list reads the table, whatever its index holds."
              : "A consistent list reads the table, unless its index is local and holds its fields.");
    } else if (recommended() == Projection.INCLUDE) {
      boolean all = of(Projection.ALL).dollars() <= of(Projection.KEYS_ONLY).dollars();
      remarks.add(
          "INCLUDE pays only while pages ask for the fields that it holds."
              + " If they all need whole items, use %s.".formatted(all ? "ALL" : "keys-only"));
    }
    return remarks;
  }

  /** Whether the dearer amount would be printed just like the cheaper. */
  private static boolean isNearTie(double cheaper, double dearer) {
    return dearer > cheaper && dollars(dearer).equals(dollars(cheaper));
  }

  private String crossing(Projection wider) {
    BreakEven point = breakEven(wider).orElse(null);
    if (point == null) {
      return wider + " saves nothing on a page, so it never overtakes keys-only.";
    }
    if (point.reads() < 1) {
      return wider + " is cheaper than keys-only from the first page.";
    }
    String crossing =
        "%s is cheaper than keys-only above %s pages a month"
            .formatted(wider, number(Math.floor(point.reads())));
    return point.readsPerWrite() == 0
        ? crossing + "."
        : "%s (storage aside, %s pages per write)."
            .formatted(crossing, number(point.readsPerWrite()));
  }
}
