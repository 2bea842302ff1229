package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnreadListsTest {
  private static final String SHOP =
      """
      {'tables': {'shop': {'key': 'PK', 'indexes': {'GSI1': {'key': ['G', 'S']}},
        'collections': {'all': {'key': 'O#{owner}', 'index': 'GSI1'}},
        'entities': {
          'carts': {'key': 'C#{id}', 'fields': {'id': 'id', 'owner': 'keyText'},
                    'indexes': {'GSI1': {'key': ['O#{owner}', 'C#{id}']}}},
          'bills': {'key': 'B#{id}', 'fields': {'id': 'id', 'owner': 'keyText', %s},
                    'indexes': {'GSI1': {'key': ['O#{owner}', '%s'], 'when': {'state': 'due'}}}}}}}}
      """;
  private static final String STATE = "'state': {'type': 'choice', 'of': ['due', 'paid']}";
  private static final String MORE = "'state': {'type': 'choice', 'of': ['due', 'late', 'paid']}";

  @Test
  void anUnreadListIsRefusedWithItsCollectionsAndTheIndexServesOtherEntities() {
    Service service = Service.declared(SHOP.formatted(STATE, "B#{id}"), "unreadLists=bills/GSI1");
    service.send("POST", "/carts", "{'id':'1','owner':'ann'}").expect(201);
    service.send("POST", "/bills", "{'id':'2','owner':'ann','state':'due'}").expect(201);

    service.get("/bills?owner=ann").expect(501);
    service.get("/all?owner=ann").expect(501);
    assertThat(service.get("/carts?owner=ann").expect(200).ids()).containsExactly("1");
    assertThat(service.redeployed("unreadLists=").get("/bills?owner=ann").ids())
        .containsExactly("2");
  }

  @Test
  void aKeyRuleChangesOnlyWhereStoredKeysWould() throws IOException {
    assertThat(rules(MORE, "B#{id}")).isEqualTo(rules(STATE, "B#{id}"));
    assertThat(rules(MORE, "B#{state:rank}")).isNotEqualTo(rules(STATE, "B#{state:rank}"));
    assertThat(rules(STATE, "BILL#{id}"))
        .containsEntry("carts/GSI1", rules(STATE, "B#{id}").get("carts/GSI1"))
        .doesNotContainValue(rules(STATE, "B#{id}").get("bills/GSI1"));
  }

  private static Map<String, String> rules(String state, String sort) throws IOException {
    String json = SHOP.formatted(state, sort).replace('\'', '"');
    return Fingerprints.keyRules(Declaration.read(json).table("shop"));
  }
}
