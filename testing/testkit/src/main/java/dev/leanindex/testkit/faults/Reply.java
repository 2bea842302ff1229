package dev.leanindex.testkit.faults;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** DynamoDB's answer to one attempt. */
public record Reply(int status, ObjectNode body) {

  public static Reply error(int status, String code, String message) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    body.put("__type", "com.amazonaws.dynamodb.v20120810#" + code).put("message", message);
    return new Reply(status, body);
  }
}
