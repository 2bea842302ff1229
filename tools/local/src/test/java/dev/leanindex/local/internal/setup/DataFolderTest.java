package dev.leanindex.local.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir Path folder;

  @Test
  void aNewFolderIsMarkedWithItsFormat() throws IOException {
    DataFolder.open(folder.resolve("a/b")).close();

    assertThat(folder.resolve("a/b/leanindex-format")).hasContent("1");
  }

  @Test
  void anotherFormatIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("leanindex-format"), "2\n");

    assertThatThrownBy(() -> DataFolder.open(folder)).hasMessageContaining("format 2");
    assertThat(folder.toFile().list()).containsExactly("leanindex-format");
  }

  @Test
  void aFolderOfOtherFilesIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("thesis.txt"), "");

    assertThatThrownBy(() -> DataFolder.open(folder)).hasMessageContaining("holds other files");
    assertThat(folder.toFile().list()).containsExactly("thesis.txt");
  }
}
