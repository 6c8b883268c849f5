package ontogap.protege.server;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import ontogap.protege.records.Json;
import ontogap.protege.records.Problem;

/** Single requests to one server. */
final class Connection {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY) // The corpus must not leave this machine.
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  private final URI server;
  private final String token;

  Connection(URI server, String token) {
    this.server = server;
    this.token = token;
  }

  JsonObject get(String route) {
    return send(request(route).GET());
  }

  JsonObject post(String route, Object body) {
    return send(
        request(route)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(Json.GSON.toJson(body))));
  }

  void put(String route, byte[] body, boolean gzipped) {
    HttpRequest.Builder request = request(route).header("Content-Type", "application/octet-stream");
    if (gzipped) {
      request.header("Content-Encoding", "gzip");
    }
    send(request.PUT(BodyPublishers.ofByteArray(body)));
  }

  void delete(String route) {
    send(request(route).DELETE());
  }

  private HttpRequest.Builder request(String route) {
    return HttpRequest.newBuilder(server.resolve("/api/v1" + route))
        .timeout(TIMEOUT)
        .header("Authorization", "Bearer " + token);
  }

  private JsonObject send(HttpRequest.Builder request) {
    try {
      return read(HTTP.send(request.build(), BodyHandlers.ofString(StandardCharsets.UTF_8)));
    } catch (IOException error) {
      throw new Problem(
          "The ontogap server at " + server + " stopped answering. Press Analyse to try again.",
          error);
    } catch (InterruptedException error) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private JsonObject read(HttpResponse<String> response) {
    JsonObject body;
    try {
      body =
          Json.GSON.fromJson(response.body().isEmpty() ? "{}" : response.body(), JsonObject.class);
    } catch (JsonParseException error) {
      throw unexpected(response);
    }
    if (body == null) {
      throw unexpected(response);
    }
    if (response.statusCode() < 300) {
      return body;
    }
    throw body.get("error") instanceof JsonObject
        ? new Refusal(body.getAsJsonObject("error"))
        : unexpected(response);
  }

  private Problem unexpected(HttpResponse<String> response) {
    return new Problem(
        "The server at "
            + server
            + " gave an answer that is not ontogap's (HTTP "
            + response.statusCode()
            + "). Restart it with `ontogap serve`, and press Analyse.");
  }
}
