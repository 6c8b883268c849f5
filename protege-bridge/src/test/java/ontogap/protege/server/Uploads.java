package ontogap.protege.server;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;

public final class Uploads {
  public static final Monitor UNWATCHED = (stage, done, total) -> {};

  private Uploads() {}

  /** As the server would have it. */
  public static byte[] contentOf(Upload upload) throws IOException {
    byte[] sent = upload.content.read();
    return upload.gzipped
        ? new GZIPInputStream(new ByteArrayInputStream(sent)).readAllBytes()
        : sent;
  }
}
