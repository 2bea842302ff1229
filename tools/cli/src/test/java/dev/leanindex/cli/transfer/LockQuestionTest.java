package dev.leanindex.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.cli.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What check asks about a number that may be a version. */
class LockQuestionTest {
  private static final String SHOP =
      """
      tables:
        shop:
          key: [PK, SK]
          entities:
            orders:
              key: ["T#{tenantId}", "O#{orderId}"]
              fields:
                tenantId: {type: id, stored: false}
                orderId: {type: id, stored: false}
                note: text
                version: {type: number, version: true}
      """;

  @TempDir Path folder;

  @Test
  void checkAsksAboutANumberThatLooksLikeALock() throws IOException {
    String unmarked = SHOP.replace(", version: true", "");

    assertThat(check(unmarked)).contains("Is version of orders another library's optimistic lock?");
    assertThat(check(unmarked.replace("version:", "lock_version:"), "--json"))
        .contains("\"questions\":[\"Is lock_version");
    assertThat(check(unmarked.replace("version:", "conversion:"))).doesNotContain("lock");
    assertThat(check(SHOP)).doesNotContain("lock");
    assertThat(check(SHOP.replace("version: true", "version: false"))).doesNotContain("lock");
  }

  private String check(String yaml, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("checked.yaml"), yaml);
    List<String> args = new ArrayList<>(List.of("check", "-c", "declaration=" + file));
    args.addAll(List.of(options));
    Commands.Result result = new Commands(folder).run(args.toArray(String[]::new));
    assertThat(result.exitCode()).isZero();
    return result.out();
  }
}
