package dev.leanindex.functions.internal.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an object of the JSON that the state machine carries. What is absent is zero or empty. */
record Message(Map<String, @Nullable Object> members) {
  private static final int ESCAPED_BYTES = 6;

  static Message of(@Nullable Object json) {
    return new Message(Json.members(json));
  }

  static Message parse(String json) throws IOException {
    return of(Json.read(new ByteArrayInputStream(json.getBytes(UTF_8))));
  }

  /** The most that a value takes in a state, however Step Functions spells its characters. */
  static int bytes(Object json) {
    return Json.text(json).chars().map(letter -> letter < 0x7f ? 1 : ESCAPED_BYTES).sum();
  }

  boolean has(String name) {
    return members.get(name) != null;
  }

  Message object(String name) {
    return of(members.get(name));
  }

  List<Message> objects(String name) {
    return Json.elements(members.get(name)).stream().map(Message::of).toList();
  }

  String text(String name) {
    return members.get(name) instanceof String text ? text : "";
  }

  List<String> texts(String name) {
    return Json.elements(members.get(name)).stream().map(String::valueOf).toList();
  }

  Number number(String name) {
    return members.get(name) instanceof Number number ? number : 0;
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(members.get(name));
  }
}
