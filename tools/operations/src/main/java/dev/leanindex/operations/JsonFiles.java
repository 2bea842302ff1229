package dev.leanindex.operations;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.apiguardian.api.API;

/** Reads JSON that a person may have edited. */
@API(status = INTERNAL)
public final class JsonFiles {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private JsonFiles() {}

  /** The object that the content holds. A failure names the file and the line. */
  public static JsonNode object(String fileName, byte[] content) throws IOException {
    try {
      JsonNode json = JSON.readTree(content);
      if (!json.isObject()) {
        throw new OperationFailure(fileName + " must hold one JSON object");
      }
      return json;
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      String where =
          place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
      throw new OperationFailure(fileName + " is not valid JSON" + where, e);
    }
  }
}
