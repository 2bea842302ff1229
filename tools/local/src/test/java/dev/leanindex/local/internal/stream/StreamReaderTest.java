package dev.leanindex.local.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.DescribeStreamRequest;
import software.amazon.awssdk.services.dynamodb.model.DescribeStreamResponse;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsRequest;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.GetShardIteratorRequest;
import software.amazon.awssdk.services.dynamodb.model.GetShardIteratorResponse;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.Shard;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

class StreamReaderTest {
  @Test
  void aShardIsReadOnlyOnceItsParentHasEnded() throws Exception {
    StreamReader reader = new StreamReader(new RolledOverStream(), "arn");
    List<String> seen = new ArrayList<>();

    boolean more = true;
    while (more) {
      more = reader.read((arn, records) -> records.forEach(record -> seen.add(record.eventID())));
    }

    assertThat(seen).containsExactly("parent", "parent+", "child", "child+");
  }

  /**
   * The local engine never closes a shard. Here two shards, listed child first, hold two pages
   * each.
   */
  private static final class RolledOverStream implements DynamoDbStreamsClient {
    @Override
    public DescribeStreamResponse describeStream(DescribeStreamRequest request) {
      boolean first = request.exclusiveStartShardId() == null;
      Shard shard =
          Shard.builder()
              .shardId(first ? "child" : "parent")
              .parentShardId(first ? "parent" : "expired")
              .build();
      return DescribeStreamResponse.builder()
          .streamDescription(d -> d.shards(shard).lastEvaluatedShardId(first ? "child" : null))
          .build();
    }

    @Override
    public GetShardIteratorResponse getShardIterator(GetShardIteratorRequest request) {
      return GetShardIteratorResponse.builder().shardIterator(request.shardId()).build();
    }

    @Override
    public GetRecordsResponse getRecords(GetRecordsRequest request) {
      String iterator = request.shardIterator();
      return GetRecordsResponse.builder()
          .records(
              iterator.endsWith("++")
                  ? List.of()
                  : List.of(Record.builder().eventID(iterator).build()))
          .nextShardIterator(iterator.equals("parent+") ? null : iterator + "+")
          .build();
    }

    @Override
    public String serviceName() {
      return SERVICE_NAME;
    }

    @Override
    public void close() {}
  }
}
