package dev.leanindex.indexes.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class SortableTextPropertyTest {
  private static final Table ITEMS = Table.keyedBy("items", Field.id("id")).build();

  @Property(seed = "1", tries = 3_000)
  void positionsSortAsTheirKeysDoAndLieBetweenTheirEdges(
      @ForAll("twoOfAType") List<AttributeValue> keys, @ForAll byte item) {
    AttributeValue one = keys.get(0);
    AttributeValue position =
        SideTable.position(keys.get(1), ITEMS.physical().keyOfParts(List.of("i" + item)));
    int order = Attributes.compare(keys.get(1), one);

    assertThat(Attributes.compare(position, SideTable.edge(one, false)) > 0).isEqualTo(order >= 0);
    assertThat(Attributes.compare(position, SideTable.edge(one, true)) < 0).isEqualTo(order <= 0);
  }

  /** Rows in DynamoDB have these spellings. */
  @Example
  void theFormatIsFixed() {
    assertThat(
            List.of(
                fromN("1782206040000"), fromN("-1.50"), fromN("0"), AttributeValue.fromS("a b!")))
        .extracting(SortableText::of)
        .containsExactly("2513178220604", "049984~", "1", "a! b!!");
  }

  @Provide
  Arbitrary<List<AttributeValue>> twoOfAType() {
    Arbitrary<AttributeValue> texts =
        Arbitraries.of("\0", " ", "!", "\"", "#", "a", "\uFFFD", "\uD83D\uDE00")
            .list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(parts -> AttributeValue.fromS(String.join("", parts)));
    Arbitrary<AttributeValue> numbers =
        Combinators.combine(
                Arbitraries.of(-999, -123, -120, -12, -10, -1, 0, 1, 10, 12, 120, 123, 999),
                Arbitraries.of(-120, -1, 0, 1, 2, 127))
            .as((digits, scale) -> fromN(BigDecimal.valueOf(digits, scale).toString()));
    Arbitrary<AttributeValue> bytes =
        Arbitraries.of((byte) 0, (byte) 1, (byte) 127, (byte) -1)
            .array(byte[].class)
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(some -> AttributeValue.fromB(SdkBytes.fromByteArray(some)));
    return Arbitraries.of(texts, numbers, bytes).flatMap(type -> type.list().ofSize(2));
  }
}
