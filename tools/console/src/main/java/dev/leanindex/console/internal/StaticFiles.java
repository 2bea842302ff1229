package dev.leanindex.console.internal;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.local.internal.web.Replies;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the files of the {@code console} resource folder, and no others. */
final class StaticFiles implements HttpHandler {
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final Pattern FILE =
      Pattern.compile(Console.FILES + "((?:[a-z]+/)?[a-z-]+\\.(html|css|js|svg))");

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      Replies.message(exchange, 405, "Method Not Allowed");
      return;
    }
    String path = exchange.getRequestURI().getRawPath();
    Matcher file = FILE.matcher(path.equals("/") ? Console.FILES + "index.html" : path);
    try (InputStream content =
        file.matches()
            ? StaticFiles.class.getResourceAsStream("/console/" + file.group(1))
            : null) {
      if (content == null) {
        Replies.message(exchange, 404, "Not Found");
      } else {
        String type = TYPES.get(file.group(2)) + "; charset=utf-8";
        exchange.getResponseHeaders().set("Content-Type", type);
        Replies.send(exchange, 200, content.readAllBytes());
      }
    }
  }
}
