package dev.leanindex.indexes.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.schema.Item;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResponseWeightTest {
  private static final Item ITEM = new Item(Map.of(), false, false);

  private int weighings;
  private final Scale scale =
      new Scale() {
        @Override
        public long weigh(Item item) {
          weighings++;
          return 10;
        }

        @Override
        public long ceiling(Item item) {
          return 40;
        }
      };
  private final ResponseWeight responseWeight =
      new ResponseWeight(View.of(List.of()).weighingAtMost(100, scale));

  @Test
  void nothingIsWeighedWhileTheCeilingsFit() {
    assertThat(responseWeight.add(ITEM, 1) && responseWeight.add(ITEM, 1)).isTrue();

    assertThat(weighings).isZero();
  }

  @Test
  void theWeightDecidesAndEachItemIsWeighedOnce() {
    assertThat(
            responseWeight.add(ITEM, 1)
                && responseWeight.add(ITEM, 8)
                && responseWeight.add(ITEM, 1))
        .isTrue();
    assertThat(responseWeight.add(ITEM, 1)).isFalse();

    assertThat(responseWeight.weight()).isEqualTo(110);
    assertThat(weighings).isEqualTo(4);
  }
}
