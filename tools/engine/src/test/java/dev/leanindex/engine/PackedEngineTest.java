package dev.leanindex.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine as a project outside the checkout gets it: a jar, with no folder beside it. */
class PackedEngineTest {

  /** Keeps its data on disk, which needs the native part of LevelDB too. */
  static final class Program {
    public static void main(String[] args) {
      try (Engine engine = Engine.builder().data(Path.of(args[0])).start()) {
        System.out.print(engine.endpoint().getHost());
      }
    }
  }

  @Test
  void runsFromItsJarAloneAndLeavesNoFile(@TempDir Path root) throws Exception {
    Path jar = Files.createDirectory(root.resolve("a repository")).resolve("engine.jar");
    Path temporary = Files.createDirectory(root.resolve("tmp"));
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "-0cf", jar.toString(), "-C", "target/classes", ".");

    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                jar + File.pathSeparator + "target/test-classes",
                Program.class.getName(),
                root.resolve("data").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(program.getInputStream()).hasContent("127.0.0.1");
    assertThat(program.waitFor()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }
}
