package ontogap.protege.server;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import ontogap.protege.records.Coverage;
import ontogap.protege.records.CoverageReport;
import ontogap.protege.records.Json;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Suggestions;

/** The jobs that a running server does for the plugin. */
public final class Server {
  private static final int TOP = 200;

  /** Other clients' uploads can push ours out between the upload and the job. */
  private static final int UPLOAD_ROUNDS = 4;

  private final Connection connection;

  Server(Connection connection) {
    this.connection = connection;
  }

  /**
   * @param lenders the ontologies whose classes may be reused
   * @param decisions the text of the decision log
   * @param under the IRI of the class whose subclasses are wanted, or null
   */
  public Suggestions suggest(
      Input ontology,
      Input corpus,
      List<Input> lenders,
      String decisions,
      String under,
      Monitor monitor) {
    Map<String, Object> request =
        new HashMap<>(
            Map.of("ontology", ontology.reference, "corpus", corpus.reference, "top", TOP));
    request.put("decisions", decisions);
    request.put("under", under);
    request.put("reuse", lenders.stream().map(lender -> lender.reference).toArray());
    List<Input> inputs = new ArrayList<>(List.of(ontology, corpus));
    inputs.addAll(lenders);
    return Json.GSON.fromJson(run("/suggest", request, inputs, monitor), Suggestions.class);
  }

  /** Only the server parses imports. It names what it looked for, until no more of it exists. */
  public Input withImports(Path ontology, Monitor monitor) {
    var bundle = new Bundle(ontology);
    while (true) {
      Input sent = bundle.input();
      JsonElement answer =
          run("/imports", Map.of("ontology", sent.reference), List.of(sent), monitor);
      Wanted wanted = Json.GSON.fromJson(answer, Wanted.class);
      if (!bundle.add(wanted.files) && !bundle.add(bundle.mentioning(wanted.imports))) {
        return sent;
      }
    }
  }

  public Coverage coverage(Input ontology, Input corpus, Monitor monitor) {
    var request = Map.of("ontologies", List.of(ontology.reference), "corpus", corpus.reference);
    JsonElement report = run("/coverage", request, List.of(ontology, corpus), monitor);
    return Json.GSON.fromJson(report, CoverageReport.class).ontologies.get(0);
  }

  private JsonElement run(String route, Object request, List<Input> inputs, Monitor monitor) {
    for (int round = 0; ; round++) {
      try {
        return await(connection.post(route, request), monitor);
      } catch (Refusal refusal) {
        if (refusal.missing.isEmpty() || round == UPLOAD_ROUNDS) {
          throw refusal;
        }
        upload(refusal.missing, inputs, monitor);
      }
    }
  }

  private void upload(List<String> digests, List<Input> inputs, Monitor monitor) {
    Map<String, Upload> uploads = new HashMap<>();
    inputs.forEach(input -> input.uploads.forEach(upload -> uploads.put(upload.digest, upload)));
    for (int sent = 0; sent < digests.size(); sent++) {
      monitor.report("Sending to the server", sent, digests.size());
      Upload upload = uploads.get(digests.get(sent));
      try {
        connection.put("/uploads/" + upload.digest, upload.content.read(), upload.gzipped);
      } catch (IOException error) {
        throw new Problem(error.getMessage() + " cannot be read any more. Press Analyse.", error);
      }
    }
  }

  private JsonElement await(JsonObject submitted, Monitor monitor) {
    String route = "/jobs/" + submitted.get("id").getAsString();
    for (JsonObject job = submitted; ; job = connection.get(route + "?wait=0.25")) {
      switch (job.get("state").getAsString()) {
        case "done":
          return job.get("result");
        case "failed":
          throw new Refusal(job.getAsJsonObject("error"));
        case "cancelled":
          throw new Problem("The server cancelled the job. Press Analyse to try again.");
        default:
          try {
            report(job, monitor);
          } catch (CancellationException cancelled) {
            connection.delete(route);
            throw cancelled;
          }
      }
    }
  }

  private static void report(JsonObject job, Monitor monitor) {
    if (job.get("progress") instanceof JsonObject) {
      Progress progress = Json.GSON.fromJson(job.get("progress"), Progress.class);
      monitor.report(progress.stage, progress.done, progress.total);
    } else {
      monitor.report("Waiting for the server");
    }
  }

  private static final class Wanted {
    List<String> files;
    List<String> imports;
  }

  private static final class Progress {
    String stage;
    long done;
    long total;
  }
}
