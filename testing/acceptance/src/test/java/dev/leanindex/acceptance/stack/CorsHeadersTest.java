package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.OpenApi;
import dev.leanindex.infra.fixture.Template.Part;
import dev.leanindex.infra.fixture.Variant;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class CorsHeadersTest {
  @Test
  void aBrowserCanSendAndReadEveryDocumentedHeader() {
    Part api = Variant.JWT.template().only("ApiGatewayV2::Api");
    List<Operation> operations =
        OpenApi.document().getPaths().values().stream()
            .flatMap(path -> path.readOperations().stream())
            .toList();
    List<String> sent =
        operations.stream()
            .map(Operation::getParameters)
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .filter(parameter -> parameter.getIn().equals("header"))
            .map(Parameter::getName)
            .toList();
    List<String> answered =
        operations.stream()
            .flatMap(operation -> operation.getResponses().values().stream())
            .flatMap(
                answer ->
                    Objects.requireNonNullElse(answer.getHeaders(), Map.<String, Object>of())
                        .keySet()
                        .stream())
            .toList();

    assertThat(sent).isNotEmpty().isSubsetOf(api.texts("CorsConfiguration/AllowHeaders"));
    assertThat(api.texts("CorsConfiguration/ExposeHeaders")).hasSameElementsAs(answered);
  }
}
