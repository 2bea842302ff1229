package dev.leanindex.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's stream function compiles, and its test passes. */
class ManualTest {

  private static final Path HOME = Path.of(System.getProperty("leanindex.home"));

  @TempDir Path folder;

  @Test
  void itsExamplesWorkWithTheOrdersDeclaration() throws Exception {
    Path orders = HOME.resolve("examples/orders/src/main/java/com/example/orders/Orders.java");
    String function =
        "package com.example.orders;" + example("library.md", "## The stream handler");
    Files.writeString(folder.resolve("OrderStream.java"), function);
    Files.writeString(folder.resolve("ShippingTest.java"), example("testing.md", "## An example"));

    int exit =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "-proc:none",
                "-d",
                folder.toString(),
                orders.toString(),
                folder.resolve("OrderStream.java").toString(),
                folder.resolve("ShippingTest.java").toString());
    assertThat(exit).isZero();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      var summary = Launches.run(loader.loadClass("ShippingTest"), Map.of());

      assertThat(summary.getFailures()).map(one -> one.getException()).isEmpty();
      assertThat(summary.getTestsSucceededCount()).isOne();
    }
  }

  private static String example(String guide, String heading) throws IOException {
    String page = Files.readString(HOME.resolve("docs/guides").resolve(guide));
    int start = page.indexOf('\n', page.indexOf("```java", page.indexOf(heading)));
    return page.substring(start, page.indexOf("```", start));
  }
}
