package dev.leanindex.infra;

import dev.leanindex.functions.internal.sweep.RunOptions;
import dev.leanindex.functions.internal.sweep.RunState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.lambda.IFunction;
import software.amazon.awscdk.services.stepfunctions.CatchProps;
import software.amazon.awscdk.services.stepfunctions.Choice;
import software.amazon.awscdk.services.stepfunctions.Condition;
import software.amazon.awscdk.services.stepfunctions.DistributedMap;
import software.amazon.awscdk.services.stepfunctions.Errors;
import software.amazon.awscdk.services.stepfunctions.Fail;
import software.amazon.awscdk.services.stepfunctions.IChainable;
import software.amazon.awscdk.services.stepfunctions.JitterType;
import software.amazon.awscdk.services.stepfunctions.Pass;
import software.amazon.awscdk.services.stepfunctions.RetryProps;
import software.amazon.awscdk.services.stepfunctions.Succeed;
import software.amazon.awscdk.services.stepfunctions.TaskInput;
import software.amazon.awscdk.services.stepfunctions.tasks.LambdaInvoke;
import software.constructs.Construct;

/**
 * The states of a sweep. The worker plans a round, a Distributed Map takes that round's segments on
 * side by side, and so on until the worker says that all are done or one has failed.
 */
record SweepDefinition(Construct scope, String command, IFunction worker) {
  private static final String FINAL_FAILURE = "dev.leanindex.functions.sweep.StepFailure$Final";

  /** Each command has its own states, so that no input takes an audit to the other function. */
  static IChainable of(Construct scope, IFunction auditor, IFunction repairer) {
    return new Choice(scope, "Audit or repair")
        .when(
            Condition.stringEquals("$.run.command", "repair"),
            new SweepDefinition(scope, "repair", repairer).rounds())
        .otherwise(new SweepDefinition(scope, "audit", auditor).rounds());
  }

  private IChainable rounds() {
    LambdaInvoke plan = invoke(RunState.PLANNING_STATE, TaskInput.fromJsonPathAt("$"));
    DistributedMap segments =
        DistributedMap.Builder.create(scope, named("Segments"))
            .itemsPath("$.running")
            .itemSelector(
                sorted(
                    Map.of(
                        "run.$", "$.run", "share.$", "$.share", "segment.$", "$$.Map.Item.Value")))
            .maxConcurrency(RunOptions.MAX_WORKERS)
            // The worker judges the results, so the other segments keep what they have done.
            .toleratedFailureCount(RunOptions.MAX_WORKERS)
            .resultPath("$.results")
            .build();
    segments.itemProcessor(steps());
    segments.addCatch(plan, CatchProps.builder().resultPath("$.error").build());
    Fail failed =
        Fail.Builder.create(scope, named("Failed"))
            .error("SegmentFailed")
            .causePath("$.cause")
            .build();
    return plan.next(
        new Choice(scope, named("Status"))
            .when(Condition.stringEquals("$.status", "running"), segments.next(plan))
            .when(Condition.stringEquals("$.status", "complete"), new Succeed(scope, named("Done")))
            .otherwise(failed));
  }

  private IChainable steps() {
    LambdaInvoke step =
        invoke(
            "Step",
            TaskInput.fromObject(
                sorted(Map.of("step.$", "$", "retries.$", "$$.State.RetryCount"))));
    Pass result = Pass.Builder.create(scope, named("Result")).outputPath("$.segment").build();
    step.addCatch(result, CatchProps.builder().resultPath("$.segment.error").build());
    return step.next(
        new Choice(scope, named("More"))
            .when(Condition.booleanEquals("$.more", true), step)
            .otherwise(result));
  }

  private LambdaInvoke invoke(String state, TaskInput payload) {
    LambdaInvoke task =
        LambdaInvoke.Builder.create(scope, named(state))
            .lambdaFunction(worker)
            .payload(payload)
            .outputPath("$.Payload")
            .retryOnServiceExceptions(false)
            .build();
    task.addRetry(RetryProps.builder().errors(List.of(FINAL_FAILURE)).maxAttempts(0).build());
    task.addRetry(retries("Lambda.TooManyRequestsException", 20));
    task.addRetry(retries(Errors.ALL, 5));
    return task;
  }

  private static RetryProps retries(String error, int most) {
    return RetryProps.builder()
        .errors(List.of(error))
        .maxAttempts(most)
        .interval(Duration.seconds(2))
        .backoffRate(2)
        .maxDelay(Duration.minutes(1))
        .jitterStrategy(JitterType.FULL)
        .build();
  }

  private String named(String state) {
    return state + " (" + command + ")";
  }

  /** Map.of has another order in each process, so each deploy would change the state machine. */
  private static Map<String, Object> sorted(Map<String, Object> members) {
    return new TreeMap<>(members);
  }
}
