package ontogap.protege.edits;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ontogap.protege.records.Scope;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;

/** Makes an unreviewed candidate an ordinary class, which keeps its IRI. */
final class Confirmation {
  private Confirmation() {}

  /**
   * @param parent null to leave it where it is
   */
  static void confirm(Draft draft, IRI term, String label, OWLEntity parent) {
    String oldLabel = draft.terms.labelOf(term);
    List<Link> links = Link.above(draft.terms, term);
    boolean moves =
        parent != null && links.stream().noneMatch(link -> link.parent.equals(parent.getIRI()));
    if (moves) {
      refuseCycle(draft.terms, term, parent.getIRI());
      links.forEach(link -> draft.remove(link.axiom));
      draft.placeUnder(term, parent);
    } else {
      links.forEach(link -> unmark(draft, link.axiom));
    }
    for (OWLAnnotationAssertionAxiom axiom :
        draft.terms.ontology.getAnnotationAssertionAxioms(term)) {
      IRI property = axiom.getProperty().getIRI();
      if (Vocabulary.isMark(property)) {
        draft.remove(axiom);
        for (Scope scope : Scope.values()) {
          if (property.equals(Vocabulary.candidateSynonym(scope))) {
            draft.addSynonym(term, Draft.textOf(axiom), scope);
          }
        }
      } else if (Vocabulary.LABELS.contains(property)
          && Draft.textOf(axiom).equals(oldLabel)
          && !label.equals(oldLabel)) {
        draft.reword(axiom, label);
      } else if (!property.equals(Vocabulary.BROADER)) {
        unmark(draft, axiom);
      }
    }
  }

  private static void unmark(Draft draft, OWLAxiom axiom) {
    Set<OWLAnnotation> kept =
        axiom.getAnnotations().stream()
            .filter(annotation -> !Vocabulary.isMark(annotation.getProperty().getIRI()))
            .collect(Collectors.toSet());
    if (kept.size() < axiom.getAnnotations().size()) {
      draft.remove(axiom);
      draft.add(axiom.getAxiomWithoutAnnotations().getAnnotatedAxiom(kept));
    }
  }

  private static void refuseCycle(Terms terms, IRI term, IRI parent) {
    List<IRI> above = new ArrayList<>(List.of(parent));
    for (int next = 0; next < above.size(); next++) {
      Link.above(terms, above.get(next)).stream()
          .filter(link -> !above.contains(link.parent))
          .forEach(link -> above.add(link.parent));
    }
    if (above.contains(term)) {
      throw Acceptance.cycle(terms.labelOf(term));
    }
  }
}
