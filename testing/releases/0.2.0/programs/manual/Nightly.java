import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.transfer.ImportJob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;

public class Nightly {
  public static void main(String[] args) throws IOException {
    Catalog catalog = Catalog.standard();
    Resource posts = catalog.resource("posts");
    byte[] csv = "authorId,title\nalice,Hello\n".getBytes(StandardCharsets.UTF_8);

    try (Target target = Target.local(URI.create(args[0]), Settings.of(catalog, Map.of()))) {
      var imported = ImportJob.into(posts).run(target, new ByteArrayInputStream(csv));
      System.out.println("rejected: " + imported.counts().rejected());

      JobOptions gently = JobOptions.DEFAULT.withReadUnitsPerSecond(100);
      System.out.println("clean: " + SweepJob.audit(posts).options(gently).run(target).isClean());
    }
  }
}
