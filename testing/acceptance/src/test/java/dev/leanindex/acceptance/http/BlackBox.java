package dev.leanindex.acceptance.http;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.leanindex.acceptance.client.Api;
import dev.leanindex.acceptance.client.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ArgumentsSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** A class of the suite. It runs once for each target, and leaves no item behind. */
@Tag(BlackBoxSuite.TAG)
@ParameterizedClass(name = "{0}")
@ArgumentsSource(Targets.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BlackBox {
  /**
   * The suite's tickets are opened after this, so they join the far end of a live queue, and a list
   * can leave the real ones out.
   */
  static final String FAR_END = "2100-01-01T00:00:00Z";

  @Parameter Target target;
  Api api;

  /** Makes the items that all tests of the class share. */
  void given() {}

  @BeforeParameterizedClassInvocation
  void connect(Target next) {
    api = new Api(next);
    given();
  }

  @AfterParameterizedClassInvocation
  void cleanUp() {
    api.close();
  }

  /** Skips the test unless the suite has the service to itself. */
  DynamoDbClient assumeExclusive() {
    assumeTrue(target.tables().isPresent(), "needs a service that nobody else uses");
    return target.tables().orElseThrow();
  }

  /** A time on this day of January 2100, as the service writes it. */
  static String day(int day) {
    return "2100-01-%02dT00:00:00.000Z".formatted(day);
  }

  static String createdOn(int day) {
    return "'createdAt':'" + day(day) + "'";
  }

  static String openedOn(int day) {
    return "'openedAt':'" + day(day) + "'";
  }

  static String[] words(String text) {
    return text == null ? new String[0] : text.split(" +");
  }
}
