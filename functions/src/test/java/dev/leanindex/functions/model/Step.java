package dev.leanindex.functions.model;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** One operation of a script. Its details follow from its seed. */
record Step(Kind kind, Shape shape, int item, long seed) {
  enum Kind {
    CREATE(4),
    PATCH(4),
    ACTION(2),
    CLAIM(1),
    DELETE(1),
    DIRECT_PUT(3),
    DIRECT_SET(5),
    DIRECT_KEY(1),
    DIRECT_DELETE(1),
    DIRECT_UNDECLARED(2),
    DELIVER(4),
    INDEX_CATCHES_UP(2),
    LIST(3),
    BATCH(1);

    private final int weight;

    Kind(int weight) {
      this.weight = weight;
    }
  }

  static Arbitrary<Step> any(List<Design> designs) {
    List<Shape> shapes = designs.stream().flatMap(design -> design.shapes().stream()).toList();
    boolean typed = shapes.stream().allMatch(shape -> shape.type != null);
    Arbitrary<Kind> kinds =
        Arbitraries.frequency(
            Arrays.stream(Kind.values())
                .filter(kind -> typed || kind != Kind.DIRECT_UNDECLARED)
                .map(kind -> Tuple.of(kind.weight, kind))
                .toList());
    return Combinators.combine(
            kinds,
            Arbitraries.of(shapes),
            Arbitraries.integers().between(0, shapes.get(0).keys.size() - 1),
            Arbitraries.randomValue(Random::nextLong))
        .as(Step::new);
  }

  /** The key fields of its item. */
  Map<String, Object> key() {
    return shape.keys.get(item);
  }
}
