package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Text is trimmed where it is typed, whole and in order where it is shown, and blamed by label. */
class TextBrowserTest extends TicketsBrowserTest {
  private static final String SHALOM = "שלום";
  private static final String OLAM = "עולם";
  private static final String MIXED = SHALOM + " Wi-Fi " + OLAM;

  /** The words of ordinary length that lie on two lines. */
  private static final String BROKEN_WORDS =
      """
      () => {
        const broken = [];
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
          for (const word of texts.currentNode.data.matchAll(/(?<!\\S)\\p{L}{2,20}(?!\\S)/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
          }
        }
        return broken;
      }
      """;

  /** How far from the left the first such word in an element is drawn. */
  private static final String LEFT_OF =
      """
      (element, word) => {
        const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (texts.nextNode() && !texts.currentNode.data.includes(word));
        const range = new Range();
        range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
        range.setEnd(texts.currentNode, range.startOffset + word.length);
        return Math.round(range.getBoundingClientRect().left);
      }
      """;

  @Test
  void anIdIsTrimmedUnlessItIsQuoted() {
    putOpen("padded", EARLY, "customerId", "acme ");
    open("#queue?list=customerId");
    field("Customer id").fill(" acme\u00a0");
    button("Refresh").click();
    assertThat(ids()).hasCount(4);
    field("Customer id").fill("\"acme \"");
    button("Refresh").click();
    page.reload();
    assertThat(ids()).hasText(new String[] {"padded"});

    open("#lists?of=tickets&index=key&key.ticketId=padded%20");
    page.locator("td.id a").click();
    assertThat(page.locator(".call")).containsText("customerId=acme%20");
    page.locator(".groups input").first().fill("initech ");
    button("Show").click();
    assertThat(page.locator("tbody th")).hasText(new String[] {"ticket-7", "ticket-4"});
  }

  @Test
  void rightToLeftWordsAreInOrderAndKeysGoFromTheLeft() {
    String id = SHALOM + "#" + OLAM;
    putOpen(id, EARLY, "subject", MIXED, "customerId", MIXED, "description", MIXED);

    open("#queue");
    assertDrawn(ticket(id).locator(".title"), OLAM, "Wi-Fi", SHALOM);
    assertDrawn(ticket(id).locator("td").first(), OLAM, "Wi-Fi", SHALOM);
    assertDrawn(button("Open " + id), SHALOM, OLAM);
    button("Open " + id).click();
    assertDrawn(field("Item").locator(".leaf", hasText("description")), OLAM, "Wi-Fi", SHALOM);
    open("#indexes");
    assertDrawn(entry("Table", OLAM).locator(".title"), OLAM, "Wi-Fi", SHALOM);
    open("#lists?of=tickets&index=open-tickets-index");
    assertDrawn(page.locator("td.id").first(), OLAM, "Wi-Fi", SHALOM);
    assertDrawn(panel("Items").locator("td.short", hasText(OLAM)), OLAM, "Wi-Fi", SHALOM);
  }

  @Test
  void wordsStayWholeAtEveryWidthAndLongTextOpensInFull() {
    String id = "long-" + "0123456789".repeat(20);
    String subject = "Internationalization of the unsubscribe page ".repeat(11).strip();
    String description = "A line of the description.\n".repeat(60) + "The end.";
    other.put(
        id,
        "openedAt",
        EARLY,
        "openBucket",
        "OPEN",
        "subject",
        subject,
        "description",
        description,
        "customerId",
        "Telecommunications Incorporated",
        "assigneeId",
        "Christopherson");
    putOpen("rtl", EARLY, "subject", MIXED + "!", "customerId", "c".repeat(200));

    for (String view :
        List.of(
            "lists?of=tickets&index=open-tickets-index",
            "item?key.ticketId=" + id,
            "indexes",
            "indexes?show=drift",
            "cost?table=tickets",
            "queue")) {
      open("#" + view);
      assertThat(page.locator(".panel").last()).isVisible();
      assertThat(page.locator("[aria-busy]")).hasCount(0);
      for (int width : List.of(390, 700, 1000, 1050, 1100, 1600)) {
        page.setViewportSize(width, 890);
        assertThat((List<?>) page.evaluate(BROKEN_WORDS)).as("%s at %d", view, width).isEmpty();
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(width);
        if (List.of(390, 1100, 1600).contains(width)) {
          ColorScheme scheme = width == 1100 ? ColorScheme.LIGHT : ColorScheme.DARK;
          page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
          screenshot(view.replaceAll("\\?(\\w+).*", "-$1") + "-" + width);
        }
      }
    }
    page.setViewportSize(1050, 890);
    assertThat(panel("Tickets").locator(".scroll").evaluate("e => e.scrollWidth - e.clientWidth"))
        .isEqualTo(0);

    button("Open " + id).click();
    assertThat(field("Item").locator(".value"))
        .containsText(new String[] {id, subject, description});
    assertThat(field("Item").evaluate("e => e.scrollWidth - e.clientWidth")).isEqualTo(0);
  }

  @Test
  void aWrongFieldIsCalledByItsLabel() {
    String tooLong = "x".repeat(600);
    open("#queue?list=assigneeId&value=" + tooLong);
    assertThat(page.getByRole(AriaRole.ALERT).first()).containsText("“Assignee id” must be");
    field("Claim as").fill(tooLong);
    button("Claim oldest").click();
    assertThat(notice()).containsText("“Claim as” must be");
    assertThat(field("Claim as")).hasAttribute("aria-invalid", "true");

    button("New ticket").click();
    field("Subject").fill("  ");
    page.locator("dialog [name=customerId]").fill("acme");
    button("Create ticket").click();
    assertThat(page.locator(".problem")).hasText("“Subject” is required.");
    assertThat(page.getByText("may exist already")).isHidden();

    open("#cost?key-bytes=9000");
    assertThat(page.getByRole(AriaRole.ALERT))
        .containsText("“Keys-only row, bytes” must fit in “INCLUDE row, KB”");
  }

  private static Locator.LocatorOptions hasText(String text) {
    return new Locator.LocatorOptions().setHasText(text);
  }

  private static void assertDrawn(Locator element, String... fromTheLeft) {
    assertThat(
            List.of(fromTheLeft).stream()
                .map(word -> (int) element.evaluate(LEFT_OF, word))
                .toList())
        .as(element.toString())
        .isSorted();
  }
}
