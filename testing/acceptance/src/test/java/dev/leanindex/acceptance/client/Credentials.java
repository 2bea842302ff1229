package dev.leanindex.acceptance.client;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** How a caller proves to the gateway who it is. */
@FunctionalInterface
public interface Credentials {
  Credentials NONE = (method, uri, body) -> Map.of();

  /** The headers to add to this request. */
  Map<String, String> headers(String method, URI uri, byte[] body);

  static Credentials bearer(String token) {
    return (method, uri, body) -> Map.of("Authorization", "Bearer " + token.strip());
  }

  static Credentials sigV4(AwsCredentialsProvider keys, String region) {
    return (method, uri, body) -> {
      var request = SdkHttpRequest.builder().method(SdkHttpMethod.fromValue(method)).uri(uri);
      var signed =
          AwsV4HttpSigner.create()
              .sign(
                  sign ->
                      sign.identity(keys.resolveCredentials())
                          .request(request.build())
                          .payload(ContentStreamProvider.fromByteArray(body))
                          .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "execute-api")
                          .putProperty(AwsV4HttpSigner.REGION_NAME, region));
      var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
      signed.request().forEachHeader((name, values) -> headers.put(name, values.get(0)));
      // The HTTP client sets Host itself, and refuses to be given one.
      headers.remove("Host");
      return headers;
    };
  }
}
