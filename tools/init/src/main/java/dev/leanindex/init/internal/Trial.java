package dev.leanindex.init.internal;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.mistakes.Mistake;
import dev.leanindex.indexes.report.Finding;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * An entity's draft, as the product reads it and judges the sample by it.
 *
 * @param defects the items with a finding
 */
record Trial(EntityDraft draft, Table entity, int defects) {
  private static final Set<Finding.Kind> DOUBTED =
      Set.of(Finding.Kind.UNFIXABLE, Finding.Kind.DISPUTED);

  /**
   * Drafts an entity with ever more caution, until all its items fit and only those have a finding
   * that the evidence shows to be defective.
   *
   * @param file gives a whole declaration with just that entity
   */
  static Trial of(
      Function<EntityDraft.Caution, EntityDraft> drafter, Function<EntityDraft, Yaml> file) {
    EntityDraft.Caution caution = EntityDraft.Caution.NONE;
    while (true) {
      EntityDraft draft = drafter.apply(caution);
      List<Mistake> mistakes = new ArrayList<>();
      Set<String> refuted = new HashSet<>();
      Optional<Catalog> catalog = Declaration.read(file.apply(draft).tree(), mistakes);

      for (Mistake mistake : mistakes) {
        // As in tables, NAME, entities, NAME, indexes, NAME.
        List<String> path = mistake.path();
        if (path.size() > 5 && path.get(4).equals("indexes")) {
          refuted.add(path.get(5));
        }
      }
      if (catalog.isPresent()) {
        Table entity = catalog.get().resources().get(0).table();
        boolean keyFits = fitsKey(draft.rows(), entity);
        int defects = keyFits ? audit(draft, entity, refuted) : 0;
        if (keyFits && refuted.isEmpty()) {
          return new Trial(draft, entity, defects);
        }
      }
      caution = raised(draft, refuted, mistakes);
    }
  }

  /** The groups with an item that fits this entity. */
  BitSet fitting(List<Group> groups) {
    return Counts.where(groups.size(), i -> fitsAnyOf(groups.get(i)));
  }

  private boolean fitsAnyOf(Group group) {
    return group.type().equals(draft.group().type())
        && group.rows().stream().anyMatch(row -> entity.layout().key().fits(row.item()));
  }

  private static boolean fitsKey(List<Row> rows, Table entity) {
    long disputed =
        rows.stream()
            .filter(row -> !entity.layout().disputed(entity.layout().unpack(row.item())).isEmpty())
            .count();
    return rows.stream().allMatch(row -> entity.owns(row.item())) && disputed * 10 <= rows.size();
  }

  private static int audit(EntityDraft draft, Table entity, Set<String> refuted) {
    Deployment deployed = Deployment.of(entity.physical(), draft.table().name());
    for (IndexDraft index : draft.indexes()) {
      // Only a partial choice keeps the keys of an item with a new word.
      if (index.tests().stream()
          .map(Factor.Test::factor)
          .anyMatch(one -> one.hasWords() && !entity.field(one.column().name()).isPartial())) {
        refuted.add(index.name());
      }
    }
    int defects = 0;
    for (int row = 0; row < draft.rows().size(); row++) {
      List<Finding> findings = KeyChanges.of(deployed, draft.rows().get(row).item()).findings();
      defects += findings.isEmpty() ? 0 : 1;
      for (IndexDraft index : draft.indexes()) {
        boolean found =
            findings.stream()
                .filter(one -> one.kind().isFixable() || DOUBTED.contains(one.kind()))
                .anyMatch(one -> one.index().name().equals(index.name()));
        if (found && !index.suspects().get(row) && index.hasTemplates()) {
          refuted.add(index.name());
        }
      }
    }
    return defects;
  }

  private static EntityDraft.Caution raised(
      EntityDraft draft, Set<String> refuted, List<Mistake> mistakes) {
    EntityDraft.Caution caution = draft.caution();
    Set<String> indexes = new HashSet<>(caution.indexes());
    // If those are not to blame, it may be another that shares a key or a field with them.
    if (indexes.addAll(refuted)
        || indexes.addAll(draft.indexes().stream().map(IndexDraft::name).toList())) {
      return new EntityDraft.Caution(indexes, caution.level());
    }
    if (caution.level() == 2) {
      throw new OperationFailure(
          "no declaration fits table %s: %s"
              .formatted(
                  draft.table().name(),
                  mistakes.isEmpty() ? "its keys cannot be read" : mistakes.get(0).message()));
    }
    return new EntityDraft.Caution(Set.of(), caution.level() + 1);
  }
}
