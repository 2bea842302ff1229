package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Declarations that are compiled outside the command's own class path. */
class JavaDeclarationTest {
  private static final String SOURCE =
      """
      package com.example;

      import dev.leanindex.functions.catalog.*;
      import dev.leanindex.indexes.schema.*;
      import java.util.function.Supplier;

      public class Pets implements Supplier<Catalog> {
        static final Field OWNER = Field.keyText("owner");

        public Catalog get() {
          Table pets = Table.keyedBy("pets", Field.id("petId")).fields(OWNER).indexes(Index.on("by-owner", OWNER)).build();
          return Catalog.of(Resource.of("Pet", pets).build());
        }

        public static class Text implements Supplier<String> {
          public String get() { return ""; }
        }

        public static class Needy extends Pets {
          public Needy(int argument) {}
        }

        public static class Wrong extends Pets {
          static final Table TABLE = Table.keyedBy("pets", Field.id("petId")).indexes(Index.on("by-owner", OWNER)).build();
        }
      }
      """;

  @TempDir static Path project;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(project.resolve("Pets.java"), SOURCE);
    Path classes = Files.createDirectories(project.resolve("target/classes"));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
        .isZero();
    Files.writeString(
        project.resolve("cdk.json"), "{\"context\": {\"declaration\": \"com.example.Pets\"}}");
  }

  @Test
  void aClassThatCdkJsonNamesIsFoundInMavensOutput() {
    Result check = new Commands(project).run("check");

    assertThat(check.exitCode() + check.out()).startsWith("0").contains("GET /pets?owner=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          com.example.Cats       | there is no file com.example.Cats, and no such class in
          com.example.Pets$Text  | must implement Supplier<Catalog>
          com.example.Pets$Needy | a public constructor that takes nothing
          com.example.Pets$Wrong | owner
          src/Pets.java          | the name of its compiled class
          Pets.YAML              | no such file
          """)
  void mistakesAreNamed(String name, String message) {
    Result check =
        new Commands(project)
            .run(
                "check",
                "-c",
                "declaration=" + name,
                "-c",
                "classpath=" + project.resolve("target/classes"));

    assertThat(check.exitCode() + check.err()).startsWith("2").contains(message).hasLineCount(1);
  }
}
