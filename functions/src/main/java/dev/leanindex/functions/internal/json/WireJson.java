package dev.leanindex.functions.internal.json;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.core.util.SdkAutoConstructMap;

/** The SDK's objects in the JSON form that DynamoDB and the AWS CLI use. */
public final class WireJson {
  private WireJson() {}

  public static @Nullable Object orNull(@Nullable Object value) {
    return value == null ? null : of(value);
  }

  /** A request, an attribute value, or a map or list of them, ready for {@link Json}. */
  public static Object of(Object value) {
    Map<Object, Object> members = new LinkedHashMap<>();
    if (value instanceof SdkPojo pojo) {
      for (SdkField<?> field : pojo.sdkFields()) {
        Object member = field.getValueOrDefault(pojo);
        boolean unset =
            member instanceof SdkAutoConstructList || member instanceof SdkAutoConstructMap;
        if (member != null && !unset) {
          members.put(field.locationName(), of(member));
        }
      }
      return members;
    }
    if (value instanceof Map<?, ?> map) {
      map.forEach((name, member) -> members.put(name, of(member)));
      return members;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(WireJson::of).toList();
    }
    return value instanceof SdkBytes bytes
        ? Base64.getEncoder().encodeToString(bytes.asByteArray())
        : value;
  }
}
