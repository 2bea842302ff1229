package dev.leanindex.bench.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The parts of the manual that come from a run. */
public final class DocsPage {
  private static final String START = "<!-- testing/bench/run --docs writes from here -->\n";
  private static final String END = "<!-- to here -->";

  private DocsPage() {}

  public static void fill(Path docs, Results results) throws IOException {
    Path page = docs.resolve("reference/performance.md");
    String old = Files.readString(page);
    int start = old.indexOf(START);
    int end = old.indexOf(END, start);
    if (start < 0 || end < 0) {
      throw new IOException(page + " must have the lines " + START.strip() + " and " + END + ".");
    }
    Files.writeString(
        page,
        old.substring(0, start) + START + "\n" + results.markdown() + "\n" + old.substring(end));
    Path images = Files.createDirectories(docs.resolve("images"));
    Files.writeString(images.resolve("performance.svg"), Chart.svg(results.races()));
  }
}
