package dev.leanindex.engine;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the JavaScript that Node runs. */
final class EngineScript {
  private static final String MAIN = "src/main/js/main.js";
  private static final String PACKED = "dev/leanindex/engine/node";

  private static @Nullable Path unpacked;

  private EngineScript() {}

  /**
   * A checkout and the archive have it in a folder above this class's code. Elsewhere, as in a
   * Maven repository, it is unpacked from the jar, once for each JVM.
   */
  static synchronized Path find() {
    if (unpacked != null && Files.isRegularFile(unpacked)) {
      return unpacked;
    }
    Path code = code();
    for (Path folder = code; folder != null; folder = folder.getParent()) {
      Path script = folder.resolve("engine").resolve(MAIN);
      if (Files.isRegularFile(script) && Files.isDirectory(folder.resolve("engine/node_modules"))) {
        return script;
      }
    }
    if (Files.isDirectory(code)) {
      return code.resolve(PACKED).resolve(MAIN);
    }
    try (FileSystem jar = FileSystems.newFileSystem(code)) {
      unpacked = unpack(jar.getPath(PACKED)).resolve(MAIN);
      return unpacked;
    } catch (IOException e) {
      throw new EngineException("cannot unpack the local engine from " + code + ": " + e, e);
    }
  }

  private static Path code() {
    try {
      return Path.of(Engine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new EngineException("cannot tell where the local engine is installed", e);
    }
  }

  /** Into a folder that only this user can enter, and that goes when the JVM ends. */
  private static Path unpack(Path packed) throws IOException {
    Path folder = Files.createTempDirectory("leanindex-engine");
    folder.toFile().deleteOnExit();
    try (Stream<Path> entries = Files.walk(packed)) {
      for (Path entry : entries.skip(1).toList()) {
        Path copy = folder.resolve(packed.relativize(entry).toString());
        // Files are deleted in reverse order, so a folder is empty by its turn.
        copy.toFile().deleteOnExit();
        Files.copy(entry, copy);
      }
    }
    return folder;
  }
}
