package ontogap.protege.server;

import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import ontogap.protege.records.Json;
import ontogap.protege.records.Problem;

/** server.json, in which a server says where it listens. */
final class ServerFile {
  private static final int VERSION = 1;
  private static final Pattern LOOPBACK =
      Pattern.compile("http://(127\\.0\\.0\\.1|localhost):\\d{1,5}/?");

  private int version;
  private String url = "";
  private String token = "";
  private String instance = "";

  /**
   * The server that the file describes, if it still runs. A killed server leaves its file behind.
   */
  static Optional<Server> find(Path path) {
    ServerFile file;
    try {
      file = Json.GSON.fromJson(Files.readString(path), ServerFile.class);
    } catch (IOException | JsonParseException absent) {
      return Optional.empty();
    }
    if (file == null || file.url == null || !LOOPBACK.matcher(file.url).matches()) {
      return Optional.empty();
    }
    if (file.version > VERSION) {
      throw new Problem(
          path + " was written by a newer ontogap. Build and install the plugin again.");
    }
    var connection = new Connection(URI.create(file.url), file.token);
    return file.isAnsweredBy(connection) ? Optional.of(new Server(connection)) : Optional.empty();
  }

  /** Another program may have taken a dead server's port, but it cannot know the instance. */
  private boolean isAnsweredBy(Connection connection) {
    try {
      return new JsonPrimitive(instance).equals(connection.get("/status").get("instance"));
    } catch (Problem silent) {
      return false;
    }
  }
}
