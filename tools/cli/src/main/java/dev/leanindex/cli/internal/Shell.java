package dev.leanindex.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.declaration.internal.CdkJson;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;

/**
 * All that a command takes from its surroundings, so that a test can run one in its own JVM.
 *
 * @param project the folder that holds {@code cdk.json}
 * @param state the folder for the default data and the notes of running servers
 * @param out for results
 * @param err for progress and logs
 */
public record Shell(
    Catalog catalog,
    Clock clock,
    Path project,
    Path state,
    InputStream in,
    PrintStream out,
    PrintStream err) {

  /**
   * The process's own. The launcher names the clone or archive, which has the state unless
   * LEANINDEX_STATE moves it, and is the project unless the working folder is one.
   */
  public static Shell system() {
    Path home = Path.of(System.getProperty("leanindex.home", ""));
    String state = System.getenv("LEANINDEX_STATE");
    return new Shell(
        Catalog.standard(),
        Clock.systemUTC(),
        CdkJson.ownProject(Path.of("").toAbsolutePath()).orElse(home),
        state == null || state.isBlank() ? home.resolve(".leanindex") : Path.of(state),
        System.in,
        utf8(FileDescriptor.out),
        utf8(FileDescriptor.err));
  }

  /** For a job that runs in this shell. */
  public JobOptions jobOptions() {
    return JobOptions.DEFAULT.withLog(err::println).withClock(clock);
  }

  /** Where jobs keep their progress. */
  public Path checkpoints() {
    return state.resolve("checkpoints");
  }

  private static PrintStream utf8(FileDescriptor descriptor) {
    return new PrintStream(new FileOutputStream(descriptor), true, UTF_8);
  }
}
