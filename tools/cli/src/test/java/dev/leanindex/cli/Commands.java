package dev.leanindex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.testkit.Captured;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Runs commands in the test's JVM, with one folder as both project and state. */
public record Commands(Path folder) {
  /** What a command left behind. */
  public record Result(int exitCode, String out, String err) {}

  public Result run(String... args) {
    return pipe("", args);
  }

  /** The same in a JVM of its own, which can be killed, and has so much heap. */
  public ProcessBuilder process(String heap, String... args) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    words.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().put("LEANINDEX_STATE", folder.toString());
    return builder;
  }

  public Result pipe(String input, String... args) {
    Captured out = new Captured();
    Captured err = new Captured();
    Shell shell =
        new Shell(
            Catalog.standard(),
            Clock.systemUTC(),
            folder,
            folder,
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            err);
    return new Result(Main.run(shell, args), out.text(), err.text());
  }
}
