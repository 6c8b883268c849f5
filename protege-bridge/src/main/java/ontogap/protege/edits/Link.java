package ontogap.protege.edits;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * An axiom that puts one named term under another: a subclass axiom, or skos:broader in either
 * form.
 */
final class Link {
  final OWLAxiom axiom;
  final IRI child;
  final IRI parent;

  private Link(OWLAxiom axiom, IRI child, IRI parent) {
    this.axiom = axiom;
    this.child = child;
    this.parent = parent;
  }

  static OWLAxiom between(Terms terms, IRI child, OWLEntity parent) {
    OWLDataFactory factory = terms.factory;
    if (parent.isOWLClass()) {
      return factory.getOWLSubClassOfAxiom(factory.getOWLClass(child), parent.asOWLClass());
    }
    if (terms.ontology.containsObjectPropertyInSignature(Vocabulary.BROADER, Imports.INCLUDED)) {
      return factory.getOWLObjectPropertyAssertionAxiom(
          factory.getOWLObjectProperty(Vocabulary.BROADER),
          factory.getOWLNamedIndividual(child),
          parent.asOWLNamedIndividual());
    }
    return factory.getOWLAnnotationAssertionAxiom(
        factory.getOWLAnnotationProperty(Vocabulary.BROADER), child, parent.getIRI());
  }

  /** In the ontology itself, not its imports. */
  static List<Link> above(Terms terms, IRI term) {
    return among(terms.axiomsAbout(term), link -> link.child.equals(term));
  }

  static List<Link> below(Terms terms, IRI term) {
    Set<OWLAxiom> axioms = terms.axiomsAbout(term);
    axioms.addAll(
        terms.ontology.getReferencingAxioms(
            terms.factory.getOWLAnnotationProperty(Vocabulary.BROADER)));
    return among(axioms, link -> link.parent.equals(term));
  }

  private static List<Link> among(Collection<OWLAxiom> axioms, Predicate<Link> wanted) {
    return axioms.stream()
        .flatMap(axiom -> in(axiom).stream())
        .filter(wanted)
        .sorted(Comparator.comparing(link -> link.axiom))
        .collect(Collectors.toList());
  }

  private static Optional<Link> in(OWLAxiom axiom) {
    if (axiom instanceof OWLSubClassOfAxiom) {
      var subclass = (OWLSubClassOfAxiom) axiom;
      return of(axiom, subclass.getSubClass(), subclass.getSuperClass());
    }
    if (axiom instanceof OWLObjectPropertyAssertionAxiom) {
      var assertion = (OWLObjectPropertyAssertionAxiom) axiom;
      return of(axiom, assertion.getSubject(), assertion.getObject())
          .filter(link -> Vocabulary.BROADER.equals(iriOf(assertion.getProperty())));
    }
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      var assertion = (OWLAnnotationAssertionAxiom) axiom;
      return of(axiom, assertion.getSubject(), assertion.getValue())
          .filter(link -> Vocabulary.BROADER.equals(iriOf(assertion.getProperty())));
    }
    return Optional.empty();
  }

  private static Optional<Link> of(OWLAxiom axiom, Object child, Object parent) {
    return iriOf(child) == null || iriOf(parent) == null
        ? Optional.empty()
        : Optional.of(new Link(axiom, iriOf(child), iriOf(parent)));
  }

  /** Null for anything anonymous. */
  private static IRI iriOf(Object object) {
    if (object instanceof OWLEntity) {
      return ((OWLEntity) object).getIRI();
    }
    return object instanceof IRI ? (IRI) object : null;
  }
}
