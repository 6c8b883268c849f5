package ontogap.protege.edits;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Scope;
import ontogap.protege.records.Suggestion;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;

/** The unreviewed classes and synonyms that `ontogap suggest --write` left in the ontology. */
public final class Candidates {
  private Candidates() {}

  /** Classes, then synonyms, each best first. */
  public static List<Proposal> in(Terms terms) {
    List<Proposal> found = new ArrayList<>();
    marks(terms, Vocabulary.CANDIDATE_CONFIDENCE)
        .forEach(mark -> found.add(candidateClass(terms, mark)));
    for (Scope scope : Scope.values()) {
      marks(terms, Vocabulary.candidateSynonym(scope))
          // A candidate's abbreviations are decided with it.
          .filter(mark -> markOn(terms, (IRI) mark.getSubject()).isEmpty())
          .forEach(mark -> found.add(candidateSynonym(terms, mark, scope)));
    }
    found.sort(
        Comparator.comparing(Proposal::kind)
            .thenComparing(
                each -> each.suggestion.confidence, Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(Proposal::label));
    return found;
  }

  /** The mark on this term, if it is a candidate that can be edited here. */
  static Optional<OWLAnnotationAssertionAxiom> markOn(Terms terms, IRI term) {
    return terms.ontology.getAnnotationAssertionAxioms(term).stream()
        .filter(axiom -> axiom.getProperty().getIRI().equals(Vocabulary.CANDIDATE_CONFIDENCE))
        .findAny();
  }

  private static Stream<OWLAnnotationAssertionAxiom> marks(Terms terms, IRI property) {
    return terms
        .ontology
        .getReferencingAxioms(terms.factory.getOWLAnnotationProperty(property))
        .stream()
        .filter(OWLAnnotationAssertionAxiom.class::isInstance)
        .map(OWLAnnotationAssertionAxiom.class::cast)
        .filter(axiom -> axiom.getProperty().getIRI().equals(property))
        .filter(
            axiom -> axiom.getSubject() instanceof IRI && axiom.getValue() instanceof OWLLiteral);
  }

  private static Proposal candidateClass(Terms terms, OWLAnnotationAssertionAxiom mark) {
    var iri = (IRI) mark.getSubject();
    var suggestion = Suggestion.bare(Kind.CLASS, terms.labelOf(iri));
    suggestion.confidence = confidenceIn(mark.getAnnotation());
    return new Proposal(suggestion, mark);
  }

  private static Proposal candidateSynonym(
      Terms terms, OWLAnnotationAssertionAxiom mark, Scope scope) {
    var iri = (IRI) mark.getSubject();
    var suggestion = Suggestion.bare(Kind.SYNONYM, ((OWLLiteral) mark.getValue()).getLiteral());
    suggestion.synonymOf = Neighbour.of(iri.toString(), terms.labelOf(iri));
    suggestion.scope = scope;
    mark.getAnnotations(terms.factory.getOWLAnnotationProperty(Vocabulary.CANDIDATE_CONFIDENCE))
        .forEach(annotation -> suggestion.confidence = confidenceIn(annotation));
    return new Proposal(suggestion, mark);
  }

  private static Double confidenceIn(OWLAnnotation annotation) {
    String text = annotation.getValue().asLiteral().transform(OWLLiteral::getLiteral).or("");
    return text.matches("\\d+(\\.\\d+)?") ? Double.valueOf(text) : null;
  }
}
