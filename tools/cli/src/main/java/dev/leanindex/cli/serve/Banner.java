package dev.leanindex.cli.serve;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What {@code serve} prints once it is ready. */
record Banner(URI url, URI endpoint, @Nullable Path data) {
  String text() {
    return """
        leanindex is ready. Ctrl-C stops it.

          Console   %4$s
          API       %1$s
          DynamoDB  %2$s%3$s

        Try:
          curl -i '%1$s/posts?authorId=alice&fields=title'
          curl -i '%1$s/tickets?open=true'
          curl %1$s/tickets -H 'Content-Type: application/json' -d '{"ticketId":"mine","customerId":"acme","subject":"Hello"}'
          curl -X POST %1$s/tickets/mine/resolve
        """
        .formatted(url, endpoint, data == null ? "" : ", stored in " + data, url.resolve("/"));
  }

  String json() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("url", url.toString())
        .put("endpoint", endpoint.toString())
        .put("data", data == null ? null : data.toString())
        .toString();
  }
}
