package dev.leanindex.indexes.internal.changes;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.Refusal.Reason;
import java.util.Locale;
import java.util.Optional;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/** The validation errors that are about the stored item and not about our request. */
public final class Rejections {
  private Rejections() {}

  public static boolean isInvalid(DynamoDbException failure) {
    AwsErrorDetails details = failure.awsErrorDetails();
    return details != null && "ValidationException".equals(details.errorCode());
  }

  /** All validation errors share one code, so only their wording tells them apart. */
  public static Optional<Refusal> explain(DynamoDbException failure) {
    if (!isInvalid(failure)) {
      return Optional.empty();
    }
    String message =
        String.valueOf(failure.awsErrorDetails().errorMessage()).toLowerCase(Locale.ROOT);
    if (message.contains("item size")) {
      return Optional.of(
          new Refusal(Reason.ITEM_TOO_LARGE, "The item would pass DynamoDB's 400 KB.", failure));
    }
    if (message.contains("index key")) {
      return Optional.of(
          new Refusal(
              Reason.ITEM_UNWRITABLE,
              "DynamoDB rejects this item, because another writer gave one of its index keys a"
                  + " value that the index does not allow. Set that field in the same change.",
              failure));
    }
    return Optional.empty();
  }
}
