package dev.leanindex.acceptance.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.releases.recorder.Programs;
import dev.leanindex.acceptance.releases.recorder.Surface;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A named break is in the changelog, covers something recorded, and excuses nothing else. */
class NamedBreaksTest {
  private static final Map<String, List<Break>> RENAME =
      Break.parse("0.10.0: [{name: A rename, lines: {old: new}}]");

  @TempDir Path scratch;

  @Test
  void eachHasAnUpgradeStepAndCoversOnlyWhatWasRecorded() throws IOException {
    String changelog = Files.readString(Project.file("CHANGELOG.md"));
    var byVersion = Break.parse(Files.readString(Release.FOLDER.resolve(Break.FILE)));

    for (var version : byVersion.entrySet()) {
      for (Break named : version.getValue()) {
        List<String> covered = new ArrayList<>(named.lines().keySet());
        covered.addAll(named.answers().keySet());
        assertThat(covered).as(named.name()).isSubsetOf(recordedBefore(named));
        assertThat(covered.size() + named.edits().size()).as(named.name()).isPositive();
        assertThat(named.isIn(changelog, version.getKey()))
            .as("CHANGELOG.md has, under %s, a row for: %s", version.getKey(), named.name())
            .isTrue();
      }
    }
  }

  @Test
  void aBreakPutsItsLineInThePlaceOfThatOneAlone() throws IOException {
    Release release = release("0.9.0");

    release.assertKept(release.surface(), Set.of("new", "other"));
    assertFails(release, Set.of("other"), "not true: new");
    assertFails(release, Set.of("new"), "not true: other");
    assertFails(release, Set.of("old", "new", "other"), "still true: old");
  }

  @Test
  void aBreakExcusesNothingThatItsOwnVersionRecorded() throws IOException {
    assertFails(release("0.10.0"), Set.of("new", "other"), "not true: old");
  }

  @Test
  void anEditIsMadeToTheProgramsAndMustFindItsText() throws IOException {
    Path folder = scratch.resolve("records/0.9.0");
    Path manual = Files.createDirectories(folder.resolve(Programs.FOLDER).resolve("manual"));
    Files.writeString(manual.resolve("Program.java"), "class Program extends Gone {}");
    var edit = Break.parse("0.10.0: [{name: A rename, edits: {Gone: Object}}]");
    var stray = Break.parse("0.10.0: [{name: A rename, edits: {Other: Object}}]");

    Examples.of(Release.of(folder, edit), scratch.resolve("edited"));
    assertThatThrownBy(() -> Examples.of(Release.of(folder, Map.of()), scratch.resolve("as-is")))
        .hasMessageContaining("extends Gone");
    assertThatThrownBy(() -> Examples.of(Release.of(folder, stray), scratch.resolve("stray")))
        .hasMessage("No program of 0.9.0 has: Other");
  }

  @Test
  void whatIsStoredOrDeployedIsGuardedAfterTheNextRelease() throws IOException {
    assertThat(Release.all().get(0).storedOrDeployed())
        .extracting(line -> line.split(" ")[0])
        .containsOnly("default", "field", "function", "stack");
  }

  @Test
  void theRowMustBeOfThatVersionAndHaveAStep() {
    Break rename = RENAME.get("0.10.0").get(0);

    assertThat(rename.isIn("## 2\n| A rename | Rename it |", "2")).isTrue();
    assertThat(rename.isIn("## 2\n| A rename | |", "2")).isFalse();
    assertThat(rename.isIn("## 2\n## 1\n| A rename | Rename it |", "2")).isFalse();
  }

  private static List<String> recordedBefore(Break named) throws IOException {
    List<String> recorded = new ArrayList<>();
    for (Release release : Release.all()) {
      if (release.breaks().contains(named)) {
        recorded.addAll(release.surface());
        for (Store store : release.stores()) {
          store.exchanges().forEach(exchange -> recorded.add(exchange.title()));
        }
      }
    }
    return recorded;
  }

  private Release release(String version) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve(version));
    Files.write(folder.resolve(Surface.FILE), List.of("old", "other"));
    return Release.of(folder, RENAME);
  }

  private static void assertFails(Release release, Set<String> present, String message) {
    assertThatThrownBy(() -> release.assertKept(release.surface(), present))
        .hasMessageContaining(message);
  }
}
