package dev.leanindex.local.internal.stream;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.DescribeStreamRequest;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.Shard;
import software.amazon.awssdk.services.dynamodb.model.ShardIteratorType;
import software.amazon.awssdk.services.dynamodb.model.StreamDescription;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/**
 * Reads one stream from its oldest record. A shard waits for its parent, to keep items in order.
 */
final class StreamReader {
  private static final int BATCH_SIZE = 100;

  /** Takes one batch of one shard. */
  interface Consumer {
    void accept(String streamArn, List<Record> records) throws InterruptedException;
  }

  private final DynamoDbStreamsClient streams;
  private final String arn;
  private final Map<String, String> iterators = new LinkedHashMap<>();
  private final Set<String> finished = new HashSet<>();
  private boolean shardsChanged;

  StreamReader(DynamoDbStreamsClient streams, String arn) {
    this.streams = streams;
    this.arn = arn;
    openShards();
  }

  /** Reads one batch from each open shard, and returns whether there may be more right away. */
  boolean read(Consumer consumer) throws InterruptedException {
    if (shardsChanged || iterators.isEmpty()) {
      openShards();
      shardsChanged = false;
    }
    boolean more = false;
    for (var shard : List.copyOf(iterators.entrySet())) {
      GetRecordsResponse page =
          streams.getRecords(r -> r.shardIterator(shard.getValue()).limit(BATCH_SIZE));
      consumer.accept(arn, page.records());
      if (page.nextShardIterator() == null) {
        finished.add(shard.getKey());
        iterators.remove(shard.getKey());
        shardsChanged = true;
      } else {
        iterators.put(shard.getKey(), page.nextShardIterator());
      }
      more |= shardsChanged || !page.records().isEmpty();
    }
    return more;
  }

  private void openShards() {
    List<Shard> shards = shards();
    Set<String> unfinished = new HashSet<>(shards.stream().map(Shard::shardId).toList());
    unfinished.removeAll(finished);
    for (Shard shard : shards) {
      if (unfinished.contains(shard.shardId()) && !unfinished.contains(shard.parentShardId())) {
        iterators.computeIfAbsent(shard.shardId(), this::oldest);
      }
    }
  }

  private String oldest(String shardId) {
    return streams
        .getShardIterator(
            r ->
                r.streamArn(arn).shardId(shardId).shardIteratorType(ShardIteratorType.TRIM_HORIZON))
        .shardIterator();
  }

  private List<Shard> shards() {
    List<Shard> shards = new ArrayList<>();
    DescribeStreamRequest.Builder request = DescribeStreamRequest.builder().streamArn(arn);
    StreamDescription page;
    do {
      page = streams.describeStream(request.build()).streamDescription();
      shards.addAll(page.shards());
      request.exclusiveStartShardId(page.lastEvaluatedShardId());
    } while (page.lastEvaluatedShardId() != null);
    return shards;
  }
}
