package dev.leanindex.functions.model;

import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.OtherWriter;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A real table beside what it should hold, by the ids of {@link Stored}. */
final class ModelledTable {

  /** An item of an entity. An absent field has no entry. */
  record Item(Shape shape, Map<String, Object> fields) {}

  final Design design;
  final Service service;
  final OtherWriter stored;
  final Map<String, Item> items = new TreeMap<>();

  /** Items that fit no entity, exactly as their writer left them. */
  final Map<String, Map<String, AttributeValue>> undeclared = new TreeMap<>();

  ModelledTable(Design design, Service service) {
    this.design = design;
    this.service = service;
    this.stored = service.stored(design.table());
  }

  /** Null if there is no such item, or an undeclared one has its key. */
  Map<String, Object> fields(String id) {
    return items.containsKey(id) ? items.get(id).fields : null;
  }
}
