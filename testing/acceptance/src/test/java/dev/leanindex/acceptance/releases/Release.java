package dev.leanindex.acceptance.releases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.releases.recorder.Exchange;
import dev.leanindex.acceptance.releases.recorder.Request;
import dev.leanindex.acceptance.releases.recorder.StoredData;
import dev.leanindex.acceptance.releases.recorder.Surface;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A folder that {@code testing/releases/record} filled, and the breaks of later versions. */
record Release(Path folder, List<Break> breaks) {
  static final Path FOLDER = Project.file("testing/releases");

  static List<Release> all() throws IOException {
    Map<String, List<Break>> breaks = Break.parse(Files.readString(FOLDER.resolve(Break.FILE)));
    return Stream.of(FOLDER.toFile().listFiles(File::isDirectory))
        .map(folder -> of(folder.toPath(), breaks))
        .sorted(Comparator.comparing(release -> Version.parse(release.toString())))
        .toList();
  }

  static Release last() throws IOException {
    List<Release> all = all();
    return all.get(all.size() - 1);
  }

  static Release of(Path folder, Map<String, List<Break>> breaks) {
    Version own = Version.parse(folder.getFileName().toString());
    return new Release(
        folder,
        breaks.entrySet().stream()
            .filter(later -> Version.parse(later.getKey()).compareTo(own) > 0)
            .flatMap(later -> later.getValue().stream())
            .toList());
  }

  List<String> surface() throws IOException {
    return Files.readAllLines(folder.resolve(Surface.FILE));
  }

  /** The lines on which its items and its stacks depend, however old they are. */
  List<String> storedOrDeployed() throws IOException {
    return surface().stream().filter(line -> !line.matches("(route|setting|command) .*")).toList();
  }

  /** What it stored of posts and tickets, and of declared tables if it had them. */
  List<Store> stores() {
    return Stream.of(folder, folder.resolve(StoredData.DECLARED))
        .filter(Files::exists)
        .map(one -> new Store(this, one))
        .toList();
  }

  /** Fails unless each line is true, or is named as broken, is broken, and its stand-ins hold. */
  void assertKept(List<String> lines, Set<String> present) {
    assertThat(lines).isNotEmpty();
    List<String> faults = new ArrayList<>();
    for (String line : lines) {
      Optional<List<String>> instead = named(one -> one.lines().get(line));
      if (instead.isPresent() && present.contains(line)) {
        faults.add("named as a break, but still true: " + line);
      }
      instead.orElse(List.of(line)).stream()
          .filter(promised -> !present.contains(promised))
          .forEach(lost -> faults.add("not true: " + lost));
    }
    assertThat(faults)
        .withFailMessage("Of what release %s promised:%n%s", this, String.join("\n", faults))
        .isEmpty();
  }

  /** The answer that a break puts in the place of the recorded one. */
  Optional<Request.Answer> changedAnswer(Exchange exchange) {
    return named(one -> one.answers().get(exchange.title()));
  }

  private <T> Optional<T> named(Function<Break, T> instead) {
    List<T> found = breaks.stream().map(instead).filter(Objects::nonNull).toList();
    assertThat(found).as("what stands in for one thing of %s", this).hasSizeLessThan(2);
    return found.stream().findAny();
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
