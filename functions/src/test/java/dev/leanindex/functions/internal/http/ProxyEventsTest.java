package dev.leanindex.functions.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyRequestEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyResponseEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import com.fasterxml.jackson.core.JsonParseException;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyEventsTest {
  @Test
  void namesInsideSkippedMembersAreNotTakenForTheEventsOwn() throws IOException {
    APIGatewayProxyRequestEvent event =
        read(
            """
            {'httpMethod':'GET', 'stageVariables':{'httpMethod':'DELETE', 'body':'x'},
             'requestContext':{'stage':'prod', 'authorizer':{'claims':[{'stage':'dev'}]},
                               'resourcePath':'/posts'},
             'multiValueHeaders':{'a':['1', null, '2'], 'b':null}, 'headers':null,
             'isBase64Encoded':true}""");

    assertThat(event.getHttpMethod()).isEqualTo("GET");
    assertThat(event.getBody()).isNull();
    assertThat(event.getRequestContext().getStage()).isEqualTo("prod");
    assertThat(event.getRequestContext().getResourcePath()).isEqualTo("/posts");
    assertThat(event.getMultiValueHeaders())
        .isEqualTo(Map.of("a", List.of("1", "", "2"), "b", List.of()));
    assertThat(event.getHeaders()).isEmpty();
    assertThat(event.getIsBase64Encoded()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{", "{'headers':{'a':'b'", "{'multiValueHeaders':{'a':[", "{'x':[{"})
  void anEventThatIsCutOffFails(String json) {
    assertThatThrownBy(() -> read(json)).isInstanceOf(JsonParseException.class);
  }

  @Test
  void theEnvelopeIsWhatLambdaWouldWriteFromTheEventClass() {
    for (Response response :
        List.of(Response.empty(204), Response.json(200, Map.of("title", "\"é😀\n")))) {
      var lambdas = new ByteArrayOutputStream();
      LambdaEventSerializers.serializerFor(
              APIGatewayProxyResponseEvent.class, getClass().getClassLoader())
          .toJson(response.toEvent(), lambdas);

      assertThat(Service.parse(Json.text(response.toEnvelope())))
          .isEqualTo(Service.parse(lambdas.toString(UTF_8)));
    }
  }

  private static APIGatewayProxyRequestEvent read(String json) throws IOException {
    return ProxyEvents.read(new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)));
  }
}
