package dev.leanindex.internal.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** The tools' one mapper. A caller that needs more derives a reader or a writer from it. */
public final class Jackson {
  public static final ObjectMapper JSON = new ObjectMapper();

  private Jackson() {}

  /** The object in a file that a person may have edited. A failure names the file and the line. */
  public static JsonNode object(String fileName, byte[] content) throws IOException {
    try {
      JsonNode json = JSON.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(content);
      if (!json.isObject()) {
        throw new IOException(fileName + " must hold one JSON object");
      }
      return json;
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      String where =
          place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
      throw new IOException(fileName + " is not valid JSON" + where, e);
    }
  }
}
