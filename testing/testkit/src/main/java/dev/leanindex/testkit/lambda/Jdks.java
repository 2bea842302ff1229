package dev.leanindex.testkit.lambda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The JDKs of this machine. */
public final class Jdks {
  private Jdks() {}

  public static Path current() {
    return Path.of(System.getProperty("java.home"));
  }

  /** The running JDK if it is of that release, or else one that is installed beside it. */
  public static Optional<Path> find(int release) throws IOException {
    List<Path> homes = new ArrayList<>(List.of(current()));
    try (Stream<Path> neighbours = Files.list(current().resolve(".."))) {
      neighbours.sorted().forEach(homes::add);
    }
    for (Path home : homes) {
      Path description = home.resolve("release");
      if (Files.isExecutable(home.resolve("bin/java"))
          && Files.isRegularFile(description)
          && Files.readString(description).contains("JAVA_VERSION=\"" + release)) {
        return Optional.of(home.normalize());
      }
    }
    return Optional.empty();
  }
}
