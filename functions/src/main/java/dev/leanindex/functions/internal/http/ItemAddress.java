package dev.leanindex.functions.internal.http;

import static dev.leanindex.functions.internal.http.HttpContract.KEY_IN_QUERY;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings.Gateway;
import dev.leanindex.functions.internal.plan.Route;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** The URL that reaches an item, and no other, through either gateway. */
public final class ItemAddress {
  /**
   * An HTTP API decodes a path, cuts it at a question mark and decodes it again. Clients drop
   * segments of dots, and other routes begin with a hyphen.
   */
  private static final Pattern UNFIT_FOR_A_PATH = Pattern.compile("[/?%+]|^(\\.{1,2}|-)$");

  private ItemAddress() {}

  /**
   * Whether a key field is taken from the query alone, because its value in a path could be what
   * the gateway has made of another.
   */
  public static boolean needsQuery(Field field, Gateway gateway) {
    return gateway == Gateway.HTTP
        && switch (field.kind()) {
          case ID, SORTABLE_ID, NUMBER, TIME, DATE, FLAG -> false;
          case CHOICE ->
              field.isPartial()
                  || field.choices().stream().anyMatch(UNFIT_FOR_A_PATH.asPredicate());
          default -> true;
        };
  }

  /** The path and query of the item whose key fields have these values. */
  public static String of(
      Resource resource, Function<Field, @Nullable Object> key, Gateway gateway) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    return Route.itemPath(
            resource.table(), field -> segment(field, text(key.apply(field)), gateway, query))
        + query;
  }

  private static String segment(Field field, String value, Gateway gateway, StringJoiner query) {
    if (!needsQuery(field, gateway) && !UNFIT_FOR_A_PATH.matcher(value).find()) {
      return SdkHttpUtils.urlEncode(value);
    }
    query.add(SdkHttpUtils.urlEncode(field.name()) + "=" + SdkHttpUtils.urlEncode(value));
    return KEY_IN_QUERY;
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Instant time) {
      return Times.format(time);
    }
    if (value instanceof SdkBytes bytes) {
      return Base64.getEncoder().encodeToString(bytes.asByteArray());
    }
    return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
  }
}
