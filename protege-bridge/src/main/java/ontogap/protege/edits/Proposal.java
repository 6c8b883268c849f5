package ontogap.protege.edits;

import java.util.Optional;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Reuse;
import ontogap.protege.records.Suggestion;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;

/** A suggestion, with what the author has changed about it. */
public final class Proposal {
  public final Suggestion suggestion;

  /** The annotation that marks it as an unreviewed candidate in the ontology, or null. */
  final OWLAnnotationAssertionAxiom mark;

  private String label;
  private Parent chosenParent;
  private Neighbour chosenSynonymOf;
  private Reuse.Way chosenWay;

  public Proposal(Suggestion suggestion) {
    this(suggestion, null);
  }

  Proposal(Suggestion suggestion, OWLAnnotationAssertionAxiom mark) {
    this.suggestion = suggestion;
    this.mark = mark;
    label = suggestion.label;
  }

  public String label() {
    return label;
  }

  public void relabel(String text) {
    if (Terms.tidy(text).isEmpty()) {
      throw new Problem("A label cannot be empty. To drop “" + label + "”, reject it.");
    }
    label = Terms.tidy(text);
  }

  public Kind kind() {
    return synonymOf() == null ? Kind.CLASS : Kind.SYNONYM;
  }

  /** Null unless it is to be a synonym. */
  public Neighbour synonymOf() {
    if (chosenSynonymOf != null) {
      return chosenSynonymOf;
    }
    return chosenParent == null && suggestion.kind == Kind.SYNONYM ? suggestion.synonymOf : null;
  }

  /** Null unless the author chose one. */
  public Parent chosenParent() {
    return chosenParent;
  }

  public void placeUnder(Parent parent) {
    chosenParent = parent;
    chosenSynonymOf = null;
  }

  public void makeSynonymOf(Neighbour term) {
    chosenSynonymOf = term;
  }

  /** The class that another ontology has for it, with what the author wants done about that. */
  public Optional<Reuse> reuse() {
    return Optional.ofNullable(kind() == Kind.CLASS ? suggestion.reuse : null)
        .map(offer -> chosenWay == null ? offer : offer.with(chosenWay));
  }

  public void reuseBy(Reuse.Way way) {
    chosenWay = way;
  }

  /** Whether it is already in the ontology, marked as unreviewed. */
  public boolean isCandidate() {
    return mark != null;
  }

  /** Null unless it is in the ontology as an unreviewed class. */
  IRI candidateClass() {
    return isCandidate() && suggestion.kind == Kind.CLASS ? (IRI) mark.getSubject() : null;
  }

  /** Keeps the author's work when a new analysis suggests the same phrase. */
  public void takeChoicesFrom(Proposal earlier) {
    label = earlier.label.equals(earlier.suggestion.label) ? label : earlier.label;
    chosenParent = earlier.chosenParent;
    chosenSynonymOf = earlier.chosenSynonymOf;
    chosenWay = earlier.chosenWay;
  }

  /** Equal for the proposals and decisions that are about the same phrase. */
  public String key() {
    return keyOf(suggestion.phrase);
  }

  public static String keyOf(String phrase) {
    return Terms.key(phrase);
  }
}
