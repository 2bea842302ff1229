package dev.leanindex.init.internal;

import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One item of a sample.
 *
 * @param facet its facet in a model, or empty
 * @param viaIndex whether it was found in an index, and so says nothing of how many items are there
 */
record Row(Map<String, AttributeValue> item, String facet, boolean viaIndex) {
  /** The attribute's String, or empty. */
  String text(String attribute) {
    AttributeValue value = item.get(attribute);
    return value == null || value.s() == null ? "" : value.s();
  }
}
