package dev.leanindex.testkit.faults;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** One attempt of the SDK, as DynamoDB's JSON. */
public record Call(String operation, ObjectNode body) {

  /** The same call with a body that may be edited. */
  public Call copy() {
    return new Call(operation, body.deepCopy());
  }
}
