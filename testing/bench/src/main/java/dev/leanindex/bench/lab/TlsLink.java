package dev.leanindex.bench.lab;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * TLS before the engine, on loopback. Like DynamoDB's, its certificate is an RSA key of 2,048 bits
 * that an authority has signed. Node ends the connection, since its handshake takes least of the
 * machine that the functions share.
 */
public final class TlsLink implements Closeable {
  private static final String PASSWORD = "changeit";

  private final Path jdk;
  private final Path folder;
  private final Process relay;
  private final URI endpoint;

  TlsLink(Path home, Path jdk, Path scratch, URI engine) throws IOException, InterruptedException {
    this.jdk = jdk;
    folder = Files.createTempDirectory(scratch, "tls");
    String newKey =
        "-genkeypair -keystore keys.p12 -keyalg RSA -keysize 2048 -sigalg SHA256withRSA";
    keytool(newKey + " -alias ca -dname CN=authority -ext bc:c");
    keytool(newKey + " -alias engine -dname CN=engine -signer ca -ext san=ip:127.0.0.1");
    keytool("-exportcert -keystore keys.p12 -alias ca -rfc -file ca.pem");
    keytool("-delete -keystore keys.p12 -alias ca");
    // Beside the usual authorities, which a function on Lambda loads too.
    Files.copy(jdk.resolve("lib/security/cacerts"), folder.resolve("cacerts"));
    keytool("-importcert -keystore cacerts -alias bench -file ca.pem -noprompt");
    String script = home.resolve("testing/bench/src/main/js/tls.js").toString();
    relay = start(List.of("node", script, "keys.p12", PASSWORD, "" + engine.getPort()));
    String port = relay.inputReader(StandardCharsets.UTF_8).readLine();
    Check.same(
        "start of the TLS relay, which said " + port, true, port != null && port.matches("[0-9]+"));
    endpoint = URI.create("https://127.0.0.1:" + port);
  }

  /** Functions that trust the link, and call the engine through it. */
  public Fleet fleet() {
    return new Fleet(
        endpoint,
        Map.of(
            "JAVA_TOOL_OPTIONS",
            "-Djavax.net.ssl.trustStore=" + folder.resolve("cacerts"),
            "NODE_EXTRA_CA_CERTS",
            folder.resolve("ca.pem").toString()));
  }

  @Override
  public void close() {
    relay.destroy();
    relay.onExit().join();
  }

  private void keytool(String arguments) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(jdk.resolve("bin/keytool").toString()));
    words.addAll(List.of((arguments + " -storepass " + PASSWORD).split(" ")));
    Process keytool = start(words);
    String said = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Check.same("exit code of keytool, which said " + said, 0, keytool.waitFor());
  }

  private Process start(List<String> words) throws IOException {
    return new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true).start();
  }
}
