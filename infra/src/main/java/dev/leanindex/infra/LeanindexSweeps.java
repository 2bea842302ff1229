package dev.leanindex.infra;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.connect.Stack;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.services.iam.Policy;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.IFunction;
import software.amazon.awscdk.services.stepfunctions.DefinitionBody;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.amazon.awscdk.services.stepfunctions.StateMachine;
import software.constructs.Construct;
import software.constructs.IConstruct;
import software.constructs.Node;

/** The state machine on which audit and repair run with {@code --distributed}, and its workers. */
@API(status = STABLE)
public final class LeanindexSweeps extends Construct {
  private final StackFunction auditor;
  private final StackFunction repairer;
  private final IStateMachine stateMachine;

  private LeanindexSweeps(Builder options, Settings settings) {
    super(options.scope, options.id);
    Stage stage = Stage.of(this, settings);
    List<StackTable> tables = options.tables.stream().map(LeanindexTable::described).toList();
    Code code = options.code != null ? options.code : LambdaJar.code(stage, options.jar);
    auditor = worker(stage, false, tables, code);
    repairer = worker(stage, true, tables, code);

    StateMachine machine =
        StateMachine.Builder.create(this, "StateMachine")
            .definitionBody(
                DefinitionBody.fromChainable(
                    SweepDefinition.of(this, auditor.live(), repairer.live())))
            .comment("The audits and repairs of leanindex")
            .build();
    // The CDK adds a DependsOn that the role's ARN implies, and cfn-lint warns of it.
    Node resource = Objects.requireNonNull(machine.getNode().getDefaultChild()).getNode();
    resource.removeDependency(machine.getRole());
    resource.addDependency(machine.getRole().getNode().findChild("DefaultPolicy"));
    Nag.accept(machine, "SF1", "Its history has every event, and its workers log every step.");
    Nag.accept(machine, "SF2", "A run of hours is no use as a trace.");
    for (IConstruct part : machine.getNode().findAll()) {
      if (part instanceof Policy policy) {
        Nag.acceptWildcard(
            policy, "Resource::arn:.*:execution:.*", "The Map's children are its own executions.");
      }
    }
    stage.output(Stack.STATE_MACHINE, machine.getStateMachineArn());
    stateMachine = machine;
  }

  /** For grants, and for rules on the ends of its executions. */
  public IStateMachine stateMachine() {
    return stateMachine;
  }

  /** The worker of audits. It has no right to write. */
  public IFunction auditor() {
    return auditor.live();
  }

  public IFunction repairer() {
    return repairer.live();
  }

  private static StackFunction worker(
      Stage stage, boolean repairs, List<StackTable> tables, Code code) {
    FunctionSpec spec = stage.settings().catalog().sweepWorker(repairs);
    return StackFunction.of(stage, spec, tables, code, Permissions.ofSweeps(tables, repairs));
  }

  /** The options of the sweeps. They need their tables. */
  public static final class Builder {
    private final Construct scope;
    private final String id;
    private List<LeanindexTable> tables = List.of();
    private @Nullable Path jar;
    private @Nullable Code code;

    private Builder(Construct scope, String id) {
      this.scope = scope;
      this.id = id;
    }

    public static Builder create(Construct scope, String id) {
      return new Builder(scope, id);
    }

    public Builder tables(LeanindexTable... tables) {
      this.tables = List.of(tables);
      return this;
    }

    /** The code of the workers. Default: our Lambda jar with the declaration. */
    public Builder jar(@Nullable Path jar) {
      this.jar = jar;
      return this;
    }

    /** A jar that the stack has packed already. */
    Builder code(Code code) {
      this.code = code;
      return this;
    }

    public LeanindexSweeps build() {
      return new LeanindexSweeps(this, LeanindexTable.settingsOf(tables));
    }
  }
}
