package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.schema.Item;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ResponseSizePropertyTest {
  private final ResponseSize scale = ResponseSize.STREAMED;

  @Property(seed = "1")
  void theWeightLiesBetweenTheBytesSentAndTheCeiling(
      @ForAll @IntRange(max = Character.MAX_CODE_POINT) int codePoint, @ForAll String more)
      throws IOException {
    Item item =
        new Item(Map.of("body", Character.toString(codePoint).repeat(100) + more), false, false);
    var sent = new ByteArrayOutputStream();

    Json.write(sent, Json.encode(item));

    assertThat(scale.weigh(item)).isBetween((long) sent.size(), scale.ceiling(item));
  }

  @Property(seed = "1", tries = 20)
  void emojiWeighWhatEitherWriterSends(@ForAll @IntRange(max = 3) int offset) throws IOException {
    Item item = new Item(Map.of("body", "x".repeat(offset) + "😀".repeat(20_000)), false, false);
    var streamed = new ByteArrayOutputStream();
    Json.write(streamed, Json.encode(item));
    var serialized = new ByteArrayOutputStream();
    LambdaEventSerializers.serializerFor(String.class, getClass().getClassLoader())
        .toJson(Json.text(item), serialized);

    assertThat(scale.weigh(item) - streamed.size()).isBetween(0L, 50L);
    assertThat(ResponseSize.SERIALIZED.weigh(item) - serialized.size()).isBetween(0L, 50L);
  }
}
