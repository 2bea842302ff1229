package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored items as plain rows, as the AWS console saves them: with keys, types and typed lists. */
class ConsoleCsvTest {
  private static final String GARDEN =
      """
      tables:
        shop:
          key: [PK, SK]
          typeAttribute: entityType
          indexes:
            GSI1: {key: [GSI1PK, GSI1SK]}
          entities:
            plants:
              type: PLANT
              key: ["BED#{bed}", "PLANT#{plantId}"]
              fields:
                bed: {type: keyText, stored: false}
                plantId: id
                family: {type: keyText, stored: false}
                height: {type: number, attribute: h}
                care: list
                soil: map
                extra: any
                names: {type: set, of: text}
              indexes:
                GSI1: {key: ["FAMILY#{family}", "{plantId}"]}
            beds:
              type: BED
              key: ["BED#{bed}", BED]
              fields: {bed: keyText}
            notes:
              type: NOTE
              key: ["BED#{bed}", "NOTE#{noteId}"]
              fields: {bed: keyText, noteId: id}
      """;
  private static final String FERN = "{'bed':'a','plantId':'fern'}";

  @TempDir Path folder;
  private DeclaredTable garden;

  @BeforeEach
  void createTable() throws IOException {
    garden = new DeclaredTable(GARDEN, folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PK,SK,bed,entityType,plantId\nBED#a,BED,a,BED,\nBED#a,PLANT#fern,a,PLANT,fern",
        "bed,Entity Type,plantId\na,Bed,\na,' plant ',fern",
        "PK,SK,bed,plantId\nBED#a,BED,a,\nBED#a,PLANT#fern,a,fern",
        "sk,bed,plantId\nBED,a,\nPLANT#fern,a,",
        "PK,SK,entityType\nBED#a,BED,PLANT\nBED#a,PLANT#fern,PLANT",
        "PK (S),SK (S),bed (S),plantId (S)\nBED#a,BED,a,\n,,a,fern",
        "[{'PK':'BED#a','SK':'BED','bed':'a'},{'PK':'BED#a','SK':'PLANT#fern'}]",
        "{'entityType':'BED','bed':'a'}\n{'bed':'a','plantId':'fern'}",
        "{'entityType':{'S':'BED'},'bed':{'S':'a'}}\n{'bed':{'S':'a'},'plantId':{'S':'fern'}}"
      })
  void aRowOfAnotherEntityIsLeftOutAndCounted(String file) {
    Loaded result = garden.load("plants", json(file));

    assertThat(result.counts()).startsWith("1 created");
    assertThat(result.report().otherEntities()).isOne();
    assertThat(result.report().generatedIds()).isZero();
    assertThat(result.report().notes()).anyMatch(note -> note.contains("left out: 1 of beds"));
    assertThat(result.outcome()).isEqualTo(COMPLETE);
    assertThat(garden.export("plants").text()).isEqualTo(json(FERN));
  }

  @Test
  void aKeyThatOnlyStartsAsOursIsAnotherEntitys() throws IOException {
    String untyped =
        GARDEN
            .replace("    typeAttribute: entityType\n", "")
            .replaceAll(" +type: [A-Z]+\n", "")
            .replace("NOTE#{noteId}", "PLANT#fern#NOTE#{noteId}");
    garden = new DeclaredTable(untyped, folder);

    assertThat(garden.load("plants", "bed,SK\na,PLANT#fern#NOTE#1\na,PLANT#fern\n").said())
        .contains("1 of notes");
    assertThat(garden.export("plants").text()).isEqualTo(json(FERN));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PK,SK,bed\nBED#a,PEST#1,a\nBED#a,PLANT#fern,a\n",
        "entityType,bed,plantId\nPEST,a,\nPLANT,a,fern\n"
      })
  void aRowOfNoEntityIsRejected(String file) {
    Loaded result = garden.load("plants", file);

    assertThat(result.said()).containsPattern("line 2: By its .*, the row is of no entity");
    assertThat(garden.export("plants").text()).isEqualTo(json(FERN));
  }

  @Test
  void columnsThatOnlyShareANameWithOursTellNothing() {
    assertThat(garden.load("plants", "entityType,bed\nperennial,a\n").counts())
        .contains("1 created");
    assertThat(garden.load("plants", "PK,bed\n17,a\n").counts()).contains("1 created");
    assertThat(garden.load("plants", "entityType,bed\nBED,a\n").said()).contains("No item is of");
    assertThat(
            garden
                .load(
                    "plants",
                    "entityType,bed\nBED,a\n",
                    new ReadOptions().maps(List.of("entityType=")))
                .counts())
        .contains("1 created");
  }

  @Test
  void fieldsAreTakenFromTheKeysAndAttributesThatHoldThem() {
    Loaded result = garden.load("plants", "PK,SK,GSI1PK,h,x\nBED#a,PLANT#fern,FAMILY#ferns,40,1\n");

    assertThat(result.said()).contains("left out: 'x'.");
    assertThat(garden.export("plants").text())
        .isEqualTo(json("{'bed':'a','plantId':'fern','family':'ferns','height':40}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'bed','plantId','care','extra','names','soil'",
        "bed,plantId,care,extra,names,soil"
      })
  void listsAndMapsLoseTheirTypesAndKeepTheirSets(String header) {
    String care = "[{'S':'water'},{'M':{'S':{'N':'2'}}},{'NULL':true}]";
    String soil = "{'ph':{'N':'5.5'},'with':{'SS':['peat']}}";
    String extra = "[{'L':[{'B':'AA=='}]}]";

    garden.load("plants", json(header) + row("fern", care, extra, "[{'S':'x'}]", soil));

    assertThat(garden.export("shop").text().replace('"', '\''))
        .contains("'care':{'L':" + care, "'extra':{'L':" + extra, "'names':{'SS':['x']}")
        .contains("'ph':{'N':'5.5'}", "'with':{'SS':['peat']}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'S':'sand'}", "{'a':{'S':3}}", "{'a':{'N':'north'}}", "{'a':{'S':'x'},'b':1}"})
  void aMapThatDynamoDbCouldNotHaveWrittenIsPlain(String soil) {
    garden.load("plants", json("'bed','plantId','soil'") + row("fern", soil));

    assertThat(garden.export("plants").text()).contains(json(soil).strip());
  }

  @Test
  void aCellThatCouldBeEitherGoesByItsColumnOrTheOption() {
    String typed = row("fern", "[{'S':'x'}]");
    String mixed = "bed,plantId,care\n" + typed + row("ivy", "[{'M':'y','S':'z'}]");
    String plain = json("'care':[{'S':'x'}]").strip();

    assertThat(garden.load("plants", mixed).said()).contains("set --nested dynamodb");
    assertThat(garden.export("plants").text()).contains(plain);
    garden.overwrite("plants", mixed, new ReadOptions().nestedForm(NestedForm.DYNAMODB));
    assertThat(garden.export("plants").text()).contains(json("'care':['x']").strip(), "\"z\"");
    garden.overwrite(
        "plants", "bed,plantId,care\n" + typed, new ReadOptions().nestedForm(NestedForm.PLAIN));
    assertThat(garden.export("plants").text()).contains(plain);
  }

  @Test
  void aDamagedCellAmongTypedOnesIsRejected() {
    String file =
        json("'bed','plantId','care'") + row("a", "[{'N':'1'}]") + row("b", "[{'N':'x'}]");

    assertThat(garden.load("plants", file).said()).contains("line 3: care is not DynamoDB JSON");
    assertThat(garden.items()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSONL", "CSV"})
  void anExportOfMembersCalledSComesBackAsItWas(Format format) {
    String fern =
        json(
            "{'bed':'a','plantId':'fern','care':[{'S':'x'}],'soil':{'S':{'S':'x'}},'extra':{'S':'x'}}");
    garden.load("plants", fern);
    String export =
        garden
            .entity("plants")
            .export(
                format == Format.CSV ? plants -> ExportJob.csv(plants, ',') : ExportJob::jsonLines)
            .text();

    assertThat(garden.overwrite("plants", export).counts()).contains("1 overwritten");
    assertThat(garden.export("plants").text()).isEqualTo(fern);
  }

  private static String row(String plantId, String... cells) {
    StringBuilder row = new StringBuilder("a," + plantId);
    for (String cell : cells) {
      row.append(",\"").append(cell.replace("'", "\"\"")).append('"');
    }
    return row + "\n";
  }
}
