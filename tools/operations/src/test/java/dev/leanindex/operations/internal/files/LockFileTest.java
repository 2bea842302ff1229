package dev.leanindex.operations.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
  @TempDir Path folder;

  @Test
  void aFileIsRemovedOnlyIfNobodyHoldsIt() throws IOException {
    Path left = Files.createFile(folder.resolve("left"));

    try (LockFile held = LockFile.tryTake(folder.resolve("held")).orElseThrow()) {
      assertThat(LockFile.removeIfAbandoned(held.path())).isFalse();
      assertThat(LockFile.tryTake(held.path())).isEmpty();
      assertThat(LockFile.removeIfAbandoned(left)).isTrue();
      assertThat(LockFile.removeIfAbandoned(left)).isTrue();
    }
    assertThat(folder).isEmptyDirectory();
  }
}
