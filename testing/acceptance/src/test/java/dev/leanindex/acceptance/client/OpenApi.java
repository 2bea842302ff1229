package dev.leanindex.acceptance.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.ValidationReport;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import java.net.URI;
import java.net.http.HttpHeaders;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Holds requests and answers against {@code docs/openapi.yaml}. */
public final class OpenApi {
  private static final String LOCATION = Project.file("docs/openapi.yaml").toUri().toString();
  private static final OpenApiInteractionValidator VALIDATOR =
      OpenApiInteractionValidator.createForSpecificationUrl(LOCATION).build();

  private OpenApi() {}

  /** The document, with its references resolved. */
  public static OpenAPI document() {
    var options = new ParseOptions();
    options.setResolveFully(true);
    var parsed = new OpenAPIV3Parser().readLocation(LOCATION, null, options);
    assertThat(parsed.getMessages()).as("faults of openapi.yaml").isEmpty();
    return parsed.getOpenAPI();
  }

  public static void checkAnswer(
      String method, String path, int status, HttpHeaders headers, String body) {
    var response = SimpleResponse.Builder.status(status);
    headers.map().forEach(response::withHeader);
    if (!body.isEmpty()) {
      // Without a content type the validator would pass any body.
      assertThat(headers.firstValue("Content-Type")).as("Content-Type").isPresent();
      response.withBody(body);
    }
    check(
        "the " + status + " answer to " + method + " " + path,
        VALIDATOR.validateResponse(path, Request.Method.valueOf(method), response.build()));
  }

  /** A request that the service accepts must be one that the document allows. */
  static void checkRequest(Call call) {
    var request = new SimpleRequest.Builder(call.method(), call.path());
    call.headers().forEach(request::withHeader);
    request.withAuthorization("Bearer left-to-the-gateway");
    if (call.url().contains("?")) {
      SdkHttpUtils.uriParams(URI.create(call.url())).forEach(request::withQueryParam);
    }
    if (call.body().length > 0) {
      request.withBody(call.body());
    }
    check("the accepted request " + call, VALIDATOR.validateRequest(request.build()));
  }

  private static void check(String subject, ValidationReport report) {
    assertThat(report.getMessages()).as("where %s departs from openapi.yaml", subject).isEmpty();
  }
}
