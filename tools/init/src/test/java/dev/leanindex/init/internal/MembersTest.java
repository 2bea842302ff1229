package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.schema.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** What a draft says so that it is safe beside the table's own application. */
class MembersTest {
  private static final IntFunction<String> SECRET = i -> "Zq8xk2Lm" + i;

  private static Design users() {
    return Design.overloaded()
        .add(
            30,
            i ->
                item(
                    "PK",
                    "USER#u" + i,
                    "SK",
                    "PROFILE",
                    "email",
                    "Ann" + i + "@example.com",
                    "joinedAt",
                    time(i * 30)));
  }

  private static Design indexed(IntFunction<String> partition, IntFunction<String> sort) {
    return users().set("GSI1PK", partition::apply).set("GSI1SK", sort::apply);
  }

  private static List<String> attributes(Reviewed draft, Predicate<Field> marked) {
    return draft.table().entities().get(0).fields().stream()
        .filter(marked)
        .map(Field::attribute)
        .toList();
  }

  @Test
  void aLockIsFoundByItsNameAndItsNumbers() {
    for (String name : List.of("version", "_version", "VersionNumber", "lock_version", "__v")) {
      Reviewed draft =
          users()
              .set(name, i -> i % 4)
              .set("appVersion", i -> i % 3)
              .set("schemaVersion", i -> 1)
              .draft();
      assertThat(attributes(draft.says("in 30 of 30; 0 to 3").omits("Decide"), Field::isVersion))
          .containsExactly(name);
    }
    Reviewed two = users().set("version", i -> i % 3).set("_version", i -> i % 4).draft();
    assertThat(attributes(two.says("may be an optimistic lock"), Field::isVersion))
        .containsExactly("_version");
  }

  @Test
  void aDoubtfulLockIsLeftToThePerson() {
    users().set("version", i -> 1).draft().says("version: true}", "Decide: version is taken for");
    for (Design design :
        List.of(
            users().set("version", i -> 3),
            users().set("revision", i -> i % 4),
            users().set("version", i -> i % 4).index("byVersion", "email", "version"))) {
      assertThat(attributes(design.draft().says("may be an optimistic lock"), Field::isVersion))
          .isEmpty();
    }
  }

  @Test
  void otherVersionsAreNoLocks() {
    users().set("version", i -> "1." + i).draft().omits("lock", "version: true");
    users().set("version", i -> i + 0.5).draft().omits("lock", "version: true");
    for (String key : List.of("V#%d", "v%03d")) {
      users()
          .set("version", i -> i)
          .set("SK", key::formatted)
          .draft()
          .omits("lock", "version: true");
    }
  }

  @Test
  void secretsAreHiddenInAnyStyleAndHarmlessNamesAreNot() {
    String[] secrets =
        """
        passwordHash password_hash PASSWORD passwordhash hashedPassword pwd apiKey APIKEY x-api-key
        apiKeyHash salt passwordSalt refresh_token AccessToken clientSecret secretAccessKey
        privateKeyPem totpSecret recoveryCodes pin pinHash resetCode credentials
        """
            .split("\\s+");
    Design design = users();
    List.of(secrets).forEach(name -> design.set(name, SECRET::apply));
    List.of(
            "tokenType tokenId secretArn publicKey contentHash nextToken basalt spin postCode"
                .split(" "))
        .forEach(name -> design.set(name, i -> name + i));
    design
        .set("tokenCount", i -> i)
        .set("inputTokens", i -> i)
        .set("hasPassword", i -> i > 3)
        .set("passwordChangedAt", Design::time);

    assertThat(attributes(design.draft().omits("routes", "Zq8"), Field::isHidden))
        .containsExactlyInAnyOrder(secrets);
  }

  @Test
  void aSecretIsFoundWithinAValueAndByItsForm() {
    Reviewed draft =
        users()
            .set("auth", i -> Map.of("github", i == 7 ? Map.of("access_token", "t") : Map.of()))
            .set("devices", i -> List.of(Map.of("pin", 1234)))
            .set("usage", i -> Map.of("tokens", 12))
            .set("hash", i -> "$2b$10$" + i)
            .set("token", SECRET::apply)
            .set("link", i -> "https://example.com/reset/" + SECRET.apply(i))
            .draft();
    assertThat(attributes(draft, Field::isHidden))
        .containsExactlyInAnyOrder("auth", "devices", "hash", "token", "link");
  }

  @Test
  void aSecretIsNeverAChoiceOrARulesValue() {
    indexed(i -> i % 2 == 0 ? "LOCKED" : null, i -> i % 2 == 0 ? time(i * 30) : null)
        .set("salt", i -> i % 2 == 0 ? "ZQPEPPER" : "ZQCUMIN")
        .set("pin", i -> i % 2)
        .draft()
        .omits("ZQ", "when:");
  }

  @Test
  void aSecretMaySelectAListAndIsHiddenInTheKeyToo() {
    Design design =
        indexed(i -> "KEY#" + SECRET.apply(i), i -> "USER#u" + i).set("apiKey", SECRET::apply);
    assertThat(attributes(design.draft().omits("routes", "Zq8"), Field::isHidden))
        .containsExactly("apiKey");

    design.set("GSI1PK", i -> "KEY#" + SECRET.apply(i).toLowerCase(Locale.ROOT));
    assertThat(design.draft().omits("zq8").table().entities().get(0).layout().hides("GSI1PK"))
        .isTrue();
  }

  @Test
  void anEntityWhoseKeysTellASecretHasNoRoutes() {
    for (Design design :
        List.of(
            users().set("SK", i -> "TOKEN#" + SECRET.apply(i)),
            users().set("SK", i -> "S#" + SECRET.apply(i)).set("sessionToken", SECRET::apply),
            indexed(i -> "USERS", i -> "KEY#" + SECRET.apply(i)).set("apiKey", SECRET::apply),
            indexed(i -> "KEY#" + SECRET.apply(i) + "#ORG#o" + i % 7, i -> "USER#u" + i)
                .set("apiKey", SECRET::apply),
            users().set("pin", i -> 1000 + i).index("byPin", "pin"),
            Design.keyedBy("token").add(9, i -> item("token", SECRET.apply(i))))) {
      design.draft().says("routes: none", "looks like a secret").omits("Zq8", "did not give");
    }
  }

  @Test
  void anEntityWithAKeyThatIsNotExplainedIsOnlyRead() {
    IntFunction<String> user = i -> "USER#u" + i;
    IntFunction<String> slug = i -> "ann" + i + "-example-com";
    Map.of(
            indexed(i -> "EMAIL#" + slug.apply(i), user), "GSI1PK",
            indexed(i -> "DAY#" + time(i * 30).substring(0, 10).replace("-", ""), user), "GSI1PK",
            indexed(i -> "USERS", i -> "USER#" + (8_000_000_000_000L - i)), "GSI1SK",
            indexed(i -> "USERS", i -> Integer.toHexString(i * 7919)), "GSI1SK",
            users().index("byLogin", "login").set("login", slug::apply), "login",
            users().local("byAge").set("byAge", i -> i * 7 + "#" + time(i * 30)), "byAge")
        .forEach(
            (design, key) ->
                design.draft().says("routes: read", "not known how " + key + " follows"));
    users()
        .index("byRank", "ranking")
        .set("score", i -> 100 + i)
        .set("ranking", i -> Integer.toString(100 + i))
        .draft()
        .says("routes: read", "not known how ranking follows");
  }

  @Test
  void aKeyThatIsAFieldOrAnIdNeedsNoExplanation() {
    users()
        .index("byEmail", "email", "joinedAt")
        .set("seenAt", i -> time(i * 30))
        .draft()
        .omits("routes");
    users().local("joinedAt").draft().omits("routes");
    indexed(i -> "TEAM#t" + i % 4, i -> time(i * 30)).draft().omits("routes");
  }
}
