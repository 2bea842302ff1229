package dev.leanindex.operations.declaration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A hidden field is refused wherever an answer would tell its value. */
class HiddenDeclarationTest {

  private static final String USERS =
      """
      tables:
        users:
          key: [PK]
          indexes:
            one: {key: [onePK, oneSK]}
            %s
          entities:
            users:
              key: ["%s"]
              fields:
                userId: id
                name: keyText
                tags: {type: set, of: keyText}
                secret: {type: keyText, hidden: true}
                pin: {type: number, hidden: true}
                pins: {type: set, of: number, hidden: true}
                %s
              %s
      """;

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          key;    U#{userId}#{secret};                                              the table's key
          index;  theirs: {key: [name, secret]};                                    the sort key of theirs
          entity; indexes: {one: {key: ["{name}", "A#{secret}"]}};                  the sort key of one
          entity; indexes: {one: {key: ["{userId}", "{name|secret}"]}};             the sort key of one
          entity; indexes: {tagged: {each: tags, key: ["{tags}", "{secret}"]}};     the sort key of tagged
          entity; indexes: {one: {key: ["P#{pin}", "{name}"]}};                     try each value
          entity; indexes: {pinned: {each: pins, key: ["{pins}", "{name}"]}};       try each value
          entity; indexes: {one: {key: [A, "{name}"], when: {pin: {lt: 5}}}};       would tell its value
          entity; actions: {x: {leaves: {secret: a}, set: {name: b}}};              would tell its value
          field;  endedAt: {type: time, stampedOnLeaving: {secret: a}};             would tell its value
          entity; listing: [name, secret];                                          no list returns it
          """)
  void itIsRefused(String place, String text, String reason) throws IOException {
    assertRefused(
        USERS.formatted(
            place.equals("index") ? text : "",
            place.equals("key") ? text : "{userId}",
            place.equals("field") ? text : "",
            place.equals("entity") ? text : ""),
        reason);
  }

  @Test
  void itSharesNoKeyWithAShownFieldThatLivesThere() throws IOException {
    String users =
        USERS.formatted(
            "",
            "{userId}",
            "org: {type: keyText, stored: false}",
            "indexes: {one: {key: ['{secret}#{org}', '{name}']}}");
    assertRefused(users, "could be read as org");

    for (String remedy : List.of("stored: true", "stored: false, hidden: true")) {
      assertThat(DeclarationFile.read(write(users.replace("stored: false", remedy))).resources())
          .hasSize(1);
    }
  }

  private Path write(String declaration) throws IOException {
    return Files.writeString(folder.resolve("leanindex.yaml"), declaration);
  }

  private void assertRefused(String declaration, String reason) throws IOException {
    Path file = write(declaration);

    assertThat(
            catchThrowableOfType(InvalidDeclaration.class, () -> DeclarationFile.read(file))
                .mistakes())
        .singleElement()
        .asString()
        .contains(" is hidden, ", reason);
  }
}
