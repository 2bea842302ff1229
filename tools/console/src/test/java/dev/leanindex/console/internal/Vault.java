package dev.leanindex.console.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.testkit.RawHttp;
import dev.leanindex.testkit.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A served table with hidden fields and an entity without routes. Each secret has the marker. */
record Vault(LocalService service, RawHttp http) implements AutoCloseable {

  static final String MARKER = "marker";

  private static final String DECLARATION =
      """
      {"tables": {"vault": {
        "key": ["PK"], "ownsKeys": true,
        "indexes": {"byToken": {"key": ["tokenKey"], "projection": "all"}},
        "entities": {
          "sessions": {"routes": "none", "key": ["S#{sessionId}"], "fields": {"sessionId": "id"}},
          "users": {
            "key": ["U#{userId}"],
            "fields": {
              "userId": "id",
              "password": {"type": "text", "max": 40, "hidden": true},
              "name": "text",
              "token": {"type": "keyText", "hidden": true},
              "apiKeys": {"type": "set", "of": "keyText", "hidden": true}},
            "indexes": {
              "byToken": {"key": ["T#{token}"]},
              "byApiKey": {"each": "apiKeys", "key": ["{apiKeys}"]}}}}}}}
      """;

  /** With more than a page of users, of whom u0 has a wrong key and a stale row. */
  static Vault open() throws Exception {
    String table = "vault-" + UUID.randomUUID().toString().substring(0, 8);
    Settings settings = Settings.of(Declaration.read(DECLARATION), Map.of("vaultTable", table));
    LocalService service =
        LocalService.builder(settings).endpoint(TestEngine.shared().endpoint()).stream(false)
            .start();
    RawHttp http = new RawHttp(service.url());
    for (int i = 0; i < Inspector.PAGE + 2; i++) {
      String user =
          "{'userId':'u%d','name':'Ann','password':'%2$s','token':'%2$s%1$d','apiKeys':['%2$s']}";
      assertThat(http.post("/users", user.formatted(i, MARKER).replace('\'', '"')).status())
          .isEqualTo(201);
    }
    service.drainStreams();
    var secret = fromS(MARKER + "-new");
    for (var item :
        List.of(
            Map.of("PK", fromS("U#u0"), "token", secret, "tokenKey", fromS("T#" + MARKER)),
            Map.of("PK", fromS("S#s1")),
            Map.of("PK", fromS("OLD#1"), "password", secret, "tokenKey", secret))) {
      service.client().putItem(put -> put.tableName(table).item(item));
    }
    return new Vault(service, http);
  }

  @Override
  public void close() {
    service.close();
  }
}
