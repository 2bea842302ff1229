package dev.leanindex.console.internal;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;

/** The views of a table with hidden fields, and with an entity that has no routes. */
class HiddenBrowserTest extends BrowserTest {

  @Test
  void listsHaveWhatTheApiHasAndItemsMaskWhatIsHidden() throws Exception {
    try (Vault vault = Vault.open()) {
      page.navigate(vault.service().url() + "/#lists?of=users&index=key&key.userId=u1");
      assertThat(page.locator("tbody")).containsText("Ann");
      assertThat(field("Entity or collection").locator("option")).hasText(new String[] {"users"});
      assertThat(page.locator(".chips")).hasText("name");

      page.navigate(vault.service().url() + "/#item?of=sessions&key.sessionId=s1");
      assertThat(page.locator(".tree")).containsText("s1");

      page.navigate(vault.service().url() + "/#item?of=users&key.userId=u0");
      assertThat(page.locator(".tree")).containsText("u0");
      page.getByText("As stored").click();
      assertThat(page.locator(".tree")).containsText("••••••");
      assertThat(page.locator("main")).not().containsText(Vault.MARKER);
      screenshot("item-hidden");
    }
  }
}
