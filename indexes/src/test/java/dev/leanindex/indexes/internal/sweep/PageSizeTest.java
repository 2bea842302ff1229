package dev.leanindex.indexes.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageSizeTest {
  @Test
  void pagesGrowToASecondsCapacityAndShrinkForLargeItems() {
    PageSize size = new PageSize(10, 500);
    List<Integer> asked = new ArrayList<>();
    for (double unitsPerItem : new double[] {0.5, 0.5, 0.5, 5, 50, 50}) {
      asked.add(size.items());
      size.learn(size.items(), size.items() * unitsPerItem);
    }

    assertThat(asked).containsExactly(1, 4, 16, 20, 2, 1);
  }

  @Test
  void aLimitThatAnyPageFitsWastesNoCallOnSmallOnes() {
    assertThat(new PageSize(128, 500).items()).isEqualTo(500);
    assertThat(new PageSize(127, 500).items()).isEqualTo(1);
  }
}
