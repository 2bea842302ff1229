package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Words.joined;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the words in keys and attribute names usually mean. A small sample cannot tell a constant
 * from a value that happens to repeat, and these words break the tie.
 */
final class Vocabulary {
  /** A sort key that marks the item which a partition is about. */
  private static final Set<String> ROOTS =
      words("meta metadata info detail profile root main self data header master record");

  private static final Set<String> MARKERS =
      words(
          """
          all config count counter current global latest list lock preference setting stat summary
          total unique
          """);

  /** After such a label comes the thing itself, and not its id. */
  private static final Set<String> PROPERTIES =
      words(
          """
          category city code color country currency date day domain email genre hour kind language
          level locale month name phone priority rank region role score shard sku slug state status
          tag time timestamp type username version week year zip
          """);

  private static final Set<String> NOUNS =
      words(
          """
          account activity address album alert app application appointment article artist asset
          attachment audit author balance blog book booking branch brand campaign card cart channel
          chat class client comment company connection contact contract conversation coupon course
          customer delivery department device doc document driver edge employee enrollment enrolment
          entry event favorite feed file flight folder follow follower following friend game group
          history hotel image inventory invite invoice issue item job lesson like line link location
          log match member membership message metric movie node note notification order org
          organisation organization owner page patient payment permission photo plan player playlist
          policy post price product project question rating reaction reading refund reply repo report
          request reservation review room sale school seller sensor session shipment shop site song
          stock store student subscription supplier task teacher team tenant thread ticket timeline
          token topic track transaction trip user vehicle vendor video vote wallet warehouse workspace
          """);

  private static final Set<String> STATES = words("status state stage phase lifecycle visibility");

  private static final Set<String> CHOICES =
      words(
          """
          category channel currency gender kind level method mode plan priority role severity tier
          type
          """);

  private static final Set<String> PERSONAL =
      words(
          """
          account address agent assignee author by city client code company creator customer email
          from handle hash id key login manager member name nickname number operator org owner
          password phone pin recipient ref reviewer secret sender sku ssn surname team tenant title to
          token user username uuid zip postcode isbn
          """);

  private static final Set<String> TIMES =
      words(
          """
          at created date deadline due epoch expiration expires expiry modified on since time
          timestamp ts ttl until updated
          """);

  /** Flags and times by which an application takes an item out of sight. */
  private static final Set<String> LIFECYCLE =
      words(
          """
          active archived banned blocked deactivated deleted disabled draft enabled hidden inactive
          listed private public published removed suspended unlisted visible
          """);

  private static final Set<String> LOCKS =
      words(
          """
          version versionnumber versionno lockversion rowversion recordversion entityversion
          itemversion objectversion occversion optimisticlock optimisticlockversion optlock
          concurrencyversion
          """);

  private static final Set<String> RARE_LOCKS =
      words(
          "v ver rev revision revisionnumber etag docversion dataversion dbversion currentversion");

  /** These end a secret's name, also where its words are run together. */
  private static final String SECRETS =
      """
      password passwd passphrase pwd secret token credential jwt mnemonic seedphrase
      (api|access|private|signing|encryption|license|session|auth|master|hmac)key
      (recovery|backup|reset|verification|auth|authorization|mfa|totp)code (secret|security)answer
      (totp|mfa|otp)seed connectionstring authorization securitystamp passhash pwhash cardnumber
      """;

  /** These are secrets only as a word of their own, and also as numbers. */
  private static final String CODES = "pin otp cvv cvc ssn passcode (reset|verification|otp)_?code";

  /** What may follow: the form in which the secret is kept. */
  private static final String FORMS =
      "s hash hashes hashed digest salt key value enc encrypted ciphertext hex pem base history \\d++";

  private static final Pattern SECRET =
      Pattern.compile(".*%s%s{0,4}".formatted(anyOf(SECRETS), anyOf(FORMS)));
  private static final Pattern CODE =
      Pattern.compile("(.*_)?%s(_?%s){0,4}".formatted(anyOf(CODES), anyOf(FORMS)));

  /** A token that opens nothing. */
  private static final Pattern BOOKMARK =
      Pattern.compile(".*(next|page|pagination|continuation|idempotency|request|concurrency)token");

  private static final Pattern KEY_NAME =
      Pattern.compile(
          "(gsi?|lsi?|idx|index).*|[phsr]k\\d*|.*\\d[ps]k|key|data|bucket|shard|hash|range|sort|partition");
  private static final Pattern ENTITY_TYPE =
      Pattern.compile(
          "entity(type|name|kind)?|(item|record|object|row|doc|node)type|typename|et|edbe|cls|discriminator");

  private Vocabulary() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  private static String anyOf(String text) {
    return "(?:" + String.join("|", text.strip().split("\\s+")) + ")";
  }

  static String stem(String word) {
    return Words.singular(joined(word));
  }

  static boolean isRoot(String word) {
    return ROOTS.contains(stem(word));
  }

  /** Whether it is a key, or the end of one, more often than it is a value. */
  static boolean isMarker(String word) {
    return isRoot(word) || MARKERS.contains(stem(word));
  }

  static boolean isProperty(String word) {
    return PROPERTIES.contains(stem(word));
  }

  /** Whether it is a usual label in a key, or two of them run together. */
  static boolean isLabel(String word) {
    String stem = stem(word);
    return isListed(stem)
        || IntStream.range(3, stem.length() - 1)
            .anyMatch(
                at ->
                    isListed(stem.substring(0, at))
                        && (isListed(stem.substring(at)) || stem.substring(at).equals("id")));
  }

  private static boolean isListed(String stem) {
    return NOUNS.contains(stem)
        || PROPERTIES.contains(stem)
        || ROOTS.contains(stem)
        || MARKERS.contains(stem);
  }

  /**
   * Whether the attribute is named for its part in a key, as PK and GSI1SK are, not its meaning.
   */
  static boolean namesKey(String attribute) {
    List<String> words = Words.of(attribute);
    return attribute.matches(".|\\p{L}\\d")
        || words.stream().anyMatch(word -> KEY_NAME.matcher(word).matches());
  }

  static boolean namesShard(String text) {
    return Words.lower(text).matches(".*(shard|bucket|partition).*");
  }

  static boolean namesState(String attribute) {
    return STATES.contains(Words.last(attribute));
  }

  static boolean namesChoice(String attribute) {
    return namesState(attribute) || CHOICES.contains(Words.last(attribute));
  }

  /** Whether its values may be somebody's, however few of them there are. */
  static boolean namesIdentity(String attribute) {
    return PERSONAL.contains(Words.last(attribute)) || Words.lower(attribute).endsWith("name");
  }

  static boolean namesTime(String attribute) {
    return Words.of(attribute).stream().anyMatch(TIMES::contains);
  }

  static boolean namesDeadline(String attribute) {
    return Words.of(attribute).stream()
        .anyMatch(word -> word.matches("expir.*|ttl|due|deadline|until|ends?|valid"));
  }

  /** Whether the word says how an item is for now, as QUEUED does, and not what it is. */
  static boolean isState(String word) {
    return word.matches(".{3,}(ed|ing|ive|[ai]ble)|open|new|live|public|ready|due|todo|dirty");
  }

  /** As deletedAt does. */
  static boolean namesEnd(String attribute) {
    return Words.first(attribute)
        .matches("deleted|archived|closed|cancell?ed|completed|resolved|published|removed");
  }

  /** Whether it records that something happened, as shippedAt and closedBy do. */
  static boolean namesEvent(String attribute) {
    return Words.of(attribute).stream().anyMatch(word -> word.matches(".{3,}ed|paid|sent|by"));
  }

  /** Whether it changes with each write, as updatedAt does. */
  static boolean namesChange(String attribute) {
    return Words.first(attribute).matches("updated|modified|last");
  }

  /** As isActive and deletedAt do. */
  static boolean namesLifecycle(String attribute) {
    return LIFECYCLE.contains(joined(attribute).replaceAll("^is|(at|on)$", ""));
  }

  static boolean namesLock(String attribute) {
    return LOCKS.contains(joined(attribute)) || attribute.matches("_+v");
  }

  /** {@code noun} is the entity's. */
  static boolean mayNameLock(String attribute, String noun) {
    return RARE_LOCKS.contains(joined(attribute))
        || joined(attribute).equals(joined(noun) + "version");
  }

  static boolean namesSecret(String attribute) {
    String name = joined(attribute);
    return (SECRET.matcher(name).matches() && !BOOKMARK.matcher(name).matches())
        || name.matches("salt(value|hex|\\d+)?")
        || Words.last(attribute).equals("salt")
        || namesSecretNumber(attribute);
  }

  /** Most numbers count something, as inputTokens does. */
  static boolean namesSecretNumber(String attribute) {
    return CODE.matcher(String.join("_", Words.of(attribute))).matches();
  }

  static boolean namesEntity(String attribute) {
    return ENTITY_TYPE.matcher(joined(attribute)).matches() || attribute.equals("_type");
  }

  /** It may name the entity, or just a property of it. */
  static boolean namesType(String attribute) {
    return namesEntity(attribute) || joined(attribute).matches("type|kind|class|model|t|tp");
  }
}
