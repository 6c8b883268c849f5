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
    List<Path> paths =
        preferences().getStringList(key("corpus", ontology), List.of()).stream()
            .map(Path::of)
            .collect(Collectors.toList());
    String field = preferences().getString(key("field", ontology), "");
    return paths.isEmpty() ? Optional.empty() : Optional.of(new Corpus(paths, field));
  }

  static void setCorpus(String ontology, Corpus corpus) {
    List<String> paths = corpus.paths.stream().map(Path::toString).collect(Collectors.toList());
    preferences().putStringList(key("corpus", ontology), paths);
    preferences().putString(key("field", ontology), corpus.field);
  }

  /** A key may have 80 characters at most, and no slash. */
  private static String key(String setting, String ontology) {
    return setting + "-" + Upload.digestOf(ontology.getBytes(UTF_8));
  }

  private static Preferences preferences() {
    return PreferencesManager.getInstance().getApplicationPreferences("ontogap");
  }
}
