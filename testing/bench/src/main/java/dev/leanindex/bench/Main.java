package dev.leanindex.bench;

import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.results.DocsPage;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.suite.Benchmark;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks, and shows their results. */
@Command(
    name = "testing/bench/run",
    description = "Runs the benchmarks. Exit codes: 0 every target met, 1 some missed, 2 failure.",
    exitCodeOnExecutionException = 2)
public final class Main implements Callable<Integer> {
  @Parameters(
      paramLabel = "BENCHMARK",
      description = "Any of ${COMPLETION-CANDIDATES}. By default, all.")
  private List<Benchmark> chosen = List.of();

  @Option(
      names = "--baseline",
      paramLabel = "JAR",
      description = "Races the Lambda jar of an earlier release too, in warm, tiered and start.")
  private @Nullable Path baseline;

  @Option(
      names = "--brief",
      description = "Leaves whole posts, memory and the single table out of warm and tiered.")
  private boolean brief;

  @Option(names = "--json", paramLabel = "FILE", description = "Writes the results there too.")
  private @Nullable Path json;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description =
          "Runs nothing, and takes the results that --json wrote. Given several times, it takes each measure's median.")
  private List<Path> from = new ArrayList<>();

  @Option(
      names = "--docs",
      description = "Puts the results into docs/reference/performance.md and its chart.")
  private boolean docs;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    // Before any HTTP server is made, or a delayed acknowledgement adds 40 ms to each invocation.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (!chosen.isEmpty() && (docs || !from.isEmpty())) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "--docs and --from cannot go with a choice of benchmarks.");
    }
    if (baseline != null && (!from.isEmpty() || !Files.isRegularFile(baseline))) {
      throw new CommandLine.ParameterException(
          new CommandLine(this),
          !from.isEmpty() ? "--baseline cannot go with --from." : baseline + " is not a file.");
    }
    Path home = Path.of(System.getProperty("leanindex.home"));
    List<Results> runs = new ArrayList<>();
    for (Path run : from) {
      runs.add(Results.read(run));
    }
    Results results = runs.isEmpty() ? measure(home) : Results.median(runs);
    System.out.writeBytes(results.markdown().getBytes(StandardCharsets.UTF_8));
    System.out.flush();
    if (json != null) {
      results.write(json);
    }
    if (docs) {
      DocsPage.fill(home.resolve("docs"), results);
    }
    return results.anyMissed() ? 1 : 0;
  }

  private Results measure(Path home) throws Exception {
    Lab lab = new Lab(home, baseline);
    Results results = Results.empty(lab.machine());
    for (Benchmark benchmark :
        chosen.isEmpty() ? EnumSet.allOf(Benchmark.class) : EnumSet.copyOf(chosen)) {
      long start = System.nanoTime();
      System.err.print(benchmark + "... ");
      benchmark.run(lab, results, brief);
      System.err.println(Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
    }
    return results;
  }
}
