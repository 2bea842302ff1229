package dev.leanindex.acceptance.releases;

import dev.leanindex.acceptance.releases.recorder.Surface;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What callers, scripts and deployed stacks rely on is there, but for the named breaks. */
class ReleasedProgramsTest {
  private static final String RELEASES = "dev.leanindex.acceptance.releases.Release#all";

  private static Set<String> surface;

  @BeforeAll
  static void describe(@TempDir Path scratch) throws Exception {
    surface = Surface.describe(scratch);
  }

  @Test
  void theRoutesSettingsAndFlagsOfTheLastReleaseAreThere() throws Exception {
    Release last = Release.last();

    last.assertKept(last.surface(), surface);
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void itsAttributesFunctionsAndLogicalIdsAreThere(Release release) throws Exception {
    release.assertKept(release.storedOrDeployed(), surface);
  }
}
