package ontogap.protege.review;

import static ontogap.protege.Ontologies.NS;
import static ontogap.protege.Ontologies.axioms;
import static ontogap.protege.Ontologies.named;
import static ontogap.protege.review.Editor.newClass;
import static ontogap.protege.review.Editor.newSynonym;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import ontogap.protege.Ontologies;
import ontogap.protege.edits.Conventions;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConventionsTest {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "RootCrop, lady's mantle, LadysMantle",
        "rootCrop, LED grow-lamp, LEDGrowLamp",
        "root_crop, crème <b>fraîche</b>, creme_b_fraiche_b",
        "Root_crop, seed tray, Seed_tray",
        "Root_Crop, seed tray, Seed_Tray",
        "root-crop, seed tray, seed-tray",
        "Crop, 🌱, Term"
      })
  void theIriIsSpeltLikeItsNeighbours(String neighbour, String label, String expected) {
    var editor = new Editor(null, named(neighbour, "root crop"));
    editor.accept(editor.show(newClass(label)).get(0));
    assertEquals(axioms(named(expected, label)), editor.added());
  }

  @Test
  void anOboTermGetsAFreeIdItsNamespaceAndOboAnnotations() {
    var editor =
        new Editor(
            null,
            "Declaration(Class(:G_1)) AnnotationAssertion(rdfs:label :G_1 `practice`)",
            "AnnotationAssertion(rdfs:label :G_1 `Praxis`@de) AnnotationAssertion(rdfs:label :G_1 `Übung`@de)",
            "AnnotationAssertion(oio:hasAlternativeId :G_1 `G:2`) AnnotationAssertion(oio:hasOBONamespace :G_1 `garden`)",
            "AnnotationAssertion(Annotation(oio:hasDbXref `X:1`) obo:IAO_0000115 :G_1 `A way.`)");
    var next = new AtomicInteger();
    editor.ids = name -> "G_" + next.incrementAndGet();
    Proposal rotation = newClass("crop rotation", "G_1");
    rotation.suggestion.abbreviations = List.of("CR");
    rotation.suggestion.definition = "Moving crops.";
    rotation.suggestion.definitionSource = "PMID:1";
    editor.accept(editor.show(rotation).get(0));
    assertEquals(List.of("CR"), editor.log.read().get(0).abbreviations);
    assertEquals(
        axioms(
            "Declaration(Class(:G_3)) SubClassOf(:G_3 :G_1) AnnotationAssertion(rdfs:label :G_3 `crop rotation`)",
            "AnnotationAssertion(oio:hasOBONamespace :G_3 `garden`)",
            "Declaration(AnnotationProperty(oio:hasExactSynonym)) AnnotationAssertion(oio:hasExactSynonym :G_3 `CR`)",
            "AnnotationAssertion(Annotation(oio:hasDbXref `PMID:1`) obo:IAO_0000115 :G_3 `Moving crops.`)"),
        editor.added());
  }

  @Test
  void mostTermsDecideTheNamespaceAndWhetherIdsAreNumeric() {
    String others = "SubClassOf(obo:GO_0000001 :Crop)";
    var named = new Conventions(Ontologies.of(others, "Declaration(Class(:B12))"));
    var numbered = new Conventions(Ontologies.of(others, "Declaration(Class(obo:GO_0000002))"));
    assertEquals(NS, named.namespace().orElseThrow().toString());
    assertFalse(named.hasNumericIds());
    assertTrue(numbered.hasNumericIds());
  }

  @Test
  void aThesaurusGetsConcepts() {
    var editor =
        new Editor(
            null,
            "ClassAssertion(skos:Concept :Crop) AnnotationAssertion(skos:prefLabel :Crop `crop`@en-gb)",
            "AnnotationAssertion(skos:inScheme :Crop :scheme) AnnotationAssertion(skos:altLabel :Crop `yield`@en-gb)");
    Proposal kale = newClass("kale", "Crop");
    Proposal produce = newSynonym("produce", "Crop", Scope.RELATED);
    editor.show(kale, produce);
    editor.accept(kale, produce);
    assertEquals(
        axioms(
            "Declaration(NamedIndividual(:Kale)) ClassAssertion(skos:Concept :Kale)",
            "AnnotationAssertion(skos:prefLabel :Kale `kale`@en-gb) AnnotationAssertion(skos:broader :Kale :Crop)",
            "AnnotationAssertion(skos:inScheme :Kale :scheme) AnnotationAssertion(skos:altLabel :Crop `produce`@en-gb)"),
        editor.added());
  }

  @Test
  void aSynonymUsesTheOntologysPropertyForItsScopeAndIsNotRepeated() {
    var editor =
        new Editor(
            null,
            named("Crop", "crop"),
            "AnnotationAssertion(Annotation(rdfs:comment `old`) obo:IAO_0000118 :Crop `yield`@en)",
            "Declaration(AnnotationProperty(oio:hasNarrowSynonym))");
    editor.accept(
        editor
            .show(
                newSynonym("yield", "Crop", null),
                newSynonym("produce", "Crop", Scope.EXACT),
                newSynonym("greens", "Crop", Scope.NARROW))
            .toArray(Proposal[]::new));
    assertEquals(
        axioms(
            "AnnotationAssertion(obo:IAO_0000118 :Crop `produce`@en)",
            "AnnotationAssertion(oio:hasNarrowSynonym :Crop `greens`@en)"),
        editor.added());
    editor.history.undo();
    assertTrue(editor.isUnchanged());
  }
}
