package dev.leanindex.operations.internal.cost;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.Estimate;
import dev.leanindex.operations.cost.ListSample;
import dev.leanindex.operations.cost.Projection;
import dev.leanindex.operations.cost.SideTableCost;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.TableShape;
import dev.leanindex.operations.cost.Traffic;
import java.math.BigDecimal;
import java.math.MathContext;

/** A comparison for programs. The workload's members are named after the options. */
public final class CostJson {
  /** Enough for any bill, and few enough to hide the noise of binary fractions. */
  private static final MathContext DIGITS = new MathContext(12);

  private CostJson() {}

  public static ObjectNode of(CostComparison comparison) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    workload(json.putObject("workload"), comparison);
    ArrayNode projections = json.putArray("projections");
    for (Estimate estimate : comparison.estimates()) {
      ObjectNode one =
          projections
              .addObject()
              .put("projection", estimate.projection().name())
              .put("readUnitsPerPage", tidy(estimate.pageUnits()))
              .put("writeUnitsPerWrite", tidy(estimate.writeUnits()))
              .put("writeUnitsPerEdit", tidy(estimate.editUnits()))
              .put("indexGb", tidy(estimate.indexGb()));
      one.putObject("dollars")
          .put("reads", tidy(estimate.readDollars()))
          .put("writes", tidy(estimate.writeDollars()))
          .put("storage", tidy(estimate.storageDollars()))
          .put("total", tidy(estimate.dollars()));
      comparison
          .breakEven(estimate.projection())
          .ifPresent(
              point ->
                  one.putObject("breakEven")
                      .put("reads", tidy(point.reads()))
                      .put("readsPerWrite", tidy(point.readsPerWrite())));
    }
    json.put("recommended", comparison.recommended().name());
    json.put("headline", comparison.headline());
    comparison.remarks().forEach(json.putArray("remarks")::add);
    return json;
  }

  public static ObjectNode of(CostComparison comparison, TableSample sample) {
    ObjectNode json = of(comparison);
    json.putObject("sample")
        .put("table", sample.table())
        .put("name", sample.name())
        .put("sampled", sample.sampled())
        .put("matched", sample.matched())
        .put("undeclared", sample.undeclared())
        .put("counted", sample.counted())
        .put("readUnits", tidy(sample.readUnits()));
    ArrayNode lists = json.putArray("lists");
    for (ListSample list : sample.lists()) {
      ObjectNode units =
          lists
              .addObject()
              .put("name", list.name())
              .put("index", list.index())
              .put("declared", list.declared().name())
              .put("rows", tidy(list.shape().items()))
              .put("itemKb", tidy(list.shape().item().kilobytes()))
              .putObject("readUnitsPerPage");
      for (Projection projection : Projection.values()) {
        units.put(projection.name(), tidy(list.pageUnits(projection, comparison.traffic())));
      }
      units.put("declared", tidy(list.declaredPageUnits(comparison.traffic())));
    }
    return json;
  }

  /** Adds the member {@code sideTable}. */
  public static void add(ObjectNode json, SideTableCost side) {
    ArrayNode lists =
        json.putObject("sideTable")
            .put("name", side.name())
            .put("rows", tidy(side.rows()))
            .put("gb", tidy(side.gb()))
            .put("writeUnitsPerWrite", tidy(side.writeUnits()))
            .put("readUnitsPerRecord", tidy(side.readUnits()))
            .put("dollars", tidy(side.dollarsAMonth()))
            .putArray("lists");
    for (ListSample list : side.lists()) {
      lists
          .addObject()
          .put("name", list.name())
          .put("index", list.index())
          .put("rows", tidy(list.shape().items()))
          .put("readUnitsPerPage", tidy(list.declaredPageUnits(side.traffic())));
    }
  }

  public static BigDecimal tidy(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
    return rounded.scale() < 0 ? rounded.setScale(0) : rounded;
  }

  private static void workload(ObjectNode json, CostComparison comparison) {
    TableShape shape = comparison.shape();
    Traffic traffic = comparison.traffic();
    json.put("items", tidy(shape.items()))
        .put("itemKb", tidy(shape.item().kilobytes()))
        .put("includeKb", tidy(shape.included().kilobytes()))
        .put("keyBytes", tidy(shape.keys().bytes()))
        .put("indexes", tidy(shape.indexes()))
        .put("pageSize", traffic.pageSize())
        .put("reads", tidy(traffic.reads()))
        .put("wholePages", tidy(traffic.wholePercent()))
        .put("consistent", traffic.consistent())
        .put("writes", tidy(traffic.writes()))
        .put("edits", tidy(traffic.edits()))
        .put("readPrice", tidy(comparison.prices().read()))
        .put("writePrice", tidy(comparison.prices().write()))
        .put("storagePrice", tidy(comparison.prices().storage()));
  }
}
