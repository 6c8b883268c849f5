package ontogap.protege.session;

import java.util.ArrayList;
import java.util.List;
import ontogap.protege.edits.Conventions;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Suggestions;
import ontogap.protege.server.Input;

/** All that one press of Analyse brings back from the background. */
final class Analysis {
  /** As it was read then. Coverage is refreshed against it, without reading the files again. */
  final Input corpus;

  final Suggestions found;
  final List<Decision> logged;
  final Conventions conventions;
  final List<String> warnings = new ArrayList<>();

  Analysis(
      Input ontology,
      Input corpus,
      Suggestions found,
      List<Decision> logged,
      Conventions conventions) {
    this.corpus = corpus;
    this.found = found;
    this.logged = logged;
    this.conventions = conventions;
    List.of(ontology.warnings, corpus.warnings, found.warnings).forEach(warnings::addAll);
  }
}
