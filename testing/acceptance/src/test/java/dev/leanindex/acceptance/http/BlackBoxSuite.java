package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import dev.leanindex.acceptance.client.Target;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.platform.engine.support.store.Namespace;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The whole suite as one call, for a test that sets up a target of its own. */
public final class BlackBoxSuite {
  static final String TAG = "black-box";

  private BlackBoxSuite() {}

  /** Runs every class of the suite against the target, and fails with all that failed. */
  public static TestExecutionSummary assertPasses(Target target) {
    var listener = new SummaryGeneratingListener();
    try (LauncherSession session = LauncherFactory.openSession()) {
      session.getStore().put(Namespace.create(Targets.class), Target.class, target);
      session
          .getLauncher()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectPackage(BlackBoxSuite.class.getPackageName()))
                  .filters(EngineFilter.includeEngines("junit-jupiter"), TagFilter.includeTags(TAG))
                  .build(),
              listener);
    }
    TestExecutionSummary summary = listener.getSummary();
    var failures = new StringWriter();
    summary.printFailuresTo(new PrintWriter(failures), 8);
    assertThat(summary.getTotalFailureCount()).as("%s", failures).isZero();
    assertThat(summary.getTestsSucceededCount()).as("tests that passed").isPositive();
    return summary;
  }
}
