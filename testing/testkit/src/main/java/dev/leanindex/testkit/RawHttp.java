package dev.leanindex.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** An HTTP client that sends exactly what it is given, which the JDK's clients refuse to. */
public record RawHttp(URI base) {
  /** A response, with its status line and headers as one text. */
  public record Answer(int status, String head, String body) {
    public JsonNode json() {
      try {
        return new ObjectMapper().readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public Answer get(String target, String... headers) {
    return send("GET", target, "", headers);
  }

  public Answer post(String target, String json) {
    return send("POST", target, json, "Content-Type: application/json");
  }

  public Answer send(String method, String target, String body, String... headers) {
    byte[] content = body.getBytes(UTF_8);
    List<String> lines = new ArrayList<>(List.of(headers));
    if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
      lines.add("Host: " + base.getAuthority());
    }
    lines.add(0, method + " " + base.getPath() + target + " HTTP/1.1");
    lines.addAll(List.of("Connection: close", "Content-Length: " + content.length, "", ""));
    try (Socket socket = new Socket(base.getHost(), base.getPort())) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
      socket.getOutputStream().write(content);
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Answer(Integer.parseInt(parts[0].split(" ", -1)[1]), parts[0], parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
