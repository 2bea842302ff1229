package dev.leanindex.operations.sweep;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES;
import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES;
import static dev.leanindex.internal.text.Jackson.JSON;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.indexes.internal.sweep.Checkpoint;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.files.AtomicFile;
import dev.leanindex.operations.internal.files.LockFile;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checkpoint of one run. It is replaced whole, so a kill leaves the old one or the new. */
record CheckpointFile(
    Path path, boolean named, CheckpointScope scope, JobOptions options, LockFile lock)
    implements Closeable {
  private static final String FORMAT = "leanindex-checkpoint";
  private static final int VERSION = 1;
  private static final long MAX_BYTES = 64L << 20;
  private static final Duration SHELF_LIFE = Duration.ofDays(1);

  /** The notes are a repair's undo file, or an audit's findings. */
  record Content(
      String format,
      int version,
      long savedAt,
      @JsonProperty("binding") CheckpointScope scope,
      Checkpoint progress,
      LineFile.Mark notes) {}

  /**
   * Takes the file for this job alone.
   *
   * @param named whether the user chose the file, which may then hold something else
   */
  static CheckpointFile open(Path given, boolean named, CheckpointScope scope, JobOptions options)
      throws IOException {
    Path path = given.toAbsolutePath();
    if (Files.isDirectory(path)) {
      throw new OperationFailure("--checkpoint needs a file, and " + path + " is a folder");
    }
    Files.createDirectories(Objects.requireNonNull(path.getParent()));
    Optional<LockFile> lock = LockFile.tryTake(path.resolveSibling(path.getFileName() + ".lock"));
    if (lock.isEmpty()) {
      throw new OperationFailure(
          "another " + scope.command() + " is running with the checkpoint " + path);
    }
    return new CheckpointFile(path, named, scope, options, lock.get());
  }

  /** Where to carry on, if anywhere. A named file that holds something else is never replaced. */
  Optional<Content> load(boolean restart, @Nullable Path findings) throws IOException {
    if (!Files.exists(path) || Files.size(path) == 0 || (restart && !named)) {
      return Optional.empty();
    }
    JsonNode json = read();
    if (!json.path("format").asText().equals(FORMAT)) {
      throw new OperationFailure(
          path + " is not a checkpoint, and was left as it is; remove it, or name another file");
    }
    if (restart) {
      return Optional.empty();
    }
    Content content = parse(json);
    Optional<String> mismatch = scope.mismatch(content.scope);
    if (mismatch.isPresent() && !named) {
      options.log("Starting over: the checkpoint was made for " + mismatch.get() + ".");
      return Optional.empty();
    }
    if (mismatch.isPresent()) {
      throw unusable("was made for " + mismatch.get());
    }
    if (findings != null && !FindingsFile.continues(findings, content.notes)) {
      options.log("Starting over: " + findings + " lacks what the interrupted audit found.");
      return Optional.empty();
    }
    Instant saved = Instant.ofEpochMilli(content.savedAt).truncatedTo(ChronoUnit.SECONDS);
    if (!named && saved.plus(SHELF_LIFE).isBefore(options.clock().instant())) {
      options.log("Starting over: the checkpoint of " + saved + " is over a day old.");
      return Optional.empty();
    }
    options.log(SweepJob.resuming(saved, content.progress.tally()));
    return Optional.of(content);
  }

  void save(Checkpoint progress, LineFile.Mark notes) {
    try {
      Content content =
          new Content(FORMAT, VERSION, options.clock().millis(), scope, progress, notes);
      AtomicFile.write(path, JSON.writeValueAsBytes(content));
    } catch (IOException e) {
      throw new OperationFailure(
          "cannot save the checkpoint " + path + ": " + Failures.describe(e), e);
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private JsonNode read() throws IOException {
    try {
      return Files.size(path) > MAX_BYTES
          ? MissingNode.getInstance()
          : JSON.readTree(path.toFile());
    } catch (JsonProcessingException | CharConversionException e) {
      return MissingNode.getInstance();
    }
  }

  private Content parse(JsonNode json) {
    int version = json.path("version").asInt();
    if (version != VERSION) {
      throw unusable("has format version " + version + ", and this release reads " + VERSION);
    }
    if (json instanceof ObjectNode all && json.path("binding") instanceof ObjectNode binding) {
      // Earlier releases stored less.
      List.of("rules", "disputes").forEach(name -> binding.putIfAbsent(name, binding.textNode("")));
      all.putIfAbsent("notes", JSON.valueToTree(LineFile.Mark.NONE));
    }
    try {
      return JSON.reader(FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .with(FAIL_ON_NULL_CREATOR_PROPERTIES)
          .treeToValue(json, Content.class);
    } catch (JsonProcessingException e) {
      throw unusable("is damaged");
    }
  }

  private OperationFailure unusable(String why) {
    return new OperationFailure("the checkpoint " + path + " " + why + "; --restart starts over");
  }
}
