package dev.leanindex.testkit.faults;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Something that happens to a call on its way to the engine, or to the reply on its way back. */
@FunctionalInterface
public interface Fault {

  /** The rest of the way to the engine. */
  @FunctionalInterface
  interface Onward {
    Reply send(Call call) throws IOException;
  }

  Reply strike(Call call, Onward onward) throws IOException;

  default Fault when(Predicate<Call> test) {
    return (call, onward) -> test.test(call) ? strike(call, onward) : onward.send(call);
  }

  /** On every call of this operation. */
  default Fault on(String operation) {
    return when(call -> call.operation().equals(operation));
  }

  /** On the first so many calls of this operation. */
  default Fault on(String operation, int times) {
    AtomicInteger left = new AtomicInteger(times);
    return when(call -> left.getAndDecrement() > 0).on(operation);
  }
}
