package dev.leanindex.infra;

import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.lambda.EventSourceMapping;
import software.amazon.awscdk.services.lambda.IFunction;
import software.amazon.awscdk.services.lambda.StartingPosition;
import software.amazon.awscdk.services.lambda.eventsources.SqsDlq;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;

/** Feeds the tables' streams to the stream handler. */
final class StreamSources {
  private static final int BATCH_SIZE = 100;
  private static final int RETRIES = 5;

  /** Just under the 24 hours that a stream keeps, so a record is reported before it is lost. */
  private static final int MAX_AGE_HOURS = 23;

  private StreamSources() {}

  /**
   * A queue is told which batches were given up, and not their records. That is enough, since a
   * repair works from the items as they stand, and it keeps their content in the table.
   */
  static Queue failureQueue(Stage stage) {
    Queue queue =
        Queue.Builder.create(stage.scope(), "StreamFailures")
            .retentionPeriod(Duration.days(14))
            .encryption(QueueEncryption.SQS_MANAGED)
            .enforceSsl(true)
            .build();
    Nag.accept(queue, "SQS3", "This queue is itself the destination of what failed.");
    stage.output("StreamFailureQueueUrl", queue.getQueueUrl());
    return queue;
  }

  static EventSourceMapping connect(
      Stage stage, StackTable table, IFunction handler, IQueue failures) {
    // Lambda refuses a second mapping of one stream to one alias, so the id must never change.
    return EventSourceMapping.Builder.create(stage.scope(), table.id() + "Stream")
        .eventSourceArn(table.streamArn())
        .target(handler)
        .startingPosition(StartingPosition.TRIM_HORIZON)
        .batchSize(BATCH_SIZE)
        .reportBatchItemFailures(true)
        .bisectBatchOnError(true)
        .retryAttempts(RETRIES)
        .maxRecordAge(Duration.hours(MAX_AGE_HOURS))
        .onFailure(new SqsDlq(failures))
        .build();
  }
}
