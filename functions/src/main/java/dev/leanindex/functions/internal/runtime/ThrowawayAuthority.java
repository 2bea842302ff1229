package dev.leanindex.functions.internal.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/**
 * Both ends of a TLS connection for priming, with a key that is made for it and that nothing else
 * trusts. The JDK has no public way to make a certificate, and a library for that would be half the
 * size of the function, so this writes the few fields in DER.
 */
final class ThrowawayAuthority {
  private static final int SEQUENCE = 0x30;
  private static final byte[] VERSION_3_AND_SERIAL = hex("a003020102020101");
  private static final byte[] SHA_256_WITH_RSA = hex("300d06092a864886f70d01010b0500");
  private static final byte[] COMMON_NAME = hex("0603550403");
  private static final byte[] ALTERNATIVE_NAMES = hex("0603551d11");
  private static final byte[] ADDRESS_127_0_0_1 = hex("87047f000001");
  private static final byte[] MAY_SIGN = hex("300f0603551d130101ff040530030101ff");
  private static final char[] NO_PASSWORD = {};

  private final KeyPair keys;
  private final KeyStore store = KeyStore.getInstance("JKS");
  private final KeyStore trusted = KeyStore.getInstance("JKS");

  /** Like DynamoDB's, the host's certificate has an RSA key, and an authority's signature. */
  ThrowawayAuthority(String host) throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    keys = generator.generateKeyPair();
    Certificate[] chain = {certificate(host), certificate("authority")};
    store.load(null, null);
    store.setKeyEntry("host", keys.getPrivate(), NO_PASSWORD, chain);
    trusted.load(null, null);
    trusted.setCertificateEntry("authority", chain[1]);
  }

  SSLContext server() throws GeneralSecurityException {
    KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
    managers.init(store, NO_PASSWORD);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), new TrustManager[0], null);
    return context;
  }

  TrustManager[] trust() {
    return DynamoClients.trusting(trusted);
  }

  private Certificate certificate(String subject) throws GeneralSecurityException {
    byte[] names = der(SEQUENCE, text(0x82, subject), ADDRESS_127_0_0_1);
    byte[] content =
        der(
            SEQUENCE,
            VERSION_3_AND_SERIAL,
            SHA_256_WITH_RSA,
            name("authority"),
            der(SEQUENCE, text(0x17, "000101000000Z"), text(0x18, "99991231235959Z")),
            name(subject),
            keys.getPublic().getEncoded(),
            der(0xa3, der(SEQUENCE, MAY_SIGN, der(SEQUENCE, ALTERNATIVE_NAMES, der(0x04, names)))));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(content);
    byte[] signed =
        der(SEQUENCE, content, SHA_256_WITH_RSA, der(0x03, new byte[1], signature.sign()));
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(signed));
  }

  private static byte[] name(String common) {
    return der(SEQUENCE, der(0x31, der(SEQUENCE, COMMON_NAME, text(0x13, common))));
  }

  private static byte[] text(int tag, String text) {
    return der(tag, text.getBytes(US_ASCII));
  }

  /** A tag, a length in as few bytes as it needs, and the content. */
  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    int size = content.size();
    String form = size < 0x80 ? "%02x%02x" : size < 0x100 ? "%02x81%02x" : "%02x82%04x";
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.writeBytes(hex(form.formatted(tag, size)));
    whole.writeBytes(content.toByteArray());
    return whole.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
