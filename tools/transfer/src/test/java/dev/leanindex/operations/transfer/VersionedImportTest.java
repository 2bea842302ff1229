package dev.leanindex.operations.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports into an entity with another library's lock, and with an id that names a tenant. */
class VersionedImportTest {
  private static final String SHOP =
      """
      tables:
        shop:
          key: [PK, SK]
          entities:
            orders:
              key: ["T#{tenantId}", "O#{orderId}"]
              fields:
                tenantId: {type: id, stored: false}
                orderId: {type: id, stored: false}
                note: text
                version: {type: number, version: true}
      """;

  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(SHOP, folder);
  }

  @Test
  void rowsCannotSetAVersionAndAChangeAddsOne() {
    String rows = "tenantId,orderId,note,version\nt,o,%s,7\n";

    shop.load("orders", rows.formatted("a"));
    assertThat(version()).isEqualTo("1");
    shop.overwrite("orders", rows.formatted("a"));
    assertThat(version()).isEqualTo("1");
    shop.overwrite("orders", rows.formatted("b"));
    assertThat(version()).isEqualTo("2");
  }

  @Test
  void aWholeTableIsRestoredWithItsVersionsButNoneGoesBack() {
    String item =
        "{\"PK\":{\"S\":\"T#t\"},\"SK\":{\"S\":\"O#o\"},\"note\":{\"S\":\"%s\"},\"version\":{\"N\":\"%d\"}}\n";

    shop.load("shop", item.formatted("a", 7));
    assertThat(version()).isEqualTo("7");
    for (int run = 0; run < 2; run++) {
      assertThat(shop.overwrite("shop", item.formatted("b", 3)).counts()).contains("1 overwritten");
      assertThat(version()).isEqualTo("8");
    }
    shop.overwrite("shop", item.formatted("c", 20));
    assertThat(version()).isEqualTo("20");
  }

  @Test
  void anImportMakesAnIdButNoTenant() {
    assertThat(shop.load("orders", "orderId,note\no,a\n").said()).contains("tenantId");
    assertThat(shop.items()).isEmpty();

    assertThat(shop.load("orders", "tenantId,note\nt,a\n,b\n").counts())
        .contains("1 created", "1 rejected");
  }

  private String version() {
    return shop.items().get(0).get("version").n();
  }
}
