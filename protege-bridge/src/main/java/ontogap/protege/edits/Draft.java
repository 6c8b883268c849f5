package ontogap.protege.edits;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Reuse;
import ontogap.protege.records.Scope;
import org.protege.editor.owl.model.entity.OWLEntityCreationException;
import org.protege.editor.owl.model.entity.OWLEntityCreationSet;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.RemoveAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * Axioms to add and to remove, written in the ontology's conventions. Nothing here applies them.
 */
public final class Draft {
  final Terms terms;

  private final Conventions conventions;
  private final Minter minter;
  private final OWLDataFactory factory;
  private final Set<OWLAxiom> added = new LinkedHashSet<>();
  private final Set<OWLAxiom> removed = new LinkedHashSet<>();
  private final Set<IRI> minted = new HashSet<>();

  public Draft(Terms terms, Conventions conventions, Minter minter) {
    this.terms = terms;
    this.conventions = conventions;
    this.minter = minter;
    factory = terms.factory;
  }

  /** Only real changes, since undoing any other would alter what was there before. */
  public List<OWLOntologyChange> changes() {
    List<OWLOntologyChange> changes = new ArrayList<>();
    removed.stream()
        .filter(axiom -> terms.ontology.containsAxiom(axiom) && !added.contains(axiom))
        .forEach(axiom -> changes.add(new RemoveAxiom(terms.ontology, axiom)));
    added.stream()
        .filter(axiom -> !terms.ontology.containsAxiom(axiom))
        .forEach(axiom -> changes.add(new AddAxiom(terms.ontology, axiom)));
    return changes;
  }

  OWLOntologyChange add(OWLAxiom axiom) {
    added.add(axiom);
    return new AddAxiom(terms.ontology, axiom);
  }

  OWLOntologyChange remove(OWLAxiom axiom) {
    added.remove(axiom);
    removed.add(axiom);
    return new RemoveAxiom(terms.ontology, axiom);
  }

  /** A class, or a concept if the parent is one. The parent is null for a class at the top. */
  OWLEntity create(String label, OWLEntity parent) {
    boolean isConcept = parent != null && !parent.isOWLClass();
    String name = conventions.naming().spell(label);
    var creation = mint(isConcept ? OWLNamedIndividual.class : OWLClass.class, name, label);
    OWLEntity term = creation.getOWLEntity();
    var preferred = new Wording(Vocabulary.LABEL, "");
    for (OWLOntologyChange change : creation.getOntologyChanges()) {
      // The preferences may label the term with its name, which is spelt for an IRI.
      if (textOf(change.getAxiom()).equals(name)) {
        preferred = wordingOf((OWLAnnotationAssertionAxiom) change.getAxiom());
      } else {
        add(change.getAxiom());
      }
    }
    return introduce(term, label, preferred, parent);
  }

  /** Like {@link #create}, but with another ontology's IRI, and a note of that ontology. */
  OWLEntity adopt(Reuse reuse, String label, OWLEntity parent) {
    IRI iri = IRI.create(reuse.iri);
    OWLEntity term =
        parent != null && !parent.isOWLClass()
            ? factory.getOWLNamedIndividual(iri)
            : factory.getOWLClass(iri);
    if (terms.find(iri).isPresent() || added.contains(factory.getOWLDeclarationAxiom(term))) {
      throw new Problem(
          iri + " is in the ontology already. Add “" + label + "” as a synonym, or reject it.");
    }
    if (!reuse.source.isEmpty()) {
      IRI source = IRI.create(reuse.source);
      annotate(
          iri,
          conventions.origin(),
          source.isAbsolute() ? source : factory.getOWLLiteral(reuse.source));
    }
    return introduce(term, label, new Wording(Vocabulary.LABEL, ""), parent);
  }

  void map(OWLEntity term, IRI match) {
    if (term.isOWLNamedIndividual()
        && terms.ontology.containsObjectPropertyInSignature(
            Vocabulary.EXACT_MATCH, Imports.INCLUDED)) {
      add(
          factory.getOWLObjectPropertyAssertionAxiom(
              factory.getOWLObjectProperty(Vocabulary.EXACT_MATCH),
              term.asOWLNamedIndividual(),
              factory.getOWLNamedIndividual(match)));
    } else {
      annotate(term.getIRI(), Vocabulary.EXACT_MATCH, match);
    }
  }

  private void annotate(IRI term, IRI property, OWLAnnotationValue value) {
    declare(property);
    add(
        factory.getOWLAnnotationAssertionAxiom(
            factory.getOWLAnnotationProperty(property), term, value));
  }

  private OWLEntity introduce(OWLEntity term, String label, Wording preferred, OWLEntity parent) {
    add(factory.getOWLDeclarationAxiom(term));
    say(conventions.label().orElse(preferred), term.getIRI(), label, Set.of());
    if (!term.isOWLClass()) {
      add(
          factory.getOWLClassAssertionAxiom(
              factory.getOWLClass(Vocabulary.CONCEPT), term.asOWLNamedIndividual()));
    }
    if (parent != null) {
      placeUnder(term.getIRI(), parent);
    }
    return term;
  }

  void placeUnder(IRI term, OWLEntity parent) {
    if (!parent.isTopEntity()) {
      add(Link.between(terms, term, parent));
    }
    if (minted.contains(term)) {
      inherit(term, parent.getIRI());
    }
  }

  OWLOntologyChange addSynonym(IRI term, String text, Scope scope) {
    Wording wording = conventions.synonym(scope);
    for (OWLAnnotationAssertionAxiom axiom : terms.ontology.getAnnotationAssertionAxioms(term)) {
      if (axiom.getProperty().getIRI().equals(wording.property) && textOf(axiom).equals(text)) {
        return add(axiom);
      }
    }
    return say(wording, term, text, Set.of());
  }

  /**
   * @param source empty if there is none
   */
  void define(IRI term, String definition, String source) {
    Wording wording = conventions.definition();
    Set<OWLAnnotation> about = new HashSet<>();
    if (!source.isEmpty()) {
      IRI property =
          wording.property.equals(Vocabulary.OBO_DEFINITION)
              ? Vocabulary.CROSS_REFERENCE
              : Vocabulary.SOURCE;
      about.add(
          factory.getOWLAnnotation(
              factory.getOWLAnnotationProperty(property), factory.getOWLLiteral(source)));
      declare(property);
    }
    say(wording, term, definition, about);
  }

  /** Says another text in the same way. */
  void reword(OWLAnnotationAssertionAxiom axiom, String text) {
    remove(axiom);
    say(wordingOf(axiom), (IRI) axiom.getSubject(), text, Set.of());
  }

  /** Empty unless the axiom annotates something with a literal. */
  static String textOf(OWLAxiom axiom) {
    return axiom instanceof OWLAnnotationAssertionAxiom
        ? ((OWLAnnotationAssertionAxiom) axiom)
            .getValue()
            .asLiteral()
            .transform(OWLLiteral::getLiteral)
            .or("")
        : "";
  }

  private OWLEntityCreationSet<? extends OWLEntity> mint(
      Class<? extends OWLEntity> type, String name, String label) {
    try {
      // Protégé knows neither this draft's IRIs nor merged terms'. A generator moves on; a name
      // repeats.
      for (Set<IRI> tried = new HashSet<>(); ; ) {
        var creation = minter.mint(type, name);
        IRI iri = creation.getOWLEntity().getIRI();
        if (!conventions.isRetired(iri) && terms.find(iri).isEmpty() && minted.add(iri)) {
          return creation;
        }
        if (!tried.add(iri)) {
          throw new OWLEntityCreationException("Entity already exists: " + iri);
        }
      }
    } catch (OWLEntityCreationException error) {
      Throwable cause = error.getCause() == null ? error : error.getCause();
      throw new Problem(
          "“"
              + label
              + "” gets no IRI ("
              + cause.getMessage()
              + "). Edit its label, or see Preferences > New entities.",
          error);
    }
  }

  private void inherit(IRI term, IRI parent) {
    List<OWLAxiom> facts = new ArrayList<>(added);
    terms.annotations(parent).forEach(facts::add);
    for (OWLAxiom fact : facts) {
      if (fact instanceof OWLAnnotationAssertionAxiom) {
        var assertion = (OWLAnnotationAssertionAxiom) fact;
        if (assertion.getSubject().equals(parent)
            && Vocabulary.INHERITED.contains(assertion.getProperty().getIRI())) {
          add(
              factory.getOWLAnnotationAssertionAxiom(
                  assertion.getProperty(), term, assertion.getValue()));
        }
      }
    }
  }

  private OWLOntologyChange say(Wording wording, IRI term, String text, Set<OWLAnnotation> about) {
    declare(wording.property);
    return add(wording.say(factory, term, text, about));
  }

  private void declare(IRI iri) {
    var property = factory.getOWLAnnotationProperty(iri);
    if (!property.isBuiltIn()
        && !terms.ontology.containsAnnotationPropertyInSignature(iri, Imports.INCLUDED)) {
      add(factory.getOWLDeclarationAxiom(property));
    }
  }

  private static Wording wordingOf(OWLAnnotationAssertionAxiom axiom) {
    return new Wording(axiom.getProperty().getIRI(), ((OWLLiteral) axiom.getValue()).getLang());
  }
}
