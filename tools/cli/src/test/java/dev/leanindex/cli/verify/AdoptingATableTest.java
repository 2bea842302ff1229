package dev.leanindex.cli.verify;

import static dev.leanindex.cli.LegacyTickets.ticket;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.LegacyTickets;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.testkit.RawHttp;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Follows docs/guides/adopting-a-table.md, command by command. */
class AdoptingATableTest {
  private static final Path PAGE =
      Path.of(System.getProperty("leanindex.home"), "docs", "guides", "adopting-a-table.md");

  @TempDir Path folder;
  private final LegacyTickets helpdesk = LegacyTickets.bare();
  private final Set<String> open = new TreeSet<>();
  private final List<Integer> queueAnswers = new ArrayList<>();
  private Rehearsal rehearsal;
  private int written;

  @Test
  void theQueueIsNeverServedShort() throws Exception {
    String page = Files.readString(PAGE);
    List<String> commands =
        blocks(page.replace("helpdesk", helpdesk.name()), "sh").lines().toList();
    assertThat(commands).hasSize(6);
    IntStream.range(0, 30).forEach(n -> write("old-" + n, n % 3 == 0 ? "resolved" : "open"));
    Map<String, AttributeValue> odd = ticket("odd", "open");
    odd.put("customerId", AttributeValue.fromNul(true));
    helpdesk.put(odd);

    try (Rehearsal opened = new Rehearsal(folder)) {
      rehearsal = opened;
      String arn = rehearsal.run(commands.get(0)).out();
      rehearsal.settle();
      Files.writeString(
          folder.resolve("cdk.json"),
          blocks(page, "json")
              .replace("helpdesk", helpdesk.name())
              .replaceFirst("arn:[^\"]+", arn));
      rehearsal.run(commands.get(1));
      writeAndReadTheQueue();

      assertThat(rehearsal.run(commands.get(2)).out())
          .contains("1 unfixable", "odd: customerId is of type NULL");
      write("odd", "open");
      assertThat(rehearsal.run(commands.get(2)).out()).contains("0 unfixable", "missing");

      JsonNode steps =
          new ObjectMapper().readTree(rehearsal.run(commands.get(3) + " --json").out());
      assertThat(rehearsal.follow(steps, this::writeAndReadTheQueue))
          .startsWith("repair", "aws +open-tickets-index", "wait")
          .endsWith("aws +open-tickets-by-assignee", "wait", "deploy", "verify");

      assertThat(rehearsal.run(commands.get(4)).exitCode()).isZero();
      assertThat(rehearsal.run(commands.get(5)).exitCode()).isZero();
    }
    assertThat(queueAnswers).startsWith(501).endsWith(501, 200, 200);
  }

  /** The service runs without its start-up sweep, which a deployed one does not have. */
  private void writeAndReadTheQueue() {
    write("new-" + written, "open");
    write("old-" + written++, "resolved");
    Settings settings =
        rehearsal.deployed().with(Map.of("postsTable", rehearsal.tableName(Posts.RESOURCE)));
    try (LocalService service =
        LocalService.builder(settings).endpoint(TestEngine.shared().endpoint()).stream(false)
            .start()) {
      service.drainStreams();
      RawHttp api = new RawHttp(service.url());
      RawHttp.Answer queue = api.get("/tickets?open=true&limit=100");
      queueAnswers.add(queue.status());
      if (queue.status() != 501) {
        assertThat(queue.json().findValuesAsText("ticketId"))
            .containsExactlyInAnyOrderElementsOf(open);
      }
      assertThat(api.get("/tickets/old-1").status()).isEqualTo(200);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void write(String id, String status) {
    helpdesk.put(ticket(id, status));
    if (status.equals("open")) {
      open.add(id);
    } else {
      open.remove(id);
    }
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
