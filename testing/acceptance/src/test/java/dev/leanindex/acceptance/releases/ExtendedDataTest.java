package dev.leanindex.acceptance.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.releases.recorder.ProjectFolder;
import dev.leanindex.acceptance.releases.recorder.StoredData;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples that extend the built-in tables, on data that was stored without them. */
@Tag("slow")
class ExtendedDataTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("dev.leanindex.acceptance.releases.Release#all")
  void aReleasesItemsAreInTheNewListsOnceServeIsReady(Release release) throws IOException {
    ProjectFolder project = new ProjectFolder(scratch.resolve("project"), Clock.systemUTC());
    ProjectFolder.copy(release.folder().resolve(StoredData.PROJECT), project.path());
    long posts = Files.readAllLines(release.folder().resolve("exports/posts.jsonl")).size();

    try (ProjectFolder.Serve blog = project.serve(example("blog"))) {
      assertThat(count(blog, "/posts/-/count?published=true")).isEqualTo(posts);
      assertThat(project.run("verify").out()).contains("posts-side: as declared");
    }
    try (ProjectFolder.Serve desk = project.serve(example("helpdesk"))) {
      List<String> waiting = ids(desk, "/tickets?unassigned=true&limit=100");
      assertThat(ids(desk, "/tickets?ready=true&limit=100"))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(waiting);
    }
  }

  /** The real posts and tickets lie beside the published designs. */
  @ParameterizedTest
  @CsvSource({"blog, posts, published, 284", "helpdesk, tickets, open, 44"})
  void realDataIsCounted(String example, String table, String flag, long count) throws IOException {
    String designs = System.getenv("LEANINDEX_DESIGNS");
    assumeTrue(designs != null, "LEANINDEX_DESIGNS is not set");
    Path items = Path.of(designs).resolveSibling(table + ".jsonl");
    assumeTrue(Files.exists(items), "there is no " + items);
    ProjectFolder project =
        new ProjectFolder(Files.createDirectory(scratch.resolve("project")), Clock.systemUTC());

    try (ProjectFolder.Serve serve = project.serve(example(example))) {
      project.run("import", table, items.toString());

      assertThat(count(serve, "/%s/-/count?%s=true".formatted(table, flag))).isEqualTo(count);
      assertThat(project.run("audit", table).out()).contains(" 0 drifted, 0 unfixable");
    }
  }

  private static String example(String name) {
    return "--context=declaration=" + Project.file("examples/" + name + "/leanindex.yaml");
  }

  private static long count(ProjectFolder.Serve serve, String url) throws IOException {
    return get(serve, url).get("count").asLong();
  }

  private static List<String> ids(ProjectFolder.Serve serve, String url) throws IOException {
    return get(serve, url).get("data").findValuesAsText("ticketId");
  }

  private static JsonNode get(ProjectFolder.Serve serve, String url) throws IOException {
    return JSON.readTree(
        URI.create(serve.url() + url).toURL().openConnection(Proxy.NO_PROXY).getInputStream());
  }
}
