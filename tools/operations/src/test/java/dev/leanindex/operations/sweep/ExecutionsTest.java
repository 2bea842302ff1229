package dev.leanindex.operations.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionRequest;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionDoesNotExistException;
import software.amazon.awssdk.services.sfn.model.ExecutionListItem;
import software.amazon.awssdk.services.sfn.model.ListExecutionsRequest;
import software.amazon.awssdk.services.sfn.model.ListExecutionsResponse;

class ExecutionsTest {
  private static final String ARN = "arn:execution:sweeps:";

  @ParameterizedTest
  @ValueSource(strings = {"another", "audit-1", "audit-2", "audit-3"})
  void theLatestIsFoundWhicheverTheListHasOnTop(String top) {
    Executions executions = new Executions(new StaleList(top), "arn:stateMachine:sweeps", "audit-");

    assertThat(executions.latest()).map(DescribeExecutionResponse::name).contains("audit-3");
  }

  /** Has three executions, and lists just one name. */
  private record StaleList(String top) implements SfnClient {
    @Override
    public ListExecutionsResponse listExecutions(ListExecutionsRequest request) {
      return ListExecutionsResponse.builder()
          .executions(ExecutionListItem.builder().name(top).executionArn(ARN + top).build())
          .build();
    }

    @Override
    public DescribeExecutionResponse describeExecution(DescribeExecutionRequest request) {
      String name = request.executionArn().replace(ARN, "");
      if (!List.of("audit-1", "audit-2", "audit-3").contains(name)) {
        throw ExecutionDoesNotExistException.builder().build();
      }
      return DescribeExecutionResponse.builder().name(name).build();
    }

    @Override
    public String serviceName() {
      return SERVICE_NAME;
    }

    @Override
    public void close() {}
  }
}
