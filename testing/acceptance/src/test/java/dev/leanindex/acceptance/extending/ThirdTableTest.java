package dev.leanindex.acceptance.extending;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.acceptance.client.Answer;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.infra.fixture.Template;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One class declares them, and nothing else in the project knows of invoices. */
class ThirdTableTest {
  private static final Settings SETTINGS =
      Settings.of(Catalog.of(Invoices.class), Map.of("invoiceShards", "2"));
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private static LocalService service;

  @BeforeAll
  static void start() throws Exception {
    service = LocalService.builder(SETTINGS).start();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void itGetsItsRoutes() throws Exception {
    String invoice = "{'customerId':'a b','number':%d,'amount':%s,'dueAt':'2026-0%d-01T00:00:00Z'}";
    send("POST", "/invoices", invoice.formatted(10, "0.1", 1)).hasStatus(201);
    Answer created = send("POST", "/invoices", invoice.formatted(9, "12345678901234567890.05", 2));
    String path = created.hasStatus(201).header("Location");

    assertThat(path).isEqualTo("/invoices/a%20b/9");
    assertThat(send("GET", path, "").body()).contains("\"amount\":12345678901234567890.05,");
    assertThat(numbers("unpaid=true&from=2026-01-01T00:00:00Z")).isEqualTo("[10, 9]");
    assertThat(numbers("customerId=a%20b")).isEqualTo("[9, 10]");
    send("POST", "/invoices/a%20b/10/pay", "").has("{'status':'paid'}");
    send("GET", "/invoices/-/first?unpaid=true&order=desc", "").has("{'number':9}");
    send("PATCH", path, "{'amount':19.99}").has("{'amount':19.99}");
    send("PATCH", path, "{'amount':'much'}").isInvalid("amount");
    send("DELETE", path, "").hasStatus(204);
    String keys = "[{'customerId':'a b','number':9},{'customerId':'a b','number':10}]";
    send("POST", "/invoices/-/batch", "{'fields':['amount'],'keys':" + keys + "}")
        .is("{'data':[null,{'customerId':'a b','number':10,'amount':0.1}]}");
  }

  @Test
  void itGetsItsStreamHandling() throws Exception {
    String unpaid = "unpaid=true&to=2025-12-31T00:00:00Z";

    setStatusDirectly("overdue");
    assertThat(numbers(unpaid)).isEqualTo("[1]");

    setStatusDirectly("PAID");
    assertThat(numbers(unpaid)).isEqualTo("[]");
  }

  @Test
  void itGetsItsPlaceInTheTemplate() {
    Template template = Template.of(SETTINGS);
    Template.Part table = template.part(template.outputs().get("InvoiceTableName"));
    String arn = Template.TABLE_ARN + table.id();

    assertThat(table.properties().get("KeySchema").findValuesAsText("AttributeName"))
        .containsExactly("customerId", "number");
    assertThat(table.text("GlobalSecondaryIndexes/0/IndexName")).isEqualTo("unpaid-invoices-index");
    assertThat(template.routes())
        .map(Object::toString)
        .contains("GET /invoices", "POST /invoices/{customerId}/{number}/pay");
    assertThat(template.grants("InvoiceReader"))
        .contains(
            "dynamodb:Query " + arn, "dynamodb:Query " + arn + "/index/unpaid-invoices-index");
    assertThat(template.grants("InvoiceWriter")).contains("dynamodb:PutItem " + arn);
    assertThat(template.grants("SparseKeyKeeper")).contains("dynamodb:UpdateItem " + arn);
    assertThat(template.all("Lambda::EventSourceMapping"))
        .anyMatch(source -> source.text("EventSourceArn").startsWith(arn + "/stream/"));
    assertThat(template.complaints()).isEmpty();
  }

  @Test
  void theManualShowsThisDeclaration() throws Exception {
    String source =
        Files.readString(
            Project.file(
                "testing/acceptance/src/test/java/dev/leanindex/acceptance/extending/Invoices.java"));

    assertThat(Files.readString(Project.file("docs/guides/extending.md")))
        .contains(source.substring(source.indexOf("public final class")));
  }

  /** As another writer. The index itself is checked, since a list would hide a stale row. */
  private static void setStatusDirectly(String status) throws InterruptedException {
    service
        .client()
        .updateItem(
            update ->
                update
                    .tableName("invoices")
                    .key(Map.of("customerId", fromS("other"), "number", fromN("1")))
                    .updateExpression("SET #status = :status, dueAt = :due")
                    .expressionAttributeNames(Map.of("#status", "status"))
                    .expressionAttributeValues(
                        Map.of(
                            ":status", fromS(status), ":due", fromS("2025-01-01T00:00:00.000Z"))));
    service.drainStreams();
    assertThat(
            service
                .client()
                .scan(scan -> scan.tableName("invoices").indexName("unpaid-invoices-index"))
                .items())
        .filteredOn(row -> row.get("customerId").s().equals("other"))
        .hasSize(status.equals("PAID") ? 0 : 1);
  }

  private static String numbers(String query) throws Exception {
    return send("GET", "/invoices?" + query, "")
        .hasStatus(200)
        .json()
        .findValuesAsText("number")
        .toString();
  }

  /** Past the suite's client, which would hold the call against the OpenAPI document. */
  private static Answer send(String method, String path, String json) throws Exception {
    HttpResponse<String> response =
        HTTP.send(
            HttpRequest.newBuilder(URI.create(service.url() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    return new Answer(
        method + " " + path, response.statusCode(), response.headers(), response.body());
  }
}
