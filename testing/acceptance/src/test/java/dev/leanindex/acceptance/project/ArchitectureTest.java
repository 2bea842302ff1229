package dev.leanindex.acceptance.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Tickets;
import java.util.List;
import org.apiguardian.api.API;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/guides/contributing.md describes. */
class ArchitectureTest {
  private static final String TRANSFER = "dev.leanindex.operations.transfer..";
  private static final List<String> MODULES =
      List.of(
          "indexes",
          "functions",
          "infra",
          "tools/engine",
          "tools/operations",
          "tools/transfer",
          "tools/init",
          "tools/openapi",
          "tools/local",
          "tools/console",
          "tools/cli",
          "testing/junit");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              MODULES.stream().map(module -> Project.file(module + "/target/classes")).toList());

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("indexes")
        .definedBy("dev.leanindex.indexes..")
        .layer("functions")
        .definedBy("dev.leanindex.functions..")
        .layer("infra")
        .definedBy("dev.leanindex.infra..")
        .layer("engine")
        .definedBy("dev.leanindex.engine..")
        .layer("operations")
        .definedBy(
            resideInAPackage("dev.leanindex.operations..").and(resideOutsideOfPackage(TRANSFER)))
        .layer("transfer")
        .definedBy(TRANSFER)
        .layer("init")
        .definedBy("dev.leanindex.init..")
        .layer("openapi")
        .definedBy("dev.leanindex.openapi..")
        .layer("local")
        .definedBy("dev.leanindex.local..", "dev.leanindex.cli.serve", "dev.leanindex.cli.web")
        .layer("console")
        .definedBy("dev.leanindex.console..")
        .layer("cli")
        .definedBy("dev.leanindex.cli", "dev.leanindex.cli.command")
        .layer("junit")
        .definedBy("dev.leanindex.junit")
        .whereLayer("indexes")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayNotAccessAnyLayer()
        .whereLayer("functions")
        .mayOnlyAccessLayers("indexes")
        .whereLayer("infra")
        .mayOnlyAccessLayers("indexes", "functions", "operations")
        .whereLayer("operations")
        .mayOnlyAccessLayers("indexes", "functions")
        .whereLayer("transfer")
        .mayOnlyAccessLayers("indexes", "functions", "operations")
        .whereLayer("init")
        .mayOnlyAccessLayers("indexes", "functions", "operations")
        .whereLayer("openapi")
        .mayOnlyAccessLayers("indexes", "functions", "operations")
        .whereLayer("local")
        .mayOnlyAccessLayers("indexes", "functions", "operations", "engine")
        .whereLayer("console")
        .mayOnlyAccessLayers("indexes", "functions", "operations", "local")
        .whereLayer("junit")
        .mayOnlyAccessLayers("indexes", "functions", "operations", "engine", "local")
        .whereLayer("infra")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void theLibraryNeedsOnlyTheSdk() {
    classes()
        .that()
        .resideInAPackage("dev.leanindex.indexes..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.leanindex.indexes..",
            "software.amazon.awssdk..",
            "java..",
            "org.jspecify..",
            "org.apiguardian..")
        .check(PRODUCT);
  }

  @Test
  void optionsAndCdkStayInTheirModules() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.leanindex.cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.leanindex.infra")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("software.amazon.awscdk..", "software.constructs..")
        .check(PRODUCT);
  }

  @Test
  void theCommandLineLeavesDynamoDbToTheOperations() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.leanindex.cli", "dev.leanindex.cli.command")
        .should()
        .accessClassesThat(
            resideInAPackage("software.amazon.awssdk..")
                .or(resideInAPackage("dev.leanindex.indexes.calls")))
        .check(PRODUCT);
  }

  @Test
  void onlyTheStandardCatalogNamesPostsAndTickets() {
    for (Class<?> table : List.of(Posts.class, Tickets.class)) {
      assertThat(PRODUCT.get(table).getAccessesToSelf())
          .filteredOn(access -> !access.getOriginOwner().isEquivalentTo(table))
          .extracting(access -> access.getOrigin().getFullName())
          .containsExactly(Catalog.class.getName() + ".standard()");
    }
  }

  @Test
  void onlyTheEntryPointsAndExtendsChooseTheStandardCatalog() {
    assertThat(PRODUCT.get(Catalog.class).getMethod("standard").getAccessesToSelf())
        .extracting(access -> access.getOriginOwner().getSimpleName())
        .containsOnly("Entrypoint", "LeanindexApp", "Shell", "BuiltInTables");
  }

  @Test
  void everyPublicClassIsMarked() {
    classes()
        .that()
        .arePublic()
        .and()
        .areTopLevelClasses()
        .should()
        .beAnnotatedWith(API.class)
        .check(PRODUCT);
  }

  @Test
  void whatIsPromisedExposesNothingInternal() {
    List<JavaMember> promised =
        PRODUCT.stream()
            .filter(ArchitectureTest::isPromised)
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(
                member ->
                    member
                        .tryGetAnnotationOfType(API.class)
                        .map(ArchitectureTest::promises)
                        .orElse(true))
            .toList();

    assertThat(promised)
        .isNotEmpty()
        .filteredOn(
            member ->
                member.getAllInvolvedRawTypes().stream()
                    .anyMatch(
                        type -> type.getName().startsWith("dev.leanindex.") && !isPromised(type)))
        .extracting(JavaMember::getFullName)
        .isEmpty();
  }

  private static boolean isPromised(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.tryGetAnnotationOfType(API.class)
            .map(ArchitectureTest::promises)
            .orElseGet(
                () -> type.getEnclosingClass().filter(ArchitectureTest::isPromised).isPresent());
  }

  private static boolean promises(API mark) {
    return mark.status() != API.Status.INTERNAL;
  }
}
