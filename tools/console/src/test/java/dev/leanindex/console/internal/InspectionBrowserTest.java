package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

/** One item by its key, the problems of a table, their repair, and the cost of a large sample. */
class InspectionBrowserTest extends TicketsBrowserTest {
  private static final String OPEN = "open-tickets-index";

  @Test
  void anItemShowsEachIndexWithWhyAndWhatItsKeysShouldBe() {
    other.put(
        "t",
        "openedAt",
        EARLY,
        "assigneeId",
        "sam",
        "unassignedBucket",
        "UNASSIGNED",
        "openAssigneeId",
        "kim");
    open("#item");
    field("ticketId").fill("nobody");
    button("Find").click();
    assertThat(page.locator(".state")).containsText("No such item");

    field("ticketId").fill("t ");
    button("Find").click();
    assertThat(entry("Places", OPEN)).containsText("openBucketshould be OPEN, and is absent");
    assertThat(panel("Places").locator("li .outcome"))
        .containsText(
            new String[] {"OutMissing", "OutcustomerId is absent", "InStale", "InWrong key"});
    assertThat(entry("Places", "unassigned-tickets-index"))
        .containsText("unassignedBucketshould be absent, and is UNASSIGNED");
    assertThat(entry("Places", "by-assignee")).containsText("should be sam, and is kim");
    screenshot("item-by-key");

    other.set("t", "status", "pending");
    button("Repair").click();
    assertThat(notice()).containsText("This ticket has changed, so nothing was written");
    assertThat(panel("Item")).containsText("pending");
    assertThat(other.get("t")).doesNotContainKey("openBucket");
    button("Repair").click();
    assertThat(entry("Places", OPEN)).containsText("openBucketis OPEN, as it should be");
    assertThat(button("Repair")).hasCount(0);
  }

  @Test
  void problemsAreThoseOfEveryIndex() {
    putOpen("elsewhere", EARLY, "assigneeId", "sam", "customerId", "acme");
    putOpen("misspelt", "2020-01-01T01:00:00+01:00", "customerId", "acme");
    open("#indexes?index=" + OPEN + "&show=drift");

    assertThat(panel("Table").locator("li")).hasCount(2);
    assertThat(entry("Table", "elsewhere").locator(".outcome"))
        .containsText(new String[] {"Staleunassigned-tickets", "Missingopen-tickets-by-assignee"});
    assertThat(entry("Table", "misspelt")).containsText("May be out of order" + OPEN);
    screenshot("problems");
    entry("Table", "misspelt").locator(".link").click();
    assertThat(field("Item")).containsText("should be " + EARLY + ", and is 2020-01-01T01:00");

    putOpen("unreadable", "yesterday");
    open("#item?key.ticketId=unreadable");
    assertThat(entry("Places", OPEN).locator("dd").last()).hasText("is yesterday");
  }

  @Test
  void aRepairOfSeveralSaysWhatBecameOfEach() {
    List.of("ticket-2", "ticket-5", "ticket-6").forEach(id -> other.set(id, "status", "closed"));
    FaultyNetwork network = new FaultyNetwork(UrlConnectionHttpClient.create());
    network.inject(
        Faults.deny().when(call -> call.body().path("Key").toString().contains("ticket-5")));
    try (Connection target = targetBehind(network);
        LoopbackServer server = console(target, true)) {
      page.navigate(server.origin() + "/#indexes?show=drift");
      assertThat(button("Repair 3 items shown")).isVisible();
      other.set("ticket-6", "status", "resolved");
      button("Repair 3 items shown").click();

      assertThat(notice()).containsText("1 item repaired, 1 item changed meanwhile, 1 item failed");
      assertThat(entry("Repair", "ticket-2")).containsText("Repaired");
      assertThat(entry("Repair", "ticket-6")).containsText("This ticket has changed");
      assertThat(entry("Table", "ticket-5")).containsText("FailedDynamoDb answered: Not now");
      assertThat(other.get("ticket-6")).containsKey("openBucket");
      screenshot("repair");
    }
  }

  @Test
  void aRepairWhoseReplyIsLostHasNotFailed() {
    other.set("ticket-2", "status", "closed");
    FaultyNetwork network = new FaultyNetwork(UrlConnectionHttpClient.create());
    network.inject(Faults.loseReply().on("UpdateItem"));
    try (Connection target = targetBehind(network);
        LoopbackServer server = console(target, true)) {
      page.navigate(server.origin() + "/#item?key.ticketId=ticket-2");
      button("Repair").click();

      assertThat(notice()).containsText("1 item not confirmed");
      assertThat(other.get("ticket-2")).doesNotContainKey("openBucket");
    }
  }

  @Test
  void aRepairGoesToTheTableOfItsRow() {
    other.set("ticket-5", "status", "closed");
    open("#indexes");
    assertThat(entry("Index", "ticket-5")).containsText("Stale");
    assertThat(entry("Table", "ticket-5")).containsText("Stale");
    List<Route> held = new ArrayList<>();
    page.route("**/*table=posts*", held::add);
    page.locator("select[name=table]").selectOption("posts");

    assertThat(page.getByText(Pattern.compile("Repair .* shown"))).isHidden();
    entry("Table", "ticket-5").getByText("Repair").click();
    assertThat(notice()).hasText("tickets: 1 item repaired.");
    assertThat(other.get("ticket-5")).doesNotContainKey("openBucket");
    held.forEach(Route::resume);
    assertThat(entry("Table", "post-1")).isVisible();
  }

  @Test
  void costWarnsOfAShortSampleAndEachVisitTakesANewOne() {
    open("#cost?table=tickets&edits=5");
    assertThat(page.locator(".assumptions")).containsText("8 items of");
    assertThat(page.locator(".bill")).containsText("Write units an edit");

    IntStream.range(0, 22).forEach(i -> putOpen("t" + i, EARLY));
    field("Pages read").fill("7");
    assertThat(page.locator(".assumptions")).containsText(Pattern.compile("8 items of.*7 pages"));
    page.reload();
    assertThat(page.locator(".assumptions")).containsText("30 items of");

    field("Items to sample").fill("25");
    field("Items to sample").press("Enter");
    assertThat(page.locator(".caveat")).containsText("only the sample is priced. Set “Items”.");
    screenshot("cost-sample");
  }
}
