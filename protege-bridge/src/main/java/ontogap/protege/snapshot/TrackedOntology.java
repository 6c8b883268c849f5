package ontogap.protege.snapshot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ontogap.protege.server.Input;
import ontogap.protege.server.Monitor;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * The open ontology as one snapshot and the entities that have changed since.
 *
 * <p>The event thread only notes the IRIs that an edit touches. One background thread reads them,
 * which the locks of Protégé's ontologies make safe. An entity that is edited while it is being
 * read is noted again, so the next request mends it.
 */
public final class TrackedOntology {
  /**
   * Past this many touched IRIs, a new snapshot is cheaper than sending them with every request.
   */
  private static final int LARGEST_DELTA = 2000;

  private final OWLOntology ontology;
  private final Set<IRI> touched = ConcurrentHashMap.newKeySet();
  private Snapshot snapshot;

  public TrackedOntology(OWLOntology ontology) {
    this.ontology = ontology;
  }

  public void note(List<? extends OWLOntologyChange> changes) {
    for (OWLOntologyChange change : changes) {
      if (change.isAxiomChange()) {
        note(change.getAxiom());
      }
    }
  }

  private void note(OWLAxiom axiom) {
    axiom.getSignature().forEach(entity -> touched.add(entity.getIRI()));
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      var subject = ((OWLAnnotationAssertionAxiom) axiom).getSubject();
      if (subject instanceof IRI) {
        touched.add((IRI) subject);
      }
    }
  }

  /**
   * @param name what the server's messages should call the ontology
   */
  public Input read(String name, Monitor monitor) {
    if (snapshot == null || !snapshot.takesDeltas() || touched.size() > LARGEST_DELTA) {
      snapshot = null; // If this is cancelled, the old one no longer matches what is noted.
      touched.clear();
      snapshot = new Snapshot(ontology, monitor);
    }
    List<Entity> changed = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    List<IRI> iris = new ArrayList<>(touched);
    iris.sort(Comparator.comparing(IRI::toString));
    for (IRI iri : iris) {
      Optional<Entity> entity = snapshot.readNow(iri);
      if (entity.isPresent() && !snapshot.holds(iri, entity.get())) {
        changed.add(entity.get());
      } else if (entity.isEmpty() && snapshot.has(iri)) {
        removed.add(iri.toString());
      }
    }
    String digest = snapshot.upload.digest;
    return new Input(
        Map.of(
            "kind",
            "snapshot",
            "name",
            name,
            "digest",
            digest,
            "changed",
            changed,
            "removed",
            removed),
        List.of(snapshot.upload),
        snapshot.missingImports());
  }
}
