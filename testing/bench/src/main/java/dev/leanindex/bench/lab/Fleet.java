package dev.leanindex.bench.lab;

import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Functions that run against one DynamoDB endpoint, and end together. */
public final class Fleet implements Closeable {
  private final URI endpoint;
  private final Map<String, String> variables;
  private final List<LambdaProcess> running = new ArrayList<>();

  public Fleet(URI endpoint) {
    this(endpoint, Map.of());
  }

  Fleet(URI endpoint, Map<String, String> variables) {
    this.endpoint = endpoint;
    this.variables = variables;
  }

  public LambdaProcess start(LambdaProcess.Builder function) throws IOException {
    LambdaProcess process =
        function
            .environment(variables)
            .environment(Map.of("AWS_ENDPOINT_URL", endpoint.toString()))
            .start();
    running.add(process);
    return process;
  }

  public Map<String, LambdaProcess> start(Map<String, LambdaProcess.Builder> functions)
      throws IOException {
    Map<String, LambdaProcess> started = new LinkedHashMap<>();
    for (Map.Entry<String, LambdaProcess.Builder> function : functions.entrySet()) {
      started.put(function.getKey(), start(function.getValue()));
    }
    return started;
  }

  /** The most memory that the process has had resident, in millions of bytes. */
  public static double peakMegabytes(LambdaProcess process) throws IOException {
    String peak = Facts.find(Path.of("/proc", "" + process.pid(), "status"), "VmHWM").orElseThrow();
    return Long.parseLong(peak.replace(" kB", "")) * 1024 / 1e6;
  }

  @Override
  public void close() throws IOException {
    for (LambdaProcess process : running) {
      process.close();
    }
  }
}
