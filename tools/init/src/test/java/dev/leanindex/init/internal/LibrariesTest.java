package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;

import org.junit.jupiter.api.Test;

/** What a draft says of the attributes and rows that other libraries keep. */
class LibrariesTest {
  private static Design things(String mark, Object value) {
    return Design.keyedBy("pk").add(9, i -> item("pk", "thing#t" + i, mark, value));
  }

  @Test
  void eachVersionOfAnElectroDbEntityHasItsOwnKeysAndDefault() {
    Design.keyedBy("pk", "sk")
        .add(
            12,
            i ->
                item(
                    "pk", "$app#projectid_p" + i,
                    "sk", "$board#project_" + (i < 9 ? 1 : 2),
                    "projectId", "P" + i,
                    "updatedAt", 1_750_000_000_000L + i,
                    "__edb_e__", "Project",
                    "__edb_v__", i < 9 ? "1" : "2"))
        .draft()
        .says(
            "keyCase: lower",
            "['$app#projectid_{projectId}', '$board#project_1']",
            "['$app#projectid_{projectId}', '$board#project_2']",
            "attribute: __edb_v__, default: '1', fixed: true, hidden: true}",
            "attribute: __edb_v__, default: '2', fixed: true, hidden: true}",
            "updatedAt: {type: time, form: epochMillis, touched: true}")
        .omits("{edbV}")
        .isClean();
  }

  @Test
  void aValueThatOnlyTheKeyHoldsIsNotLowered() {
    things("__edb_e__", "thing").draft().says("'thing#{thingId}'").omits("keyCase");
  }

  @Test
  void oneTablesOwnRowsHaveNoRoutes() {
    things("_type", "User")
        .set("created", Design::time)
        .set("updated", i -> time(i + 1))
        .add(
            4,
            i ->
                item(
                    "pk", "_unique#User#" + (i < 2 ? "email#a" : "name#b") + i, "_type", "_Unique"))
        .draft()
        .hasEntities("users", "uniques")
        .says(
            "typeAttribute: _type",
            "routes: none",
            "created: {type: time, default: now, fixed: true}",
            "updated: {type: time, touched: true}");
  }

  @Test
  void theToolboxsTimesHaveTheNamesOfItsCode() {
    things("_et", "Thing")
        .set("_ct", Design::time)
        .set("_md", Design::time)
        .draft()
        .says(
            "created: {type: time, attribute: _ct, default: now, fixed: true}",
            "modified: {type: time, attribute: _md, touched: true}");
  }

  @Test
  void aWriteRaisesAVersionAndSetsTheTimesThatGoWithIt() {
    things("__typename", "Todo")
        .set("_version", i -> 1 + i % 3)
        .set("_lastChangedAt", i -> 1_750_000_000_000L + i)
        .draft()
        .says("attribute: _version, version: true}", "attribute: _lastChangedAt, touched: true}");
    things("version", 1)
        .set("createdAt", Design::time)
        .draft()
        .says("version: true}", "createdAt: {type: time, default: now, fixed: true}");
  }

  @Test
  void aTimeIsLeftToTheCallerWithoutAMarkOrWhereItemsLackIt() {
    things("name", "a").set("updatedAt", Design::time).draft().omits("touched");
    things("_et", "Thing").set("_md", i -> i < 4 ? time(i) : null).draft().omits("touched");
  }
}
