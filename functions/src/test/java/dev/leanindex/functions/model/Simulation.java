package dev.leanindex.functions.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Runs a script on the real handlers and engine, under faults, and checks it against the model. */
final class Simulation {
  private record Subject(ModelledTable table, LateStream stream, Oracle oracle) {}

  private final Service service;
  private final List<Subject> subjects = new ArrayList<>();
  private volatile Fault weather = (call, onward) -> onward.send(call);

  Simulation(Service service, List<Design> designs, int shards) {
    this.service = service;
    service.network.inject((call, onward) -> weather.strike(call, onward));
    for (Design design : designs) {
      ModelledTable table = new ModelledTable(design, service);
      subjects.add(
          new Subject(table, new LateStream(service, design.table()), new Oracle(table, shards)));
    }
  }

  void run(Step drawn) {
    Step step = new Step(drawn.kind(), shapeFor(drawn), drawn.item(), drawn.seed());
    Random random = new Random(step.seed());
    Shape shape = step.shape();
    Subject subject =
        subjects.stream()
            .filter(one -> one.table.design.shapes().contains(shape))
            .findAny()
            .orElseThrow();
    Caller caller = new Caller(subject.table, shape);
    MirroredWriter other = new MirroredWriter(subject.table, shape);
    weather = faultFor(step.kind(), shape, random);
    if (random.nextInt(4) == 0) {
      subject.oracle.tick(random);
    }
    switch (step.kind()) {
      case CREATE -> caller.create(step.key(), random);
      case PATCH -> caller.patch(step.key(), random);
      case ACTION -> caller.act(step.key(), random);
      case CLAIM -> caller.claim();
      case DELETE -> caller.delete(step.key());
      case DIRECT_PUT -> other.put(step.key(), random);
      case DIRECT_SET -> other.set(step.key(), random);
      case DIRECT_KEY -> other.spoilDerivedKey(step.key(), random);
      case DIRECT_DELETE -> other.delete(step.key());
      case DIRECT_UNDECLARED -> other.putUndeclared(step.key(), random);
      case DELIVER -> subject.oracle.checkDelivery(() -> subject.stream.deliverSome(random));
      case INDEX_CATCHES_UP -> subject.stream.indexUpTo(random.nextInt(6));
      case LIST -> subject.oracle.checkPage(random);
      case BATCH -> subject.oracle.checkBatch(shape, random);
    }
    service.operations();
    service.logged();
  }

  /** Lets the stream and the indexes catch up. Then everything must equal the model. */
  void settleAndCheck(Random random) {
    weather = Faults.partialBatches(2);
    for (Subject subject : subjects) {
      subject.oracle.checkDelivery(subject.stream::deliverAll);
      subject.stream.indexUpTo(0);
      subject.oracle.checkDerivedKeys();
      subject.oracle.checkIndexes();
      subject.oracle.checkWalks(random);
      assertThat(service.records(subject.table.design.table())).as("a quiet stream").isEmpty();
      subject.table.design.shapes().stream()
          .filter(shape -> shape.queue != null)
          .forEach(shape -> subject.oracle.checkClaims(shape, random));
    }
  }

  /** Actions and claims go to the entity that has them. */
  private Shape shapeFor(Step step) {
    Predicate<Shape> fits =
        switch (step.kind()) {
          case ACTION -> shape -> !shape.actions.isEmpty();
          case CLAIM -> shape -> shape.claimable != null;
          default -> step.shape()::equals;
        };
    return subjects.stream()
        .flatMap(subject -> subject.table.design.shapes().stream())
        .filter(fits)
        .findFirst()
        .orElseThrow();
  }

  private static Fault faultFor(Step.Kind kind, Shape shape, Random random) {
    List<Fault> possible =
        switch (kind) {
          case CREATE ->
              List.of(Faults.loseReply().on("PutItem", 1), Faults.throttle().on("PutItem", 1));
          case DELETE -> List.of(Faults.loseReply().on("DeleteItem", 1));
          case DELIVER -> keeperFaults(shape);
          case LIST, BATCH ->
              List.of(
                  Faults.partialBatches(1 + random.nextInt(3)),
                  Faults.throttle().on(kind == Step.Kind.LIST ? "Query" : "BatchGetItem", 1));
          default ->
              List.of(
                  Faults.loseReply().on("UpdateItem", 1),
                  Faults.loseRequest().on("UpdateItem", 1),
                  Faults.throttle().on("UpdateItem", 1),
                  Faults.throttle().on("GetItem", 1));
        };
    return random.nextInt(kind == Step.Kind.DELIVER ? 2 : 3) == 0
        ? Values.pick(possible, random)
        : (call, onward) -> onward.send(call);
  }

  /** A denial stops the keeper between any two of its calls, as a crash would. */
  private static List<Fault> keeperFaults(Shape shape) {
    List<Fault> faults = new ArrayList<>();
    List<String> calls = List.of("UpdateItem");
    if (shape.listings.stream().anyMatch(Listing::isEach)) {
      calls = List.of("UpdateItem", "BatchGetItem", "PutItem", "BatchWriteItem", "DeleteItem");
      faults.add(Faults.partialWrites());
      faults.add(Faults.partialBatches(1));
      faults.add(Faults.throttle().on("BatchWriteItem", 1));
      faults.add(
          Faults.deny()
              .when(
                  call ->
                      call.body().at("/Item/token").isObject()
                          && !call.body().get("Item").has("unfinished")));
    }
    for (String call : calls) {
      faults.add(Faults.deny().on(call, 1));
      faults.add(Faults.loseReply().on(call, 1));
    }
    return faults;
  }
}
