package dev.leanindex.console.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** This machine's own Chromium. Playwright drives it, and downloads nothing. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
  private static final String MISSING =
      "The console's browser test needs Chromium: put it on PATH, or name it in CHROMIUM.";

  /** Without a Chromium this skips the test, unless CI is true: then it fails. */
  static Chromium launch() {
    Optional<Path> chromium =
        Optional.ofNullable(System.getenv("CHROMIUM"))
            .filter(named -> !named.isBlank())
            .map(Path::of)
            .or(() -> onPath("chromium", "chromium-browser", "google-chrome"));
    if (chromium.isEmpty()) {
      assertThat(System.getenv("CI")).withFailMessage(MISSING).isNotEqualTo("true");
      System.err.println("SKIPPED. " + MISSING);
      abort(MISSING);
    }
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            onPath("node", "node.exe").orElseThrow().toString());
    Playwright playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    BrowserType.LaunchOptions options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(chromium.get())
            .setArgs(
                List.of(
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    try {
      return new Chromium(playwright, playwright.chromium().launch(options));
    } catch (RuntimeException e) {
      playwright.close();
      throw e;
    }
  }

  @Override
  public void close() {
    playwright.close();
  }

  private static Optional<Path> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
