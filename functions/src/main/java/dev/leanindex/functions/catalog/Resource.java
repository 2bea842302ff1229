package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A table as the service offers it. Its routes, functions and settings follow from this. */
@API(status = STABLE)
public final class Resource {

  /** Taking the first item under a flag selector, by setting a field. */
  public record Claim(String selector, Field field) {}

  /** An index that exists only while a setting has this value. */
  public record OptionalIndex(String setting, String value, Index index) {}

  private final String singular;
  private final Table table;
  private final List<Field> listFields;
  private final List<Action> actions;
  private final List<OptionalIndex> optionalIndexes;
  private final @Nullable Claim claim;

  private Resource(Builder declared) {
    singular = declared.singular;
    table = declared.table;
    listFields = declared.listFields;
    actions = List.copyOf(declared.actions);
    optionalIndexes = List.copyOf(declared.optionalIndexes);
    claim = declared.claim;
  }

  /** The singular, such as {@code Post}, names the functions and the shard settings. */
  public static Builder of(String singular, Table table) {
    return new Builder(singular, table);
  }

  /** The declared name of the table, which is also the first segment of its routes. */
  public String name() {
    return table.name();
  }

  public String singular() {
    return singular;
  }

  public Table table() {
    return table;
  }

  /** What a list returns besides the key when it does not ask for fields. */
  public List<Field> listFields() {
    return listFields;
  }

  public List<Action> actions() {
    return actions;
  }

  public Optional<Claim> claim() {
    return Optional.ofNullable(claim);
  }

  public List<OptionalIndex> optionalIndexes() {
    return optionalIndexes;
  }

  /** The path parameter of a key field: {@code id}, unless the key has two parts. */
  public String pathParameter(Field keyField) {
    return table.keyFields().size() == 1 ? "id" : keyField.name();
  }

  @Override
  public String toString() {
    return name();
  }

  /** Collects a resource. */
  public static final class Builder {
    private final String singular;
    private final Table table;
    private final List<Action> actions = new ArrayList<>();
    private final List<OptionalIndex> optionalIndexes = new ArrayList<>();
    private List<Field> listFields;
    private @Nullable Claim claim;

    private Builder(String singular, Table table) {
      this.singular = singular;
      this.table = table;
      listFields = table.fields();
    }

    /** The default fields of a list. Without this, they are all. */
    public Builder listing(Field... fields) {
      listFields = List.of(fields);
      return this;
    }

    /** Adds {@code POST /table/{id}/name}. */
    public Builder action(Action action) {
      actions.add(action);
      return this;
    }

    /** Adds {@code POST /table/-/claim}. */
    public Builder claim(String selector, Field field) {
      if (!table.selectors().containsKey(selector)) {
        throw new IllegalArgumentException(table + " has no selector " + selector + " to claim.");
      }
      claim = new Claim(selector, field);
      return this;
    }

    /**
     * Leaves the index out unless the setting, which is {@code none} by default, has this value.
     */
    public Builder onlyWhen(String setting, String value, Index index) {
      optionalIndexes.add(new OptionalIndex(setting, value, index));
      return this;
    }

    public Resource build() {
      return new Resource(this);
    }
  }
}
