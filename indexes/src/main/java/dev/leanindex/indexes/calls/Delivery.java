package dev.leanindex.indexes.calls;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Key;
import java.net.ConnectException;
import java.net.UnknownHostException;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkPlugin;
import software.amazon.awssdk.http.HttpMetric;
import software.amazon.awssdk.http.HttpStatusFamily;
import software.amazon.awssdk.metrics.MetricCollection;
import software.amazon.awssdk.metrics.MetricPublisher;

/**
 * What became of the attempts that the SDK made for one write. Its exception tells only of the
 * last; its metrics tell of each.
 */
@API(status = INTERNAL)
public final class Delivery {
  private static final SdkPlugin NO_RETRIES =
      config ->
          config.overrideConfiguration(
              overrides -> overrides.retryStrategy(AwsRetryStrategy.doNotRetry()));

  private final Key key;
  private boolean once;
  private volatile boolean inDoubt;

  public Delivery(Key key) {
    this.key = key;
  }

  /** For a write that would be applied again if the SDK sent it again. */
  public static Delivery once(Key key) {
    Delivery delivery = new Delivery(key);
    delivery.once = true;
    return delivery;
  }

  public Refusal outcomeUnknown(@Nullable Throwable cause) {
    return new Refusal(
        Refusal.Reason.OUTCOME_UNKNOWN,
        "DynamoDB's reply was lost, so the write may or may not have been applied."
            + " Read the item "
            + Refusal.quote(key.toString())
            + " before you send it again.",
        cause);
  }

  /**
   * After a failure: whether some attempt was not plainly refused, and so may have been applied.
   */
  public boolean inDoubt() {
    return inDoubt;
  }

  AwsRequestOverrideConfiguration watch(AwsRequestOverrideConfiguration.Builder call) {
    return (once ? call.addPlugin(NO_RETRIES) : call).addMetricPublisher(observer()).build();
  }

  /** An only attempt that got no connection has not been applied. */
  boolean inDoubtAfter(Throwable failure) {
    for (Throwable cause = failure; once && cause != null; cause = cause.getCause()) {
      if (cause instanceof ConnectException || cause instanceof UnknownHostException) {
        inDoubt = false;
      }
    }
    return inDoubt;
  }

  private MetricPublisher observer() {
    return new MetricPublisher() {
      @Override
      public void publish(MetricCollection call) {
        inDoubt = !call.childrenWithName("ApiCallAttempt").allMatch(Delivery::wasRefused);
      }

      @Override
      public void close() {}
    };
  }

  private static boolean wasRefused(MetricCollection attempt) {
    return attempt.metricValues(HttpMetric.HTTP_STATUS_CODE).stream()
        .anyMatch(status -> HttpStatusFamily.of(status) == HttpStatusFamily.CLIENT_ERROR);
  }
}
