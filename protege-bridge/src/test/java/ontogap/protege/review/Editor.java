package ontogap.protege.review;

import static ontogap.protege.Ontologies.NS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import ontogap.protege.Ontologies;
import ontogap.protege.edits.Candidates;
import ontogap.protege.edits.Conventions;
import ontogap.protege.edits.Draft;
import ontogap.protege.edits.Proposal;
import ontogap.protege.edits.Terms;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Scope;
import ontogap.protege.records.Suggestion;
import org.protege.editor.owl.model.entity.CustomOWLEntityFactory;
import org.protege.editor.owl.model.entity.OWLEntityCreationSet;
import org.protege.editor.owl.model.history.HistoryManager;
import org.protege.editor.owl.model.history.HistoryManagerImpl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

/** A review of a plain OWL API ontology, with Protégé's undo history and without its window. */
final class Editor {
  final OWLOntology ontology;
  final HistoryManager history;
  final DecisionLog log;
  final Review review;

  /** From a name to the last part of its IRI, as the preferences for new entities would have it. */
  UnaryOperator<String> ids = name -> name;

  private final Terms terms;
  private final Set<OWLAxiom> original;

  Editor(Path file, String... axioms) {
    ontology = Ontologies.of(axioms);
    original = new HashSet<>(ontology.getAxioms());
    var manager = ontology.getOWLOntologyManager();
    history = new HistoryManagerImpl(manager);
    terms = new Terms(ontology);
    terms.index();
    log = new DecisionLog(file);
    review = new Review(terms, log, manager::applyChanges);
    manager.addOntologyChangeListener(
        changes -> {
          history.logChanges(changes);
          terms.note(changes);
          review.followOntology();
        });
  }

  /** A parent in lower case is another suggestion. */
  static Proposal newClass(String label, String... parents) {
    var suggestion = Suggestion.bare(Kind.CLASS, label);
    suggestion.parents =
        Arrays.stream(parents)
            .map(name -> Parent.of(Character.isLowerCase(name.charAt(0)) ? null : NS + name, name))
            .collect(Collectors.toList());
    return new Proposal(suggestion);
  }

  static Proposal newSynonym(String label, String owner, Scope scope) {
    var suggestion = Suggestion.bare(Kind.SYNONYM, label);
    suggestion.synonymOf = Neighbour.of(NS + owner, owner);
    suggestion.scope = scope;
    return new Proposal(suggestion);
  }

  /** The candidates in the ontology come first, as in the tab. */
  List<Proposal> show(Proposal... proposals) {
    List<Proposal> all = new ArrayList<>(Candidates.in(terms));
    all.addAll(List.of(proposals));
    review.show(all, log.read());
    return review.proposals();
  }

  void accept(Proposal... proposals) {
    review.accept(List.of(proposals), draft());
  }

  void reject(Proposal... proposals) {
    review.reject(List.of(proposals), draft());
  }

  Set<OWLAxiom> added() {
    Set<OWLAxiom> added = new HashSet<>(ontology.getAxioms());
    added.removeAll(original);
    return added;
  }

  boolean isUnchanged() {
    return ontology.getAxioms().equals(original);
  }

  List<String> logged() {
    return log.read().stream()
        .map(line -> line.decision + " " + line.phrase)
        .collect(Collectors.toList());
  }

  private Draft draft() {
    var factory = ontology.getOWLOntologyManager().getOWLDataFactory();
    return new Draft(
        terms,
        new Conventions(ontology),
        (type, name) ->
            new OWLEntityCreationSet<>(
                CustomOWLEntityFactory.getOWLEntity(factory, type, Ontologies.iri(ids.apply(name))),
                List.of()));
  }
}
