package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Items as the lines of a file. */
sealed interface ItemText {
  default String header() {
    return "";
  }

  /** What the line does not keep goes to the warnings. */
  String line(Map<String, AttributeValue> stored, ExportWarnings warnings);

  /** As they are stored. */
  record Typed() implements ItemText {
    @Override
    public String line(Map<String, AttributeValue> stored, ExportWarnings warnings) {
      return DynamoDbJson.line(stored);
    }
  }

  /** As the API shows them. */
  record Plain(Table table) implements ItemText {
    @Override
    public String line(Map<String, AttributeValue> stored, ExportWarnings warnings) {
      return Json.text(warnings.read(table, stored)) + "\n";
    }
  }

  /** A column for each field. Text is always quoted, which keeps the spaces around it. */
  record Csv(Table table, CSVFormat format) implements ItemText {
    Csv(Table table, char delimiter) {
      this(
          table,
          CSVFormat.RFC4180
              .builder()
              .setDelimiter(delimiter)
              .setQuoteMode(QuoteMode.ALL_NON_NULL)
              .get());
    }

    @Override
    public String header() {
      return String.join(
              format.getDelimiterString(), table.fields().stream().map(this::column).toList())
          + format.getRecordSeparator();
    }

    @Override
    public String line(Map<String, AttributeValue> stored, ExportWarnings warnings) {
      Item item = warnings.read(table, stored);
      return table.fields().stream()
          .map(field -> cell(field, item.values().get(field.name())))
          .collect(
              Collectors.joining(format.getDelimiterString(), "", format.getRecordSeparator()));
    }

    private String column(Field field) {
      boolean plain = field.name().matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*");
      return plain ? field.name() : format.format(FormulaGuard.guard(field.name()));
    }

    private String cell(Field field, @Nullable Object value) {
      if (value != null && field.kind().isNested()) {
        return format.format(FormulaGuard.guard(Json.text(value)));
      }
      if (value instanceof SdkBytes bytes) {
        return format.format(
            FormulaGuard.guard(Base64.getEncoder().encodeToString(bytes.asByteArray())));
      }
      if (value instanceof String text) {
        return format.format(FormulaGuard.guard(text));
      }
      if (value instanceof BigDecimal number) {
        return number.toPlainString();
      }
      return value instanceof Instant time ? Times.format(time) : Objects.toString(value, "");
    }
  }
}
