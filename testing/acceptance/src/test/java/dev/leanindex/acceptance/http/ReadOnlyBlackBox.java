package dev.leanindex.acceptance.http;

import dev.leanindex.testkit.lambda.Invocation;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** A class whose tests only read what {@link #given} made, so each can repeat while indexes lag. */
@ExtendWith(ReadOnlyBlackBox.WaitOutLag.class)
abstract class ReadOnlyBlackBox extends BlackBox {

  static final class WaitOutLag implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
        Invocation<Void> invocation,
        ReflectiveInvocationContext<Method> call,
        ExtensionContext context) {
      invocation.skip();
      var test = (BlackBox) context.getRequiredTestInstance();
      Object[] arguments = call.getArguments().toArray();
      test.api.eventually(
          () -> ReflectionSupport.invokeMethod(call.getExecutable(), test, arguments));
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> invocation,
        ReflectiveInvocationContext<Method> call,
        ExtensionContext context) {
      interceptTestMethod(invocation, call, context);
    }
  }
}
