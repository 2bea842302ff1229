package dev.leanindex.acceptance.client;

import static net.javacrumbs.jsonunit.assertj.JsonAssertions.assertThatJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Optional;
import net.javacrumbs.jsonunit.core.Option;

/** An HTTP answer, with the checks that tests make of one. Expected JSON may use single quotes. */
public record Answer(String request, int status, HttpHeaders headers, String body) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public JsonNode json() {
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      throw new AssertionError(this + " is not JSON", e);
    }
  }

  public String text(String field) {
    return json().required(field).asText();
  }

  public String header(String name) {
    return headers.firstValue(name).orElseThrow(() -> new AssertionError(this + " lacks " + name));
  }

  public String etag() {
    return header("ETag");
  }

  public double units() {
    return Double.parseDouble(header("X-Read-Units"));
  }

  public Optional<String> next() {
    return Optional.ofNullable(json().path("next").textValue());
  }

  /** The id of an item. */
  public String id() {
    return idOf(hasStatus(status == 201 ? 201 : 200).json());
  }

  /** The ids of a page or a batch, with null where a batch has no hit. */
  public List<String> ids() {
    return hasStatus(200).json().required("data").valueStream().map(Answer::idOf).toList();
  }

  private static String idOf(JsonNode item) {
    return item.path(item.has("postId") ? "postId" : "ticketId").textValue();
  }

  public Answer hasStatus(int expected) {
    assertThat(status).as("status of %s", this).isEqualTo(expected);
    return this;
  }

  /** The body is exactly this JSON. */
  public Answer is(String expected) {
    assertThatJson(body).as("%s", this).isEqualTo(expected);
    return this;
  }

  /** The body has at least this JSON's members. */
  public Answer has(String expected) {
    assertThatJson(body).when(Option.IGNORING_EXTRA_FIELDS).as("%s", this).isEqualTo(expected);
    return this;
  }

  public Answer lacks(String... fields) {
    assertThat(status).as("status of %s", this).isIn(200, 201);
    assertThat(json().fieldNames()).toIterable().as("%s", this).doesNotContain(fields);
    return this;
  }

  public Answer wasRead(String plan, int calls) {
    assertThat(header("X-Read-Plan")).as("plan of %s", request).isEqualTo(plan);
    assertThat(header("X-Read-Calls")).as("calls of %s", request).isEqualTo(String.valueOf(calls));
    return this;
  }

  /** A problem document of this type, whose detail has all of these words. */
  public Answer isProblem(int expected, String type, String... named) {
    hasStatus(expected).has("{type:'urn:leanindex:problem:" + type + "'}");
    for (String name : named) {
      assertThat(text("detail")).as("detail of %s", request).contains(name);
    }
    return this;
  }

  public Answer isInvalid(String... named) {
    return isProblem(400, "invalid-request", named);
  }

  public Answer isNotFound() {
    return isProblem(404, "not-found");
  }

  @Override
  public String toString() {
    return request + " -> " + status + " " + body.substring(0, Math.min(body.length(), 600));
  }
}
