package dev.leanindex.operations.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void aFailedExportLeavesTheOldFile() throws IOException {
    Path exports = Files.createDirectory(folder.resolve("exports"));
    Path file = Files.writeString(exports.resolve("good.jsonl"), "good");

    assertThatThrownBy(
            () ->
                AtomicFile.write(
                    file,
                    out -> {
                      out.write('h');
                      throw new IOException("disk full");
                    }))
        .hasMessage("disk full");

    assertThat(file).hasContent("good");
    assertThat(exports.toFile().list()).containsExactly("good.jsonl");
  }

  @Test
  void removesWhatAKilledExportLeftAndNothingElse() throws IOException {
    Files.writeString(folder.resolve(".leanindex-" + UUID.randomUUID() + ".partial"), "half");
    Files.writeString(folder.resolve(".leanindex-notes.partial"), "mine");

    AtomicFile.write(
        folder.resolve("slow.jsonl"),
        out -> {
          out.write('s');
          return AtomicFile.write(folder.resolve("quick.jsonl"), other -> "done");
        });

    assertThat(folder.resolve("slow.jsonl")).hasContent("s");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("slow.jsonl", "quick.jsonl", ".leanindex-notes.partial");
  }
}
