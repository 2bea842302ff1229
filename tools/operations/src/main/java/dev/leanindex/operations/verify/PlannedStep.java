package dev.leanindex.operations.verify;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A step as verify prints it, and as migrate carries it out.
 *
 * @param work null where only a person can do it
 */
record PlannedStep(Step step, @Nullable Work work) {

  /** What the step's command does. */
  interface Work {
    void doIn(Migration migration) throws IOException, InterruptedException;
  }

  PlannedStep(String description, @Nullable String command, @Nullable Work work) {
    this(new Step(description, command), work);
  }
}
