package ontogap.protege.snapshot;

import static ontogap.protege.snapshot.Entity.with;

import java.util.Collection;
import java.util.Optional;
import java.util.SortedSet;
import ontogap.protege.snapshot.Entity.Annotation;
import ontogap.protege.snapshot.Entity.Relation;
import org.semanticweb.owlapi.model.HasIRI;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDisjointUnionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.search.EntitySearcher;

/** Reads one IRI's facts from an ontology and its imports, by index look-ups alone. */
final class EntityReader {
  private final Entity entity;
  private final IRI iri;
  private boolean declaredInRoot;
  private boolean declaredInImport;
  private boolean usedInRoot;

  private EntityReader(IRI iri) {
    this.iri = iri;
    entity = new Entity(iri.toString());
  }

  /** Empty if nothing is said of the IRI. */
  static Optional<Entity> read(IRI iri, OWLOntology root, Collection<OWLOntology> closure) {
    var reader = new EntityReader(iri);
    closure.forEach(ontology -> reader.readFrom(ontology, ontology == root));
    Entity entity = reader.entity;
    if (entity.kinds.contains("class") && entity.parents == null) {
      OWLClass named = root.getOWLOntologyManager().getOWLDataFactory().getOWLClass(iri);
      closure.forEach(
          ontology ->
              ontology
                  .getReferencingAxioms(named)
                  .forEach(axiom -> reader.readUnion(named, axiom)));
    }
    if (!reader.declaredInRoot && (reader.declaredInImport || !reader.usedInRoot)) {
      entity.imported = true;
    }
    return entity.kinds.isEmpty() && entity.annotations == null
        ? Optional.empty()
        : Optional.of(entity);
  }

  private void readFrom(OWLOntology ontology, boolean isRoot) {
    var annotations = ontology.getAnnotationAssertionAxioms(iri);
    annotations.forEach(axiom -> annotate(axiom.getProperty(), axiom.getValue()));
    usedInRoot |= isRoot && !annotations.isEmpty();
    for (OWLEntity named : ontology.getEntitiesInSignature(iri)) {
      if (named.isBuiltIn()) {
        continue;
      }
      boolean declared = ontology.isDeclared(named);
      usedInRoot |= isRoot;
      declaredInRoot |= isRoot && declared;
      declaredInImport |= !isRoot && declared;
      if (named.isOWLClass()) {
        readClass(named.asOWLClass(), ontology);
      } else if (named.isOWLNamedIndividual()) {
        readIndividual(named.asOWLNamedIndividual(), ontology);
      } else if (named.isOWLObjectProperty()) {
        readProperty(named.asOWLObjectProperty(), ontology);
      } else if (named.isOWLDataProperty()) {
        readProperty(named.asOWLDataProperty(), ontology);
      } else if (named.isOWLAnnotationProperty()) {
        readProperty(named.asOWLAnnotationProperty(), ontology);
      }
    }
  }

  private void readClass(OWLClass named, OWLOntology ontology) {
    entity.kinds.add("class");
    ontology
        .getSubClassAxiomsForSubClass(named)
        .forEach(axiom -> readSuperclass(axiom.getSuperClass()));
    for (OWLClassExpression equivalent : EntitySearcher.getEquivalentClasses(named, ontology)) {
      if (equivalent.isAnonymous()) {
        readSuperclass(equivalent);
      }
    }
    entity.disjointWith =
        withNamed(entity.disjointWith, EntitySearcher.getDisjointClasses(named, ontology));
  }

  /** As in a file, a class defined as a union is the parent of operands that have no other. */
  private void readUnion(OWLClass named, OWLAxiom axiom) {
    if (axiom instanceof OWLDisjointUnionAxiom) {
      readUnion(named, ((OWLDisjointUnionAxiom) axiom).getOWLEquivalentClassesAxiom());
    } else if (axiom instanceof OWLEquivalentClassesAxiom) {
      var equivalence = (OWLEquivalentClassesAxiom) axiom;
      if (equivalence.getClassExpressions().stream()
          .anyMatch(each -> each.isAnonymous() && each.asDisjunctSet().contains(named))) {
        entity.parents = withNamed(entity.parents, equivalence.getNamedClasses());
      }
    }
  }

  private void readSuperclass(OWLClassExpression superclass) {
    var parts = superclass.asConjunctSet();
    entity.parents = withNamed(entity.parents, parts);
    for (OWLClassExpression part : parts) {
      if (part instanceof OWLObjectSomeValuesFrom) {
        var some = (OWLObjectSomeValuesFrom) part;
        if (!some.getProperty().isAnonymous() && !some.getFiller().isAnonymous()) {
          var relation = new Relation(iriOf(some.getProperty()), iriOf(some.getFiller()));
          entity.relations = with(entity.relations, relation);
        }
      }
    }
  }

  /**
   * Property values go as annotations: they are the same triples, and SKOS may arrive as either.
   */
  private void readIndividual(OWLNamedIndividual named, OWLOntology ontology) {
    entity.kinds.add("individual");
    entity.types = withNamed(entity.types, EntitySearcher.getTypes(named, ontology));
    ontology
        .getObjectPropertyAssertionAxioms(named)
        .forEach(axiom -> annotate(axiom.getProperty(), axiom.getObject()));
    ontology
        .getDataPropertyAssertionAxioms(named)
        .forEach(axiom -> annotate(axiom.getProperty(), axiom.getObject()));
  }

  private void readProperty(OWLObjectProperty named, OWLOntology ontology) {
    entity.kinds.add("object_property");
    entity.parents = withNamed(entity.parents, EntitySearcher.getSuperProperties(named, ontology));
    entity.domains = withNamed(entity.domains, EntitySearcher.getDomains(named, ontology));
    entity.ranges = withNamed(entity.ranges, EntitySearcher.getRanges(named, ontology));
  }

  private void readProperty(OWLDataProperty named, OWLOntology ontology) {
    entity.kinds.add("data_property");
    entity.parents = withNamed(entity.parents, EntitySearcher.getSuperProperties(named, ontology));
    entity.domains = withNamed(entity.domains, EntitySearcher.getDomains(named, ontology));
    entity.ranges = withNamed(entity.ranges, EntitySearcher.getRanges(named, ontology));
  }

  private void readProperty(OWLAnnotationProperty named, OWLOntology ontology) {
    entity.kinds.add("annotation_property");
    entity.parents = withNamed(entity.parents, EntitySearcher.getSuperProperties(named, ontology));
  }

  private void annotate(OWLObject property, OWLObject value) {
    if (!(property instanceof HasIRI)) {
      return;
    }
    if (value instanceof OWLLiteral) {
      var literal = (OWLLiteral) value;
      var text = Annotation.text(iriOf(property), literal.getLiteral(), literal.getLang());
      entity.annotations = with(entity.annotations, text);
    } else if (value instanceof IRI || value instanceof HasIRI) {
      entity.annotations = with(entity.annotations, Annotation.link(iriOf(property), iriOf(value)));
    }
  }

  private SortedSet<String> withNamed(
      SortedSet<String> facts, Collection<? extends OWLObject> objects) {
    SortedSet<String> all = facts;
    for (OWLObject object : objects) {
      if (object instanceof HasIRI && !object.isTopEntity() && !iriOf(object).equals(entity.iri)) {
        all = with(all, iriOf(object));
      }
    }
    return all;
  }

  private static String iriOf(OWLObject named) {
    return (named instanceof HasIRI ? ((HasIRI) named).getIRI() : named).toString();
  }
}
