package dev.leanindex.testkit.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.utilslite.SdkInternalThreadLocal;

/** How a JVM starts AWS's runtime interface client. */
final class InterfaceClient {
  private static final String LIBRARY_PROPERTY =
      "com.amazonaws.services.lambda.runtime.api.client.runtimeapi.NativeClient.JNI";

  private static @Nullable Path library;

  private InterfaceClient() {}

  static List<String> arguments(List<Path> moreClassPath, String handler) throws IOException {
    Stream<Path> own =
        Stream.of(
                AWSLambda.class, Context.class, PojoSerializer.class, SdkInternalThreadLocal.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .map(location -> Path.of(URI.create(location)));
    return List.of(
        "--enable-native-access=ALL-UNNAMED",
        "-D" + LIBRARY_PROPERTY + "=" + library(),
        "-cp",
        Stream.concat(own, moreClassPath.stream())
            .map(entry -> entry.toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator)),
        AWSLambda.class.getName(),
        handler);
  }

  /** Left alone, all clients unpack it to one path, and those that start together crash. */
  private static synchronized Path library() throws IOException {
    if (library == null) {
      String machine = "aarch64".equals(System.getProperty("os.arch")) ? "aarch_64" : "x86_64";
      String name = "/jni/libaws-lambda-jni.linux-" + machine + ".so";
      Path file = Files.createTempFile("libaws-lambda-jni", ".so");
      file.toFile().deleteOnExit();
      try (InputStream packed = AWSLambda.class.getResourceAsStream(name)) {
        Files.copy(Objects.requireNonNull(packed, name), file, StandardCopyOption.REPLACE_EXISTING);
      }
      library = file;
    }
    return library;
  }
}
