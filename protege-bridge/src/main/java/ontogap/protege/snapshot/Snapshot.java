package ontogap.protege.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import ontogap.protege.records.Json;
import ontogap.protege.server.Monitor;
import ontogap.protege.server.Upload;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * A whole ontology with its imports at one moment: the upload, and a fingerprint of each entity in
 * it.
 */
final class Snapshot {
  private static final int REPORT_EVERY = 1000;

  private final OWLOntology root;
  private final String ontologyIri;
  private final Set<OWLOntology> closure;
  private final Map<IRI, byte[]> fingerprints = new HashMap<>();
  final Upload upload;

  Snapshot(OWLOntology root, Monitor monitor) {
    this.root = root;
    ontologyIri = iriOf(root);
    closure = closureOf(root);
    MessageDigest digest = Upload.sha256();
    var packed = new ByteArrayOutputStream();
    try (var out = new DigestOutputStream(new GZIPOutputStream(packed), digest)) {
      write(out, monitor);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    byte[] content = packed.toByteArray();
    upload = new Upload(Upload.hex(digest.digest()), true, () -> content);
  }

  /** False once the ontology has another IRI or other imports, which no delta can express. */
  boolean takesDeltas() {
    return ontologyIri.equals(iriOf(root)) && closure.equals(closureOf(root));
  }

  List<String> missingImports() {
    return closure.stream()
        .flatMap(ontology -> ontology.getImportsDeclarations().stream())
        .filter(wanted -> root.getOWLOntologyManager().getImportedOntology(wanted) == null)
        .map(
            wanted ->
                "The import " + wanted.getIRI() + " is not loaded, so coverage may be too low.")
        .distinct()
        .sorted()
        .collect(Collectors.toList());
  }

  Optional<Entity> readNow(IRI iri) {
    return EntityReader.read(iri, root, closure);
  }

  boolean has(IRI iri) {
    return fingerprints.containsKey(iri);
  }

  boolean holds(IRI iri, Entity entity) {
    return Arrays.equals(fingerprints.get(iri), fingerprint(json(entity)));
  }

  private void write(OutputStream out, Monitor monitor) throws IOException {
    monitor.report("Reading the ontology");
    List<IRI> iris = allIris();
    out.write(
        ("{\"version\":1,\"iri\":" + Json.GSON.toJson(ontologyIri) + ",\"entities\":[")
            .getBytes(UTF_8));
    for (int done = 0; done < iris.size(); done++) {
      if (done % REPORT_EVERY == 0) {
        monitor.report("Reading the ontology", done, iris.size());
      }
      Optional<Entity> entity = readNow(iris.get(done));
      if (entity.isPresent()) {
        byte[] json = json(entity.get());
        if (!fingerprints.isEmpty()) {
          out.write(',');
        }
        out.write(json);
        fingerprints.put(iris.get(done), fingerprint(json));
      }
    }
    out.write("]}".getBytes(UTF_8));
  }

  private List<IRI> allIris() {
    SortedMap<String, IRI> iris = new TreeMap<>();
    for (OWLOntology ontology : closure) {
      ontology
          .getSignature()
          .forEach(entity -> iris.put(entity.getIRI().toString(), entity.getIRI()));
      ontology.getAxioms(AxiomType.ANNOTATION_ASSERTION).stream()
          .map(axiom -> axiom.getSubject())
          .filter(IRI.class::isInstance)
          .distinct()
          .forEach(subject -> iris.put(subject.toString(), (IRI) subject));
    }
    return new ArrayList<>(iris.values());
  }

  private static byte[] json(Entity entity) {
    return Json.GSON.toJson(entity).getBytes(UTF_8);
  }

  private static byte[] fingerprint(byte[] json) {
    return Upload.sha256().digest(json);
  }

  private static String iriOf(OWLOntology ontology) {
    return ontology.getOntologyID().getOntologyIRI().transform(IRI::toString).or("");
  }

  /** Ontologies are equal when their IDs are, but a reloaded import is another ontology. */
  private static Set<OWLOntology> closureOf(OWLOntology root) {
    Set<OWLOntology> closure = Collections.newSetFromMap(new IdentityHashMap<>());
    closure.add(root);
    root.getImports().stream().filter(imported -> !imported.equals(root)).forEach(closure::add);
    return closure;
  }
}
