package ontogap.protege.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ontogap.protege.server.Uploads.UNWATCHED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import ontogap.protege.records.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** tests/plugin has the cases with a real server. */
class ServersTest {
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"url\": null}", "{\"url\": \"file:///\"}"})
  void aBrokenFileIsNoServer(String text) throws IOException {
    Files.writeString(home.resolve("server.json"), text);
    assertThrows(
        NotInstalled.class, () -> new Servers(home, Optional::empty).findOrStart(UNWATCHED));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"instance\": \"another\"}", "<html>", "null", " "})
  void anotherProgramOnADeadServersPortIsNoServer(String answer) throws IOException {
    var stranger = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    stranger.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(answer.getBytes(UTF_8));
          exchange.close();
        });
    stranger.start();
    try {
      Files.writeString(
          home.resolve("server.json"),
          "{\"version\": 1, \"token\": \"t\", \"instance\": \"ours\","
              + " \"url\": \"http://127.0.0.1:"
              + stranger.getAddress().getPort()
              + "\"}");
      assertEquals(Optional.empty(), new Servers(home, Optional::empty).find());
    } finally {
      stranger.stop(0);
    }
  }

  @Test
  void aProgramThatEndsAtOnceIsQuoted() {
    Path java = Path.of(ProcessHandle.current().info().command().orElseThrow());
    var servers = new Servers(home, () -> Optional.of(java));
    String message = assertThrows(Problem.class, () -> servers.findOrStart(UNWATCHED)).getMessage();
    assertTrue(
        message.contains("stopped as it started") && message.contains("ClassNotFoundException"),
        message);
  }
}
