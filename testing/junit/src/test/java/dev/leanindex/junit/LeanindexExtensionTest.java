package dev.leanindex.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Catalogs;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.runtime.Tables;
import dev.leanindex.functions.stream.StreamHandler;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.typed.ItemQuery;
import dev.leanindex.indexes.typed.Items;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class LeanindexExtensionTest {

  record Chore(String choreId, boolean done) {}

  record Note(String noteId) {}

  private static final Field DONE = Field.flag("done").byDefault(false);
  private static final Table CHORES =
      Table.keyedBy("chores", Field.id("choreId"))
          .fields(DONE)
          .indexes(
              Index.on("to-do", DerivedKey.bucket("bucket", "TO_DO"))
                  .when(Rule.not(Rule.isTrue(DONE)))
                  .selectedBy("toDo"))
          .build();
  private static final Table NOTES = Table.keyedBy("notes", Field.id("noteId")).build();
  private static final Catalog CATALOG = Catalogs.of(NOTES, CHORES);

  private static void putAsAnotherWriter(LeanindexExtension leanindex, String id) {
    Map<String, AttributeValue> item =
        Map.of(
            "choreId", fromS(id),
            "done", AttributeValue.fromBool(false),
            "list", AttributeValue.fromL(List.of()),
            "map", AttributeValue.fromM(Map.of()),
            "nothing", AttributeValue.fromNul(true),
            "bytes", AttributeValue.fromB(SdkBytes.fromUtf8String("b")));
    leanindex.client().putItem(put -> put.tableName(leanindex.tableName("chores")).item(item));
  }

  @Nested
  class ByDefault {
    @RegisterExtension static final LeanindexExtension LEANINDEX = LeanindexExtension.of(CATALOG);
    static final Items<Chore> ITEMS = LEANINDEX.items("chores", Chore.class);

    @RepeatedTest(2)
    void eachTestHasEmptyTablesAKeeperAndAnApi() throws IOException {
      assertThat(ITEMS.where("toDo")).isEmpty();

      putAsAnotherWriter(LEANINDEX, "dust");
      LEANINDEX.drainStreams();

      assertThat(ITEMS.where("toDo")).containsExactly(new Chore("dust", false));
      URI list = URI.create(LEANINDEX.url() + "/chores?toDo=true");
      try (InputStream body = list.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
        assertThat(body).asString(StandardCharsets.UTF_8).contains("dust");
      }
      assertThat(LEANINDEX.log()).contains("\"KeysRepaired\":1");
    }

    @AfterAll
    static void nothingIsLeft() {
      assertThat(LEANINDEX.client().listTables().tableNames())
          .doesNotContain(LEANINDEX.tableName("chores"));
      assertThatThrownBy(LEANINDEX::url).hasMessageContaining("@RegisterExtension");
    }
  }

  @Nested
  class WithAFunctionOfOnesOwn {
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final LeanindexExtension leanindex =
        LeanindexExtension.of(CATALOG)
            .withManualStreams()
            .withOldImages()
            .withStreamHandler(this::function);

    private StreamHandler function(Tables tables) {
      Items<Note> notes = tables.items("notes", Note.class);
      return StreamHandler.of(tables)
          .onItem(notes, note -> heard.add("note " + note.noteId()))
          .onItem(notes, note -> Integer.parseInt(note.noteId().equals("bad") ? "bad" : "1"))
          .onRecord(
              record -> {
                var old = record.getDynamodb().getOldImage();
                if (old != null) {
                  assertThat(old.get("choreId").getS()).isNotEqualTo("poison");
                  notes.create(new Note("was-" + old.get("choreId").getS()));
                }
              });
    }

    @Test
    void drainingFollowsItsWritesFromTableToTable() {
      ItemQuery<Chore> toDo = leanindex.items("chores", Chore.class).where("toDo");
      putAsAnotherWriter(leanindex, "dust");
      assertThat(toDo).isEmpty();

      leanindex.drainStreams();

      assertThat(toDo).hasSize(1);
      assertThat(heard).containsExactly("note was-dust");
    }

    @Test
    void theFailureShowsWhatAListenerThrew() {
      leanindex.items("notes", Note.class).create(new Note("bad"));

      assertThatThrownBy(leanindex::drainStreams).hasMessageContaining("NumberFormatException");
    }

    @Test
    void aRecordThatKeepsFailingFailsTheTestOnce() {
      putAsAnotherWriter(leanindex, "poison");

      assertThatThrownBy(leanindex::drainStreams)
          .hasMessageContaining("1 of its records were skipped")
          .cause()
          .hasMessageContaining("poison");
      leanindex.drainStreams();
    }
  }

  @Nested
  class WithSharedTables {
    @RegisterExtension
    static final LeanindexExtension LEANINDEX =
        LeanindexExtension.of(Settings.of(CATALOG, Map.of("notesTable", "Pinned")))
            .withSharedTables();

    @BeforeAll
    static void fill() {
      LEANINDEX.items("notes", Note.class).create(new Note("first"));
    }

    @RepeatedTest(2)
    void everyTestSeesWhatWasThereBefore() {
      assertThat(LEANINDEX.items("notes", Note.class).get("first")).isPresent();
      assertThat(LEANINDEX.tableName("notes")).isEqualTo("Pinned");
    }
  }

  @Nested
  class FromAFile {
    sealed interface Entry {}

    record Customer(String customerId, String name) implements Entry {}

    record Order(String customerId, UUID orderId, String status) implements Entry {}

    @RegisterExtension
    final LeanindexExtension leanindex =
        LeanindexExtension.of(Path.of("src/test/resources/shop.yaml"));

    @Test
    void itsEntitiesActionsAndCollectionsAreThereByName() {
      Tables tables = leanindex.tables();
      Items<Order> orders = tables.items("orders", Order.class);
      Customer acme = tables.items("customers", Customer.class).create(new Customer("acme", "A"));
      Key key = orders.keyOf(orders.create(new Order("acme", null, null)));

      Order shipped = orders.apply(key, tables.action("orders", "ship"));

      assertThat(shipped.status()).isEqualTo("shipped");
      assertThat(tables.collection("accounts", Entry.class).where("customerId", "acme"))
          .containsExactly(shipped, acme);
      assertThatThrownBy(() -> tables.action("orders", "shp"))
          .hasMessage("Unknown action 'shp'. The actions are [ship].");
    }
  }
}
