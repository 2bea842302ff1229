package dev.leanindex.cli.transfer;

import static dev.leanindex.cli.transfer.DeclaredTable.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.cli.Commands;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The functions of a declaration, and which commands say that they will write. */
class InvokeDeclaredTest {
  private static final String ANNOUNCEMENT = "About to change";

  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
  }

  @Test
  void aWriterAnnouncesItsTableAndAReaderDoesNot() {
    Commands.Result created =
        shop.invoke(
            "ShopWriter",
            json(
                "{'httpMethod':'POST','requestContext':{'resourcePath':'/customers'},'body':'{\\'customerId\\':\\'ann\\'}'}"));
    Commands.Result read =
        shop.invoke(
            "ShopReader",
            json(
                "{'httpMethod':'GET','requestContext':{'resourcePath':'/customers/{id}'},'pathParameters':{'id':'ann'}}"));

    assertThat(created.out()).contains("\"statusCode\":201");
    assertThat(created.err()).containsOnlyOnce(ANNOUNCEMENT);
    assertThat(read.out()).contains("\"statusCode\":200", "ann");
    assertThat(read.err()).doesNotContain(ANNOUNCEMENT);
  }

  @Test
  void theStreamHandlerAndAnImportAnnounceTheirTable() {
    assertThat(shop.invoke("SparseKeyKeeper", json("{'Records':[]}")).err())
        .startsWith(ANNOUNCEMENT);
    assertThat(shop.load("customers", json("{}")).err()).startsWith(ANNOUNCEMENT);
    assertThat(shop.export("customers").err()).doesNotContain(ANNOUNCEMENT);
  }

  @Test
  void anUnknownFunctionGetsTheDeclarationsNames() {
    assertThat(shop.invoke("PostReader", "{}").err())
        .contains("ShopReader, ShopWriter, SparseKeyKeeper");
  }
}
