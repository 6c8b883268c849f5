package ontogap.protege.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ontogap.protege.records.Problem;

/** An ontology or a corpus as a request names it, with the uploads that it refers to. */
public final class Input {
  public final Map<String, Object> reference;
  public final List<Upload> uploads;

  /** What had to be left out. */
  public final List<String> warnings;

  public Input(Map<String, Object> reference, List<Upload> uploads, List<String> warnings) {
    this.reference = reference;
    this.uploads = uploads;
    this.warnings = warnings;
  }

  /** An ontology's file, without its imports. */
  public static Input ofOntology(Path file) {
    try {
      Upload upload = Upload.of(file);
      String name = file.getFileName().toString();
      var files = List.of(Map.of("name", name, "digest", upload.digest));
      return new Input(
          Map.of("kind", "bundle", "root", name, "files", files), List.of(upload), List.of());
    } catch (IOException error) {
      throw new Problem(
          file + " cannot be read. Choose the ontologies to reuse from again.", error);
    }
  }
}
