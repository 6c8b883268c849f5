package ontogap.protege.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ontogap.protege.Ontologies.NS;
import static ontogap.protege.Ontologies.axioms;
import static ontogap.protege.Ontologies.named;
import static ontogap.protege.server.Uploads.UNWATCHED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import ontogap.protege.Ontologies;
import ontogap.protege.records.Json;
import ontogap.protege.server.Input;
import ontogap.protege.server.Upload;
import ontogap.protege.server.Uploads;
import org.junit.jupiter.api.Test;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

class TrackedOntologyTest {
  private final OWLOntology ontology =
      Ontologies.of(
          named("Crop", "crop"),
          named("Pest", "pest"),
          "AnnotationAssertion(rdfs:seeAlso :Pest :Crop)",
          "AnnotationAssertion(rdfs:comment :Note `a note`)",
          "EquivalentClasses(:Slug ObjectIntersectionOf(:Pest ObjectSomeValuesFrom(:eats :Crop)))",
          "EquivalentClasses(:Pest :Vermin)",
          "SubClassOf(:Crop owl:Thing)",
          "SubClassOf(:Crop ObjectUnionOf(:Pest :Slug))",
          "DisjointClasses(:Crop :Pest)",
          "EquivalentClasses(:Weed ObjectUnionOf(:Dock :Nettle)) DisjointUnion(:Herb :Dock :Mint)",
          "SubObjectPropertyOf(:eats :harms) ObjectPropertyDomain(:eats :Pest) ObjectPropertyRange(:eats :Crop)",
          "ClassAssertion(skos:Concept :Slug) ObjectPropertyAssertion(skos:broader :Slug :mollusc)");
  private final OWLOntologyManager manager = ontology.getOWLOntologyManager();
  private final TrackedOntology tracked = new TrackedOntology(ontology);

  TrackedOntologyTest() {
    manager.addOntologyChangeListener(tracked::note);
  }

  @Test
  void sendsTheRawFactsOfEachIri() throws IOException {
    Map<String, JsonElement> entities = entities(read());
    assertEquals(
        json(
            "{iri: '#Slug', kinds: [class, individual], parents: ['#Pest'],"
                + " annotations: [{property: 'http://www.w3.org/2004/02/skos/core#broader', value: '#mollusc', is_iri: true}],"
                + " relations: [{property: '#eats', target: '#Crop'}], types: ['http://www.w3.org/2004/02/skos/core#Concept']}"),
        entities.get(NS + "Slug"));
    assertEquals(
        json(
            "{iri: '#Crop', kinds: [class], disjoint_with: ['#Pest'],"
                + " annotations: [{property: 'http://www.w3.org/2000/01/rdf-schema#label', value: crop, language: en}]}"),
        entities.get(NS + "Crop"));
    assertEquals(
        json(
            "{iri: '#eats', kinds: [object_property], parents: ['#harms'], domains: ['#Pest'], ranges: ['#Crop']}"),
        entities.get(NS + "eats"));
    assertEquals(
        json("['#Herb', '#Weed']"), entities.get(NS + "Dock").getAsJsonObject().get("parents"));
    assertEquals(json("[]"), entities.get(NS + "Note").getAsJsonObject().get("kinds"));
  }

  @Test
  void anEditSendsOnlyWhatChangedAndAnUndoNothing() {
    Object digest = read().reference.get("digest");
    var kale = axioms(named("Kale", "kale"), "SubClassOf(:Kale :Crop)");
    manager.addAxioms(ontology, kale);
    assertEquals(digest, read().reference.get("digest"));
    assertEquals(1, ((List<?>) read().reference.get("changed")).size());
    manager.removeAxioms(ontology, kale);
    assertEquals(List.of(), read().reference.get("changed"));
    assertEquals(List.of(), read().reference.get("removed"));
  }

  @Test
  void afterAnyEditsTheDeltaGivesWhatAFreshSnapshotWould() throws IOException {
    List<OWLAxiom> pool = new ArrayList<>(ontology.getAxioms());
    pool.addAll(
        axioms(
            named("Kale", "kale"),
            "SubClassOf(:Kale :Crop)",
            "DisjointClasses(:Kale :Slug :Leek)",
            "DataPropertyDomain(:height :Kale)",
            "DataPropertyAssertion(:height :mollusc `3`)"));
    pool.sort(null);
    var random = new Random(1);
    read();
    for (int step = 0; step < 200; step++) {
      OWLAxiom axiom = pool.get(random.nextInt(pool.size()));
      if (ontology.containsAxiom(axiom)) {
        manager.removeAxiom(ontology, axiom);
      } else {
        manager.addAxiom(ontology, axiom);
      }
      assertEquals(entities(new TrackedOntology(ontology).read("g", UNWATCHED)), entities(read()));
    }
  }

  @Test
  void anImportIsWarnedOfUntilItIsLoadedAndThenIncluded() throws IOException {
    Object digest = read().reference.get("digest");
    var soil = manager.getOWLDataFactory().getOWLImportsDeclaration(IRI.create("urn:soil"));
    manager.applyChange(new AddImport(ontology, soil));
    assertEquals(
        List.of("The import urn:soil is not loaded, so coverage may be too low."), read().warnings);
    Ontologies.into(manager, "urn:soil", "Declaration(Class(:Loam))");
    assertEquals(
        json("{iri: '#Loam', kinds: [class], imported: true}"), entities(read()).get(NS + "Loam"));
    assertNotEquals(digest, read().reference.get("digest"));
    assertEquals(List.of(), read().warnings);
  }

  @Test
  void aCancelledReadLosesNoEdit() throws IOException {
    manager.addAxioms(ontology, axioms(named("Kale", "kale")));
    assertThrows(
        CancellationException.class,
        () ->
            tracked.read(
                "g",
                (stage, done, total) -> {
                  throw new CancellationException();
                }));
    assertEquals(entities(new TrackedOntology(ontology).read("g", UNWATCHED)), entities(read()));
  }

  private Input read() {
    return tracked.read("g", UNWATCHED);
  }

  /** The upload with the delta laid over it. */
  private static Map<String, JsonElement> entities(Input input) throws IOException {
    byte[] content = Uploads.contentOf(input.uploads.get(0));
    assertEquals(Upload.digestOf(content), input.reference.get("digest"));
    var all =
        JsonParser.parseString(new String(content, UTF_8))
            .getAsJsonObject()
            .getAsJsonArray("entities");
    all.addAll(Json.GSON.toJsonTree(input.reference.get("changed")).getAsJsonArray());
    Map<String, JsonElement> entities = new TreeMap<>();
    all.forEach(entity -> entities.put(entity.getAsJsonObject().get("iri").getAsString(), entity));
    ((List<?>) input.reference.get("removed")).forEach(entities::remove);
    return entities;
  }

  private static JsonElement json(String text) {
    return JsonParser.parseString(text.replace("'#", "'" + NS));
  }
}
