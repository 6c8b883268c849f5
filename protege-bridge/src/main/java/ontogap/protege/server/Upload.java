package ontogap.protege.server;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import ontogap.protege.records.Problem;

/** Content that a request names by its digest. It is sent only when the server lacks it. */
public final class Upload {
  @FunctionalInterface
  public interface Content {
    byte[] read() throws IOException;
  }

  public final String digest;
  final boolean gzipped;
  final Content content;

  /**
   * @param digest of the content before any compression
   */
  public Upload(String digest, boolean gzipped, Content content) {
    this.digest = digest;
    this.gzipped = gzipped;
    this.content = content;
  }

  public static Upload of(Path file) throws IOException {
    String digest;
    try (var in = new DigestInputStream(Files.newInputStream(file), sha256())) {
      in.transferTo(OutputStream.nullOutputStream());
      digest = hex(in.getMessageDigest().digest());
    }
    return new Upload(
        digest,
        false,
        () -> {
          byte[] content = Files.readAllBytes(file);
          if (!digestOf(content).equals(digest)) {
            throw new Problem(file + " has changed since it was read. Press Analyse.");
          }
          return content;
        });
  }

  public static String digestOf(byte[] data) {
    return hex(sha256().digest(data));
  }

  public static String hex(byte[] digest) {
    return String.format("%064x", new BigInteger(1, digest));
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException error) {
      throw new IllegalStateException("Every Java platform has SHA-256", error);
    }
  }
}
