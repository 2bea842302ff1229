package dev.leanindex.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.internal.calls.JobCalls;
import dev.leanindex.indexes.internal.calls.JobRetry;
import dev.leanindex.operations.internal.connect.AwsAccess;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.testkit.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TargetLimitsTest {
  @Test
  void onlyAwsLimitsAJobThatNamesNoLimit() {
    Optional<AwsAccess> aws = Optional.of(new AwsAccess("eu-west-1", Optional.empty()));

    assertThat(limits(aws, JobOptions.DEFAULT)).containsExactly(1_000.0, 500.0);
    assertThat(limits(aws, JobOptions.DEFAULT.withWriteUnitsPerSecond(9_000)))
        .containsExactly(1_000.0, 9_000.0);
    assertThat(limits(Optional.empty(), JobOptions.DEFAULT)).containsOnly(Double.POSITIVE_INFINITY);
  }

  private static List<Double> limits(Optional<AwsAccess> aws, JobOptions options) {
    Settings settings = Settings.of(Catalog.of(), Map.of());
    Connection target =
        new Connection("t", TestEngine.shared().client(), settings, aws, Optional.empty());
    JobCalls calls = target.limit(options).calls(JobRetry.TRANSFER, spent -> {});
    return List.of(calls.readLimit(), calls.writeLimit());
  }
}
