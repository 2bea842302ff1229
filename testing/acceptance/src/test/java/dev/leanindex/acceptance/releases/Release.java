package dev.leanindex.acceptance.releases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder that {@code testing/releases/record} filled. */
record Release(Path folder) {

  static List<Release> all() {
    return Stream.of(Project.file("testing/releases").toFile().listFiles(File::isDirectory))
        .sorted()
        .map(folder -> new Release(folder.toPath()))
        .toList();
  }

  /** Fails with the lines of the listing that are no longer true. */
  void assertKept(String listing, Set<String> present) throws IOException {
    List<String> lost = new ArrayList<>(Files.readAllLines(folder.resolve(listing)));
    assertThat(lost).as(listing).isNotEmpty();
    lost.removeAll(present);
    assertThat(lost)
        .withFailMessage("Release %s promised:%n%s", this, String.join("\n", lost))
        .isEmpty();
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
