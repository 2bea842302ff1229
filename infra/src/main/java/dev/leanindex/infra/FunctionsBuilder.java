package dev.leanindex.infra;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.services.lambda.Code;
import software.constructs.Construct;

/** What the builders of the constructs with functions have in common. */
abstract class FunctionsBuilder<B extends FunctionsBuilder<B>> {
  final Construct scope;
  final String id;
  List<LeanindexTable> tables = List.of();
  private @Nullable Path jar;
  private @Nullable Code code;

  FunctionsBuilder(Construct scope, String id) {
    this.scope = scope;
    this.id = id;
  }

  public B tables(LeanindexTable... tables) {
    this.tables = List.of(tables);
    return self();
  }

  /** The code of the functions that it makes. Default: our Lambda jar with the declaration. */
  public B jar(@Nullable Path jar) {
    this.jar = jar;
    return self();
  }

  /** A jar that the stack has packed already. */
  B code(Code code) {
    this.code = code;
    return self();
  }

  Code code(Stage stage) {
    return code != null ? code : LambdaJar.code(stage, jar);
  }

  List<StackTable> described() {
    return tables.stream().map(LeanindexTable::described).toList();
  }

  @SuppressWarnings("unchecked")
  private B self() {
    return (B) this;
  }
}
