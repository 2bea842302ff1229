package dev.leanindex.acceptance.releases.recorder;

import java.nio.file.Files;
import java.nio.file.Path;

/** Fills the folder of a release. Its arguments are that folder, one to work in, and its source. */
public final class Recorder {
  private Recorder() {}

  public static void main(String[] args) throws Exception {
    Path release = Files.createDirectory(Path.of(args[0]));
    Path scratch = Path.of(args[1]);
    Files.write(release.resolve(Surface.FILE), Surface.describe(scratch));
    Programs.record(Path.of(args[2]), release.resolve(Programs.FOLDER));
    new BuiltInData(scratch.resolve("built-in")).record(release);
    new DeclaredData(scratch.resolve("declared")).record(release.resolve(StoredData.DECLARED));
  }
}
