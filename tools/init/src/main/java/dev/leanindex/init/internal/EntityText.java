package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
    if (entity.lowersKeys()) {
      own.put("keyCase", "lower", "as all its keys are");
    }
    entity.doubts(entity.table().key()).forEach(own::decide);
    own.put(
        "key",
        entity.key().stream().map(Template::toString).toList(),
        count == 0 ? "" : "fits %d of %1$d".formatted(count));

    List<Column> hidden = new ArrayList<>(Secrets.of(entity));
    List<Column> told =
        hidden.stream().filter(one -> Secrets.isTold(entity, one, isText(one))).toList();
    hidden.removeAll(told);
    writeRoutes(own, told);
    writeFields(own.block("fields", ""), mostFields, hidden);
    if (!entity.indexes().isEmpty()) {
      Yaml indexes = own.block("indexes", "");
      entity.indexes().forEach(index -> index.writeTo(indexes));
    }
  }

  private boolean isText(Column column) {
    return String.valueOf(type(column).get("type")).matches("text|keyText");
  }

  private void writeRoutes(Yaml own, List<Column> told) {
    List<String> unexplained = new Unexplained(entity).keys();
    if (entity.library().owns(entity.group().type())) {
      own.comment(
          "These rows are %s's own. A write through leanindex does not keep them, and so not a value that they make unique."
              .formatted(entity.library().name()));
      own.put("routes", "none", "");
    } else if (!told.isEmpty()) {
      own.decide(
          "%s looks like a secret, and cannot be hidden, being in a key that answers or cursors hold. So this entity has no routes. If it is no secret, %s."
              .formatted(
                  told.get(0).name(),
                  unexplained.isEmpty() ? "take out this line" : "write routes: read"));
      own.put("routes", "none", "");
    } else if (!unexplained.isEmpty()) {
      own.comment(
          "It is not known how %s follows from the fields, so a write would leave %s stale or missing. Take out this line once the indexes say so, or if no field is behind %2$s."
              .formatted(String.join(" or ", unexplained), unexplained.size() > 1 ? "them" : "it"));
      own.put("routes", "read", "");
    }
  }

  private void writeFields(Yaml fields, int most, List<Column> hidden) {
    Map<Column, Lock> locks = new LinkedHashMap<>();
    Lock.of(entity).forEach(lock -> locks.put(lock.column(), lock));
    Set<Column> chosen = new LinkedHashSet<>();
    entity.templates().values().forEach(key -> chosen.addAll(key.fields()));
    entity.tests().forEach(test -> chosen.add(test.factor().column()));
    List<Column> others = new ArrayList<>(entity.fields());
    others.removeAll(chosen);
    chosen.addAll(others.subList(0, Math.min(most, others.size())));
    chosen.addAll(locks.keySet());
    others.stream().filter(column -> !kept(column).isEmpty()).forEach(chosen::add);
    others.removeAll(chosen);
    int leftOut = entity.columns().leftOut() + others.size();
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
      Map<String, Object> kept = kept(column);
      if (!kept.isEmpty()) {
        members.putAll(kept);
        evidence += "; as %s keeps it".formatted(entity.library().name());
      } else if (entity.indexes().stream().anyMatch(index -> index.required().contains(column))) {
        members.put("required", true);
      }
      if (hidden.contains(column)) {
        members.put("hidden", true);
        evidence += (evidence.isEmpty() ? "" : "; ") + "it seems to hold a secret";
      }
      Lock lock = locks.get(column);
      if (lock != null) {
        lock.decideIn(fields);
        evidence += "; " + lock.range();
        if (lock.marked()) {
          members.put("version", true);
        }
      }
      Object type = Objects.requireNonNull(members.get("type"));
      fields.put(column.name(), members.size() == 1 ? type : members, evidence);
    }
  }

  /** What the entity's library does to this field in every item, or nothing. */
  private Map<String, Object> kept(Column column) {
    boolean everywhere =
        column.isStored()
            && !entity.isInTableKey(column)
            && Counts.veryFew(
                entity.rows().size() - column.present().cardinality(), entity.rows().size());
    return everywhere
        ? entity.library().keeping(column, () -> "time".equals(type(column).get("type")))
        : Map.of();
  }

  private Map<String, Object> type(Column column) {
    if (column.isStored() && column.title().equals(entity.library().model())) {
      return FieldTypes.type("text");
    }
    if (column.isStored() && column.title().equals(entity.table().ttl())) {
      boolean keyed =
          entity.isSource(column.title())
              && entity.slotsOf(column).stream()
                  .noneMatch(slot -> slot.spelling().needs(FieldKind.TIME));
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
        entity.tests().anyMatch(test -> test.isOf(column) && test.factor().testsValue());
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
    boolean times = type.equals("keyText") && FieldTypes.holdsTimes(column);
    return times ? evidence + "; as a time, its keys would be spelt differently" : evidence;
  }
}
