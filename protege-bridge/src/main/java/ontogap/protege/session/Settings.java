package ontogap.protege.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ontogap.protege.server.Upload;
import ontogap.protege.snapshot.Corpus;
import org.protege.editor.core.prefs.Preferences;
import org.protege.editor.core.prefs.PreferencesManager;

/** What is remembered between runs, in Protégé's preferences. */
public final class Settings {
  private static final String PROGRAM = "program";

  private Settings() {}

  /** Where the author said that the ontogap command is, or empty. */
  static String program() {
    return preferences().getString(PROGRAM, "");
  }

  public static void setProgram(Path program) {
    preferences().putString(PROGRAM, program.toString());
  }

  /**
   * @param ontology its file or, if it has none, its IRI
   */
  static Optional<Corpus> corpusOf(String ontology) {
    List<Path> paths = paths("corpus", ontology);
    String field = preferences().getString(key("field", ontology), "");
    return paths.isEmpty() ? Optional.empty() : Optional.of(new Corpus(paths, field));
  }

  static void setCorpus(String ontology, Corpus corpus) {
    setPaths("corpus", ontology, corpus.paths);
    preferences().putString(key("field", ontology), corpus.field);
  }

  static List<Path> lendersOf(String ontology) {
    return paths("reuse", ontology);
  }

  static void setLenders(String ontology, List<Path> lenders) {
    setPaths("reuse", ontology, lenders);
  }

  private static List<Path> paths(String setting, String ontology) {
    return preferences().getStringList(key(setting, ontology), List.of()).stream()
        .map(Path::of)
        .collect(Collectors.toList());
  }

  private static void setPaths(String setting, String ontology, List<Path> paths) {
    preferences()
        .putStringList(
            key(setting, ontology),
            paths.stream().map(Path::toString).collect(Collectors.toList()));
  }

  /** A key may have 80 characters at most, and no slash. */
  private static String key(String setting, String ontology) {
    return setting + "-" + Upload.digestOf(ontology.getBytes(UTF_8));
  }

  private static Preferences preferences() {
    return PreferencesManager.getInstance().getApplicationPreferences("ontogap");
  }
}
