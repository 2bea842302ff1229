package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Service;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

class ItemAddressTest {
  private final Service service =
      Service.declared(
          """
          {'tables': {'Files': {'key': ['PK', 'SK'], 'entities': {'files': {
            'key': ['{owner}', '{path}'],
            'fields': {'owner': 'text', 'path': 'text'}}}}}}""");

  @ParameterizedTest
  @CsvSource({
    "ann, a b#c, /files/ann/a%20b%23c",
    "ann, docs/a, /files/ann/_?path=docs%2Fa",
    "a?b, 100%, /files/_/_?owner=a%3Fb&path=100%25",
    "-, first, /files/_/first?owner=-",
    "_, .., /files/_/_?path=..",
  })
  void locationLeavesToTheQueryWhatAPathCannotCarry(String owner, String path, String location) {
    Map<String, String> key = Map.of("owner", owner, "path", path);

    assertThat(service.send("POST", "/files", key).expect(201).header("Location"))
        .isEqualTo(location);
    assertThat(service.get(location).expect(200).text("path")).isEqualTo(path);
    service.send("DELETE", location, null).expect(204);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'text'                                       | 'a'          | _?k=a
          'keyText'                                    | 'a'          | _?k=a
          'bucketText'                                 | '_'          | _?k=_
          'binary'                                     | 'YQ=='       | _?k=YQ%3D%3D
          {'type':'choice','of':['a','a?b']}           | 'a'          | _?k=a
          {'type':'choice','of':['a'],'partial':true}  | 'a'          | _?k=a
          {'type':'choice','of':['a','b']}             | 'a'          | a
          'id'                                         | 'a'          | a
          'sortableId'                                 | 'a'          | a
          'number'                                     | 1.5          | 1.5
          'date'                                       | '2026-06-23' | 2026-06-23
          'time' | '2026-06-23T09:14:00Z' | 2026-06-23T09%3A14%3A00.000Z
          """)
  void behindAnHttpApiOnlyWhatCannotBeMisreadStaysInThePath(String type, String value, String end) {
    Service http =
        Service.declared(
            "{'tables': {'things': {'key': ['owner', 'k'], 'entities': {'things': {"
                + "'fields': {'owner': 'id', 'k': %s}}}}}}".formatted(type),
            "gateway=http");

    String location =
        http.send("POST", "/things", "{'owner':'ann','k':" + value + "}")
            .expect(201)
            .header("Location");

    assertThat(location).isEqualTo("/things/ann/" + end);
    if (end.startsWith("_?k=")) {
      assertThat(http.send("DELETE", location.replace("_?k=", ""), null).expect(400).text("detail"))
          .contains("give k in the query");
    }
    http.send("DELETE", location, null).expect(204);
  }

  /**
   * Each is a key that a careless client encodes into the path, beside the items that it is near.
   */
  @ParameterizedTest
  @ValueSource(strings = {"a?b", "a?", "%61", "_?b", "%5F", "a/close", "a/close?", "a%3Fb"})
  void whatAnHttpApiMakesOfAPathReachesNoOtherItem(String key) {
    Service http =
        Service.declared(
            """
            {'tables': {'notes': {'key': 'name', 'entities': {'notes': {
              'fields': {'name': 'keyText', 'state': 'keyText'},
              'actions': {'close': {'enters': {'state': 'shut'}, 'set': {'state': 'shut'}}}}}}}}""",
            "gateway=http");
    List<String> near = List.of("a", "_", "a?b");
    near.forEach(name -> http.send("POST", "/notes", Map.of("name", name)).expect(201));
    // The gateway decodes and cuts, and the service's stand-in for it decodes again.
    String routed = ("/notes/" + key).split("\\?", -1)[0];

    if (routed.endsWith("/close")) {
      http.send("POST", routed, null).expect(400);
    } else {
      http.get(routed).expect(400);
      http.send("PATCH", routed, "{'state':'new'}").expect(400);
      http.send("DELETE", routed, null).expect(400);
      http.send("POST", routed + "/close", null).expect(400);
    }

    for (String name : near) {
      assertThat(
              http.get("/notes/_?name=" + SdkHttpUtils.urlEncode(name)).expect(200).text("state"))
          .isNull();
    }
  }

  @Test
  void aRestApiHandsOverAnyKeyInThePath() {
    service.send("POST", "/files", Map.of("owner", "ann", "path", "a")).expect(201);
    service.send("POST", "/files", Map.of("owner", "ann", "path", "a?b/%41")).expect(201);

    service.send("DELETE", "/files/ann/a%3Fb%2F%2541", null).expect(204);

    service.get("/files/ann/a").expect(200);
    service.get("/files/ann/_?path=a%3Fb%2F%2541").expect(404);
  }
}
