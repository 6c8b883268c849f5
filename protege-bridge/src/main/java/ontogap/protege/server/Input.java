package ontogap.protege.server;

import java.util.List;
import java.util.Map;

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
}
