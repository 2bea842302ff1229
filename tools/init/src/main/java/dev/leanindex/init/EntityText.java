package dev.leanindex.init;

import dev.leanindex.indexes.schema.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/** Writes an entity, with the evidence beside each guess. */
record EntityText(EntityDraft entity) {
  /** Of the fields that no key or rule needs, only so many are written. */
  void writeTo(Yaml entities, int mostFields) {
    int count = entity.rows().size();
    if (entity.group().merged()) {
      entities.decide(
          "The keys of these items have several forms that templates cannot tell apart, so they are one entity. A typeAttribute can part them.");
    }
    Yaml own = entities.block(entity.name(), count == 0 ? "" : Counts.items(count));
    if (!entity.group().type().isEmpty()) {
      own.put("type", entity.group().type(), "");
    }
    entity.doubts(entity.table().key()).forEach(own::decide);
    own.put(
        "key",
        entity.key().stream().map(Template::toString).toList(),
        count == 0 ? "" : "fits %d of %1$d".formatted(count));

    writeFields(own.block("fields", ""), mostFields);
    if (!entity.indexes().isEmpty()) {
      Yaml indexes = own.block("indexes", "");
      entity.indexes().forEach(index -> index.writeTo(indexes));
    }
  }

  private void writeFields(Yaml fields, int most) {
    Set<Column> chosen = new LinkedHashSet<>();
    entity.templates().values().forEach(key -> chosen.addAll(key.columns()));
    entity.tests().forEach(test -> chosen.add(test.factor().column()));
    List<Column> others = new ArrayList<>(entity.fields());
    others.removeAll(chosen);
    chosen.addAll(others.subList(0, Math.min(most, others.size())));
    int leftOut = entity.columns().leftOut() + Math.max(0, others.size() - most);
    if (leftOut > 0) {
      fields.decide(
          "Left out: %s, being rare or named like data. Declare those that the API should show."
              .formatted(Counts.text(leftOut, "attribute")));
    }
    for (Column column : chosen) {
      Map<String, Object> members = type(column);
      String evidence = evidence(column, String.valueOf(members.get("type")));
      if (!column.isStored()) {
        members.put("stored", false);
      } else if (!column.name().equals(column.title())) {
        members.put("attribute", column.title());
      }
      if (entity.indexes().stream().anyMatch(index -> index.required().contains(column))) {
        members.put("required", true);
      }
      Object type = Objects.requireNonNull(members.get("type"));
      fields.put(column.name(), members.size() == 1 ? type : members, evidence);
    }
  }

  private Map<String, Object> type(Column column) {
    if (column.isStored() && column.title().equals(entity.table().ttl())) {
      boolean keyed = !entity.slotsOf(column).isEmpty() || entity.isTested(column);
      return keyed ? FieldTypes.type("number") : FieldTypes.type("time", "form", "epochSeconds");
    }
    List<Template.Slot> slots = entity.slotsOf(column);
    if (slots.isEmpty() && column.isStored() && entity.table().isKey(column.title())) {
      slots = Template.of(column).slots();
    }
    boolean spelt =
        entity.templates().entrySet().stream()
            .anyMatch(
                key ->
                    key.getValue().columns().contains(column)
                        && !key.getValue().isStoredAs(key.getKey()));
    boolean inKey = entity.isInTableKey(column);
    boolean ownId =
        inKey
            && (column.name().equals(entity.columns().noun() + "Id") || column.name().equals("id"));
    boolean tested =
        entity
            .tests()
            .anyMatch(
                test -> test.factor().column().equals(column) && !test.factor().values().isEmpty());
    return FieldTypes.of(
        column,
        new FieldTypes.Use(
            slots,
            spelt,
            ownId,
            tested,
            inKey && entity.group().narrow(),
            !slots.isEmpty() && entity.caution().level() > 0));
  }

  private String evidence(Column column, String type) {
    if (entity.rows().isEmpty()) {
      return "";
    }
    String evidence = "in %d of %d".formatted(column.present().cardinality(), entity.rows().size());
    Map<String, Integer> types = Counts.of(column.values().map(Attributes::typeName));
    if (types.size() > 1) {
      StringJoiner each = new StringJoiner(", ", evidence + ": ", "");
      types.forEach((name, count) -> each.add(count + " " + name));
      return each.toString();
    }
    if (type.equals("choice")) {
      return evidence + "; add any word that the sample lacks";
    }
    boolean times = type.equals("keyText") && FieldTypes.holdsTimes(column);
    return times ? evidence + "; as a time, its keys would be spelt differently" : evidence;
  }
}
