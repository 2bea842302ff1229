package dev.leanindex.functions.model;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Random writes through the API and past it, with a late and failing stream, lagging indexes,
 * throttling, partial batches and lost replies. {@code -Dleanindex.operations=100000} runs longer.
 */
@AddLifecycleHook(
    value = ModelPropertyTest.Length.class,
    propagateTo = PropagationMode.ALL_DESCENDANTS)
class ModelPropertyTest {
  private static final int OPERATIONS = Integer.getInteger("leanindex.operations", 2_250);
  private static final int STEPS = 250;
  private static final int SHARD_COUNTS = 3;

  @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
  void oneShard(@ForAll("scripts") List<Step> script) {
    check(script, 1);
  }

  @Property(seed = "4", edgeCases = EdgeCasesMode.NONE)
  void fourShards(@ForAll("scripts") List<Step> script) {
    check(script, 4);
  }

  @Property(seed = "32", edgeCases = EdgeCasesMode.NONE)
  @Tag("slow")
  void thirtyTwoShards(@ForAll("scripts") List<Step> script) {
    check(script, 32);
  }

  /** Always generated at full length; a failing one may shrink. */
  @Provide
  Arbitrary<List<Step>> scripts() {
    return Step.any()
        .list()
        .ofMaxSize(STEPS)
        .withSizeDistribution((size, min, max, center) -> random -> max);
  }

  private static void check(List<Step> script, int shards) {
    Simulation simulation = new Simulation(shards);
    script.forEach(simulation::run);
    simulation.settleAndCheck(new Random(script.stream().mapToLong(Step::seed).sum()));
  }

  /** Turns the wanted number of operations into a number of scripts. */
  static final class Length implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
      context.attributes().setTries((int) Math.ceil((double) OPERATIONS / STEPS / SHARD_COUNTS));
      return property.execute();
    }
  }
}
