package dev.leanindex.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A clean audit says nothing about keys that the declaration leaves as plain fields. */
class UncheckedIndexesTest {
  private static final String SHOP =
      """
      tables:
        shop:
          key: [PK, SK]
          indexes:
            shared: {key: [G1]}
            plain: {key: [G2]}
            nobodys: {key: [G3]}
            inverted: {key: [SK, PK]}
          entities:
            orders:
              key: ["{id}", ORDER]
              fields: {id: id, G2: keyText}
              indexes: {shared: {key: "O#{id}"}, plain: {}, inverted: {}}
            visits:
              key: ["{id}", VISIT]
              fields: {id: id, G1: keyText}
              indexes: {shared: {}}
      """;

  @TempDir Path folder;

  @Test
  void soItNamesTheirIndexes() throws IOException {
    DeclaredTable shop = new DeclaredTable(SHOP, folder);

    assertThat(shop.audit().out())
        .contains(
            "Not checked, since the declaration derives no key there: visits/shared, plain, nobodys.");
    assertThat(shop.audit("--json").out())
        .containsIgnoringWhitespaces("\"unchecked\":[\"visits/shared\",\"plain\",\"nobodys\"]");
  }

  @Test
  void unlessNoOtherProgramComputesKeys() throws IOException {
    DeclaredTable shop =
        new DeclaredTable(
            SHOP.replace("key: [PK, SK]", "key: [PK, SK]\n    ownsKeys: true"), folder);

    assertThat(shop.audit().out()).contains("0 drifted").doesNotContain("Not checked");
  }
}
