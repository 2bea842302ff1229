package dev.leanindex.console.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromB;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromM;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNs;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.RawHttp;
import dev.leanindex.testkit.TestEngine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The single-table example, served with some items, and without the stream handler. */
record School(LocalService service, RawHttp http, String table) implements AutoCloseable {
  static final String PRICE = "12345678901234567890.123456789012345678";

  static School open() throws Exception {
    String table = "school-" + UUID.randomUUID().toString().substring(0, 8);
    Settings settings =
        Settings.of(
            DeclarationFile.read(Path.of("../../examples/school/leanindex.yaml")),
            Map.of("schoolTable", table, "schoolShards", "2"));
    LocalService service =
        LocalService.builder(settings).endpoint(TestEngine.shared().endpoint()).stream(false)
            .start();
    School school = new School(service, new RawHttp(service.url()), table);
    school.fill();
    return school;
  }

  private void fill() {
    create(
        "courses",
        "{'courseId':'java','title':'Java from scratch','startsOn':'2026-09-01','price':%s,'tags':['jvm','evening']}"
            .formatted(PRICE));
    create(
        "courses", "{'courseId':'pottery','title':'Pottery','startsOn':'2026-10-05','price':180}");
    set(
        "COURSE#java",
        "COURSE",
        "venue",
        fromM(
            Map.of(
                "building", fromS("Old Library"),
                "floors", fromNs(List.of("2", "3")),
                "plan", fromB(SdkBytes.fromUtf8String("map")),
                "doors", fromL(List.of(fromM(Map.of("width", fromN("0.90000000000000000001"))))))));
    for (int i = 1; i <= 8; i++) {
      create(
          "lessons",
          "{'courseId':'java','number':%d,'teacherId':'ann','room':'%s','startsAt':'2026-09-0%1$dT18:00:00Z','materials':[{'title':'Slides','pages':1%1$d}]}"
              .formatted(i, i <= 6 ? "A1" : "B2"));
    }
    create(
        "students",
        "{'studentId':'kim','name':'Kim Lee','email':'kim@example.com','photo':'AAECAw=='}");
    create("enrolments", "{'courseId':'java','studentId':'kim'}");
    create("enrolments", "{'courseId':'pottery','studentId':'kim','status':'enrolled'}");
    create("questions", "{'courseId':'java','question':'Do I need a laptop?','priority':'high'}");
    put("COURSE#java", "REVIEW#1", "kind", "review", "GSI1PK", "STARS#5", "GSI1SK", "java");
    put("COURSE#java", "LESSON#extra", "kind", "lesson");
  }

  /** JSON may use single quotes. */
  void create(String entity, String json) {
    RawHttp.Answer answer = http.post("/" + entity, json.replace('\'', '"'));
    assertThat(answer.status()).as(answer.body()).isEqualTo(201);
  }

  /** As another writer. The attributes come as name, value, name, value. */
  void put(String partition, String sort, String... attributes) {
    Map<String, AttributeValue> item = new HashMap<>(key(partition, sort));
    for (int i = 0; i < attributes.length; i += 2) {
      item.put(attributes[i], fromS(attributes[i + 1]));
    }
    service.client().putItem(r -> r.tableName(table).item(item));
  }

  void set(String partition, String sort, String attribute, AttributeValue value) {
    service
        .client()
        .updateItem(
            r ->
                r.tableName(table)
                    .key(key(partition, sort))
                    .updateExpression("SET #a = :a")
                    .expressionAttributeNames(Map.of("#a", attribute))
                    .expressionAttributeValues(Map.of(":a", value)));
  }

  private static Map<String, AttributeValue> key(String partition, String sort) {
    return Map.of("PK", fromS(partition), "SK", fromS(sort));
  }

  @Override
  public void close() {
    service.close();
  }
}
