package ontogap.protege.edits;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * Finds the terms of an ontology and its imports, classes or SKOS concepts, without a walk over
 * them.
 */
public final class Terms {
  final OWLOntology ontology;
  final OWLDataFactory factory;

  /** Every IRI that has had each label. It only grows, so a look-up checks what it finds. */
  private final Map<String, Set<IRI>> labelled = new ConcurrentHashMap<>();

  public Terms(OWLOntology ontology) {
    this.ontology = ontology;
    factory = ontology.getOWLOntologyManager().getOWLDataFactory();
  }

  /** Reads every label, so call it off the event thread. */
  public void index() {
    for (OWLOntology part : ontology.getImportsClosure()) {
      part.getAxioms(AxiomType.ANNOTATION_ASSERTION).forEach(this::index);
    }
  }

  public void note(List<? extends OWLOntologyChange> changes) {
    changes.stream()
        .filter(OWLOntologyChange::isAddAxiom)
        .forEach(change -> index(change.getAxiom()));
  }

  /** The class, or else the individual, that has this IRI. */
  public Optional<OWLEntity> find(IRI iri) {
    if (iri.isThing() || ontology.containsClassInSignature(iri, Imports.INCLUDED)) {
      return Optional.of(factory.getOWLClass(iri));
    }
    return ontology.containsIndividualInSignature(iri, Imports.INCLUDED)
        ? Optional.of(factory.getOWLNamedIndividual(iri))
        : Optional.empty();
  }

  Optional<OWLEntity> findLive(IRI iri) {
    return find(iri)
        .filter(term -> annotations(iri).noneMatch(axiom -> axiom.isDeprecatedIRIAssertion()));
  }

  /** The term that has this label in English, whatever the letter case and spacing. */
  public Optional<OWLEntity> findLabelled(String label) {
    String key = key(label);
    return labelled.getOrDefault(key, Set.of()).stream()
        .filter(iri -> labels(iri).map(Terms::key).anyMatch(key::equals))
        .sorted(Comparator.comparing(IRI::toString))
        .flatMap(iri -> find(iri).stream())
        .findFirst();
  }

  /**
   * Whether the ontology has the proposal's label already: on any term, or as a name of the
   * synonym's class.
   */
  public boolean holds(Proposal proposal) {
    String key = key(proposal.label());
    return proposal.synonymOf() == null
        ? findLabelled(key).isPresent()
        : annotations(IRI.create(proposal.synonymOf().iri))
            .anyMatch(axiom -> key(Draft.textOf(axiom)).equals(key));
  }

  public String labelOf(IRI iri) {
    return labels(iri).sorted().findFirst().orElse(iri.getShortForm());
  }

  Stream<OWLAnnotationAssertionAxiom> annotations(IRI iri) {
    return ontology.getImportsClosure().stream()
        .flatMap(part -> part.getAnnotationAssertionAxioms(iri).stream());
  }

  /** The ontology's own axioms that use or annotate the term. */
  Set<OWLAxiom> axiomsAbout(IRI iri) {
    Set<OWLAxiom> axioms = new HashSet<>(ontology.getAnnotationAssertionAxioms(iri));
    find(iri).ifPresent(term -> axioms.addAll(ontology.getReferencingAxioms(term)));
    return axioms;
  }

  static String key(String label) {
    return tidy(label).toLowerCase(Locale.ROOT);
  }

  /** Single spaces, and none at the ends. */
  static String tidy(String label) {
    return label.replaceAll("(?U)[\\s\\p{Cc}]+", " ").strip();
  }

  private void index(OWLAxiom axiom) {
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      var assertion = (OWLAnnotationAssertionAxiom) axiom;
      labelIn(assertion)
          .ifPresent(
              label ->
                  labelled
                      .computeIfAbsent(key(label), key -> ConcurrentHashMap.newKeySet(1))
                      .add((IRI) assertion.getSubject()));
    }
  }

  private Stream<String> labels(IRI iri) {
    return annotations(iri).flatMap(axiom -> labelIn(axiom).stream());
  }

  private static Optional<String> labelIn(OWLAnnotationAssertionAxiom axiom) {
    IRI property = axiom.getProperty().getIRI();
    if (!Vocabulary.LABELS.contains(property)
        || !(axiom.getSubject() instanceof IRI && axiom.getValue() instanceof OWLLiteral)) {
      return Optional.empty();
    }
    var label = (OWLLiteral) axiom.getValue();
    return new Wording(property, label.getLang()).isEnglishOrUntagged()
        ? Optional.of(label.getLiteral())
        : Optional.empty();
  }
}
