package ontogap.protege.server;

import com.google.gson.JsonObject;
import java.util.List;
import ontogap.protege.records.Json;
import ontogap.protege.records.Problem;

/** An error that the server reported, for a request or for a job. */
final class Refusal extends Problem {
  private static final long serialVersionUID = 1;

  /** The digests to upload before asking again. Empty for any other cause. */
  final transient List<String> missing;

  Refusal(JsonObject error) {
    super(error.get("message").getAsString());
    String[] digests = Json.GSON.fromJson(error.get("missing"), String[].class);
    missing = digests == null ? List.of() : List.of(digests);
  }
}
