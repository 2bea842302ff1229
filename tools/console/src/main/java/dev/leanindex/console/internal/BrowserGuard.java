package dev.leanindex.console.internal;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.local.internal.web.Replies;
import java.io.IOException;
import java.util.Set;

/** Keeps other sites from using, framing or adding to a page that acts as the operator. */
record BrowserGuard(HttpHandler guarded) implements HttpHandler {
  /** With Trusted Types and no policy, the browser refuses every way to turn text into markup. */
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  private static final Set<String> OWN_REQUESTS = Set.of("same-origin", "none");

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Frame-Options", "DENY");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    if (isForeign(exchange)) {
      Replies.message(exchange, 403, "Forbidden: other sites may only link to the console's page");
    } else {
      guarded.handle(exchange);
    }
  }

  /** An image on another site sends no Origin, and would still spend the operator's read units. */
  private static boolean isForeign(HttpExchange exchange) {
    String site = exchange.getRequestHeaders().getFirst("Sec-Fetch-Site");
    return site != null
        && !OWN_REQUESTS.contains(site)
        && !exchange.getRequestURI().getRawPath().equals("/");
  }
}
