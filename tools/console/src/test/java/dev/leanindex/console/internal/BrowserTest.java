package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Uses the console in real Chromium, and leaves pictures of it in target/screenshots. */
@Tag("slow")
abstract class BrowserTest {
  private static Chromium chromium;

  final List<String> complaints = new ArrayList<>();
  Page page;

  @BeforeAll
  static void launch() {
    chromium = Chromium.launch();
    PlaywrightAssertions.setDefaultAssertionTimeout(20_000);
  }

  @BeforeEach
  void openPage() {
    page = newTab();
  }

  Page newTab() {
    Page tab = chromium.browser().newPage(new Browser.NewPageOptions().setViewportSize(1200, 890));
    tab.onPageError(complaints::add);
    tab.onConsoleMessage(
        message -> {
          if (message.type().equals("error") && !message.text().startsWith("Failed to load")) {
            complaints.add(message.text());
          }
        });
    return tab;
  }

  @AfterEach
  void closePage() {
    page.close();
    assertThat(complaints).isEmpty();
  }

  @AfterAll
  static void quit() {
    if (chromium != null) {
      chromium.close();
    }
  }

  /** Once all is loaded: no item's markup became an element, and nothing passes the right edge. */
  void assertFitsAPhone(String picture) {
    assertThat(page.locator("h1")).isVisible();
    assertThat(page.locator("[aria-busy]")).hasCount(0);
    assertThat(page.locator("#bold")).hasCount(0);
    assertThat((int) page.evaluate("document.documentElement.scrollWidth"))
        .as(picture)
        .isLessThanOrEqualTo(320);
    screenshot(picture + "-narrow");
  }

  /** Presses Tab until the control has the focus, and the focus can be seen. */
  void tabTo(Locator control) {
    for (int i = 0; i < 40 && !(boolean) control.evaluate("e => e.matches(':focus')"); i++) {
      page.keyboard().press("Tab");
    }
    assertThat(control).isFocused();
    assertThat(control).hasCSS("outline-style", "solid");
  }

  Locator button(String name) {
    return button(page, name);
  }

  static Locator button(Page tab, String name) {
    return tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  Locator notice() {
    return page.getByRole(AriaRole.STATUS);
  }

  void goTo(String view) {
    page.locator("nav").getByText(view).click();
    assertThat(page.locator("h1")).hasText(view);
  }

  Locator panel(String label) {
    return page.locator("section[aria-label=" + label + "]");
  }

  Locator entry(String side, String id) {
    return panel(side).locator("li", new Locator.LocatorOptions().setHasText(id));
  }

  void screenshot(String name) {
    Path file = Path.of("target", "screenshots", name + ".png");
    page.screenshot(new Page.ScreenshotOptions().setPath(file));
  }
}
