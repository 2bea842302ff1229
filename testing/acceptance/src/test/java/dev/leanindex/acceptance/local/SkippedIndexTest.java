package dev.leanindex.acceptance.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Api;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.PrefixedWriter;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.cli.serve.LocalService;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SkippedIndexTest {
  @Test
  void onlyWhatNeedsTheIndexIsRefusedAndItsKeyIsStillKept() throws Exception {
    var settings = Map.of("skipIndexes", "posts-by-tag,unassigned-tickets-index");
    try (LocalService service = LocalServices.with(settings).start()) {
      var api = new Api(Target.exclusive(service));
      api.givenPost("p", "alice", "'tag':'java'");
      api.givenTicket("t", "acme", "");

      api.get("/posts?tag=java").isProblem(501, "index-skipped", "posts-by-tag");
      api.get("/posts/-/first?tag=java").isProblem(501, "index-skipped");
      api.post("/posts/-/batch", "{'keys':[{'postId':'p'},{'tag':'java'}]}")
          .isProblem(501, "index-skipped");
      api.get("/tickets?unassigned=true").isProblem(501, "index-skipped");
      api.post("/tickets/-/claim", "{'assigneeId':'sam'}").isProblem(501, "index-skipped");

      api.assertListed("/posts?authorId=alice", "p");
      api.assertListed("/tickets?open=true", "t");
      assertThat(PrefixedWriter.ofTickets(service.client(), api).get("t"))
          .containsKey("unassignedBucket");
    }
  }
}
