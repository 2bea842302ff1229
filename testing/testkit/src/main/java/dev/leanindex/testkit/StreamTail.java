package dev.leanindex.testkit;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.ShardIteratorType;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** A reader of one table's stream. A write's record is there by the time the write is answered. */
public final class StreamTail {
  private final DynamoDbStreamsClient streams;
  private String iterator;

  StreamTail(DynamoDbStreamsClient streams, String streamArn) {
    this.streams = streams;
    String shardId =
        streams
            .describeStream(r -> r.streamArn(streamArn))
            .streamDescription()
            .shards()
            .get(0)
            .shardId();
    this.iterator =
        streams
            .getShardIterator(
                r ->
                    r.streamArn(streamArn)
                        .shardId(shardId)
                        .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
            .shardIterator();
  }

  /** The records that no earlier call returned, oldest first. */
  public synchronized List<Record> drain() {
    List<Record> records = new ArrayList<>();
    GetRecordsResponse page;
    do {
      page = streams.getRecords(r -> r.shardIterator(iterator));
      iterator = page.nextShardIterator();
      records.addAll(page.records());
    } while (!page.records().isEmpty());
    return records;
  }
}
