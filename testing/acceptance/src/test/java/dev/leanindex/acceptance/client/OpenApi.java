package dev.leanindex.acceptance.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.ValidationReport;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.openapi.internal.OpenApiDocument;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.assertj.core.api.Assertions;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Holds requests and answers against an OpenAPI document: by default {@code docs/openapi.yaml}. */
public final class OpenApi {
  private static final Map<String, OpenApi> BY_TEXT = new ConcurrentHashMap<>();

  private final String yaml;
  private final OpenApiInteractionValidator validator;

  private OpenApi(String yaml) {
    this.yaml = yaml;
    parse(yaml, false);
    validator = OpenApiInteractionValidator.createForInlineApiSpecification(yaml).build();
  }

  /** Of a document, in which the parser must find no fault. */
  public static OpenApi of(String yaml) {
    return BY_TEXT.computeIfAbsent(yaml, OpenApi::new);
  }

  /** Of the document that is generated for these settings. */
  public static OpenApi of(Settings settings) {
    return of(OpenApiDocument.of(settings).yaml());
  }

  static OpenApi published() {
    return Published.DOCUMENT;
  }

  /** The published document, with its references resolved. */
  public static OpenAPI document() {
    return parse(published().yaml, true);
  }

  /** The document, with its references as they are. */
  public OpenAPI model() {
    return parse(yaml, false);
  }

  private static OpenAPI parse(String yaml, boolean resolved) {
    var options = new ParseOptions();
    options.setResolve(true);
    options.setResolveFully(resolved);
    var parsed = new OpenAPIV3Parser().readContents(yaml, null, options);
    assertThat(parsed.getMessages()).as("faults of the OpenAPI document").isEmpty();
    return parsed.getOpenAPI();
  }

  /** Against the published document. */
  public static void checkAnswer(
      String method, String path, int status, HttpHeaders headers, String body) {
    published().requireAnswer(method, path, status, headers, body);
  }

  /** A request that the service accepts must also be one that the document allows. */
  public void requireExchange(Call call, int status, HttpHeaders headers, String body) {
    requireAnswer(call.method(), call.path(), status, headers, body);
    if (status < 400) {
      requireRequest(call);
    }
  }

  public void requireAnswer(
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
        validator.validateResponse(path, Request.Method.valueOf(method), response.build()));
  }

  public void requireRequest(Call call) {
    var request = new SimpleRequest.Builder(call.method(), call.path());
    call.headers().forEach(request::withHeader);
    request.withAuthorization("Bearer left-to-the-gateway");
    if (call.url().contains("?")) {
      SdkHttpUtils.uriParams(URI.create(call.url())).forEach(request::withQueryParam);
    }
    if (call.body().length > 0) {
      request.withBody(call.body());
    }
    check("the accepted request " + call, validator.validateRequest(request.build()));
  }

  private static void check(String subject, ValidationReport report) {
    assertThat(report.getMessages())
        .as("where %s departs from the OpenAPI document", subject)
        .isEmpty();
  }

  /** Read when it is first asked for. */
  private static final class Published {
    static final OpenApi DOCUMENT =
        of(Assertions.contentOf(Project.file("docs/openapi.yaml").toFile(), UTF_8));
  }
}
