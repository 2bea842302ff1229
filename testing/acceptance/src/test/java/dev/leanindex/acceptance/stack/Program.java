package dev.leanindex.acceptance.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.acceptance.client.Project;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A finished run of a program, with its standard output and standard error as one text. */
record Program(int exitCode, String output) {

  /** Runs it in the project's folder. No AWS variable of this process reaches it. */
  static Program run(List<String> command, Map<String, String> variables)
      throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(command).directory(Project.file("").toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder.environment().putAll(variables);
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Program(process.waitFor(), output);
  }
}
