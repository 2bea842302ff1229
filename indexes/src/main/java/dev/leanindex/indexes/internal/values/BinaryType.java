package dev.leanindex.indexes.internal.values;

import java.util.Base64;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Bytes. As text they are base64. */
public record BinaryType(int max) implements FieldType {

  @Override
  public FieldKind kind() {
    return FieldKind.BINARY;
  }

  @Override
  public FieldType atMost(int bytes) {
    return new BinaryType(bytes);
  }

  @Override
  public String expectation() {
    return max == UNLIMITED ? "base64" : "base64 of" + FieldType.atMost(max, "bytes");
  }

  @Override
  public @Nullable Object accept(Object input) {
    try {
      Object given = input instanceof String text ? Base64.getDecoder().decode(text) : input;
      return Inputs.plain(given) instanceof SdkBytes bytes
              && bytes.asByteBuffer().remaining() <= max
          ? bytes
          : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  @Override
  public AttributeValue store(Object value) {
    return AttributeValue.fromB((SdkBytes) value);
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    return stored.b();
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.B;
  }
}
