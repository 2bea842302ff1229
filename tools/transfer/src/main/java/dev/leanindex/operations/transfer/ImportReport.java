package dev.leanindex.operations.transfer;

import java.util.List;
import java.util.Optional;

/**
 * What became of a file's rows.
 *
 * @param generatedIds the rows that had no id, and got one made from their content
 * @param skippedLines the first few lines whose item was there already
 * @param rejections the first hundred. The job's log gets them all.
 * @param leftOut the columns that match no field
 * @param otherEntities the rows that were left out because they are of other entities
 * @param notes what the user should know, though nothing was rejected for it
 * @param datedNow the fields that rows lacked, and that got the time of the import
 */
public record ImportReport(
    long rows,
    Counts counts,
    long generatedIds,
    List<Long> skippedLines,
    List<Rejection> rejections,
    List<String> leftOut,
    long otherEntities,
    List<String> notes,
    List<DatedNow> datedNow) {
  /** The rows by their outcome. A deletion that finds no item to delete is skipped. */
  public record Counts(long created, long overwritten, long deleted, long skipped, long rejected) {
    long total() {
      return created + overwritten + deleted + skipped + rejected;
    }

    @Override
    public String toString() {
      return "%s created, %s overwritten, %s%s skipped, %s rejected"
          .formatted(
              created, overwritten, deleted == 0 ? "" : deleted + " deleted, ", skipped, rejected);
    }
  }

  /**
   * How many rows got the time of the import in a field.
   *
   * @param column one that goes into no field, and looks like the time that was meant
   */
  public record DatedNow(String field, long rows, Optional<String> column) {}

  /** A row that did not go in, by the line on which it starts. */
  public record Rejection(long line, String cause) {}
}
