package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.runtime.Metric;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.PhysicalTable;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.CfnResource;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.RetentionDays;
import software.constructs.Construct;

/**
 * Where resources are made, and what they share. They leave naming to CloudFormation, so that
 * neither another stage nor what a deleted stack retained can stand in their way.
 */
record Stage(Construct scope, Settings settings) {
  /** CloudFormation's quota. */
  private static final int MAX_RESOURCES = 500;

  /**
   * Our own stack has every resource directly under it. SAM finds a function only there, and a
   * deployed resource would be replaced if its path, and so its logical id, changed.
   */
  static Stage of(Construct construct, Settings settings) {
    return new Stage(
        construct.getNode().getScope() instanceof LeanindexStack own ? own : construct, settings);
  }

  Stack stack() {
    return Stack.of(scope);
  }

  boolean keepsData() {
    return !settings.stage().equals("dev");
  }

  RemovalPolicy dataRemoval() {
    return keepsData() ? RemovalPolicy.RETAIN : RemovalPolicy.DESTROY;
  }

  String tableId(PhysicalTable table) {
    return ServicePlan.tableId(settings.catalog(), table);
  }

  /** In the stack's own account and region. */
  String arn(String service, String resource, String name) {
    return stack()
        .formatArn(
            ArnComponents.builder().service(service).resource(resource).resourceName(name).build());
  }

  LogGroup.Builder logGroup(String id) {
    return LogGroup.Builder.create(scope, id)
        .retention(RetentionDays.ONE_MONTH)
        .removalPolicy(dataRemoval());
  }

  /** The CDK would refuse too, and not say that the gateway is a way out. */
  void requireRoom() {
    Stack stack = stack();
    long resources =
        stack.getNode().findAll().stream()
            .filter(one -> one instanceof CfnResource made && made.getStack().equals(stack))
            .count();
    if (resources > MAX_RESOURCES) {
      throw Refusal.invalid(
          "The stack would have %d resources, and %d is the limit. Declare fewer tables or entities%s."
              .formatted(
                  resources,
                  MAX_RESOURCES,
                  settings.gateway() == Settings.Gateway.REST
                      ? ", or set gateway=http, which needs fewer resources"
                      : ""));
    }
  }

  void output(String name, String value) {
    Outputs.of(stack()).add(name, value);
  }

  /** What its metrics have for the stage. */
  String metrics() {
    return Metric.stage(settings);
  }
}
