package dev.leanindex.operations.transfer;

/** How the lists and maps of a plain row are written. */
public enum NestedForm {
  /** As {@code ["chop"]}. */
  PLAIN,
  /** With DynamoDB's types, as the AWS console writes them: {@code [{"S":"chop"}]}. */
  DYNAMODB
}
