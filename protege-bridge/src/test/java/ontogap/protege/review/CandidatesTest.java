package ontogap.protege.review;

import static ontogap.protege.Ontologies.NS;
import static ontogap.protege.Ontologies.axioms;
import static ontogap.protege.Ontologies.named;
import static ontogap.protege.review.Editor.newClass;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Problem;
import org.junit.jupiter.api.Test;

class CandidatesTest {
  private static final String REVIEWED =
      named("Crop", "crop")
          + named("Tool", "tool")
          + "Declaration(AnnotationProperty(skos:altLabel))";
  private static final String BEAN =
      named("Bean", "bean")
          + "AnnotationAssertion(gap:candidateConfidence :Bean `0.9`^^xsd:decimal)"
          + "SubClassOf(Annotation(gap:candidateConfidence `0.5`) :Bean :Crop)";
  private static final String RUNNER =
      named("B2", "runner bean")
          + "AnnotationAssertion(gap:candidateConfidence :B2 `0.8`^^xsd:decimal) AnnotationAssertion(gap:candidateExact :B2 `RB`@en)";
  private static final String RUNNER_LINK = "SubClassOf(:B2 :Bean)";
  private static final String PRODUCE =
      "AnnotationAssertion(gap:candidateExact :Crop `produce`@en)";

  private final Editor editor = new Editor(null, REVIEWED, BEAN, RUNNER, RUNNER_LINK, PRODUCE);
  private final List<Proposal> rows = editor.show();
  private final Proposal bean = rows.get(0);
  private final Proposal runner = rows.get(1);
  private final Proposal produce = rows.get(2);

  @Test
  void acceptingConfirmsThemInPlaceWithTheirParents() {
    editor.accept(runner, produce);
    assertEquals(3, rows.size());
    assertHolds(
        named("Bean", "bean"),
        named("B2", "runner bean"),
        "SubClassOf(:Bean :Crop)",
        RUNNER_LINK,
        "AnnotationAssertion(skos:altLabel :B2 `RB`@en) AnnotationAssertion(skos:altLabel :Crop `produce`@en)");
    editor.history.undo();
    assertTrue(editor.isUnchanged());
    assertTrue(rows.stream().allMatch(editor.review::isOpen));
  }

  @Test
  void oneCanBeRelabelledAndMovedAndKeepsItsIri() {
    bean.relabel("dibber");
    bean.placeUnder(Parent.of(NS + "Tool", "tool"));
    editor.accept(bean);
    assertHolds(named("Bean", "dibber"), "SubClassOf(:Bean :Tool)", RUNNER, RUNNER_LINK, PRODUCE);
  }

  @Test
  void aSuggestionWithACandidatesLabelConfirmsThatCandidate() {
    Proposal again = newClass("beans", "Crop");
    again.relabel("bean");
    editor.show(again);
    editor.accept(again);
    assertHolds(named("Bean", "bean"), "SubClassOf(:Bean :Crop)", RUNNER, RUNNER_LINK, PRODUCE);
  }

  @Test
  void rejectingRemovesThemAndTheirChildrenMoveUp() {
    editor.reject(bean, produce);
    assertHolds(RUNNER, "SubClassOf(:B2 :Crop)");
    editor.history.undo();
    assertTrue(editor.isUnchanged());
    assertEquals(
        List.of("REJECT bean", "REJECT produce", "UNDECIDED bean", "UNDECIDED produce"),
        editor.logged());
  }

  @Test
  void oneThatBecomesASynonymIsNoLongerAClass() {
    runner.makeSynonymOf(Neighbour.of(NS + "Crop", "crop"));
    editor.accept(runner);
    assertHolds(BEAN, PRODUCE, "AnnotationAssertion(skos:altLabel :Crop `runner bean`@en)");
  }

  @Test
  void oneCannotGoUnderOrNameItself() {
    bean.placeUnder(Parent.of(NS + "B2", "runner bean"));
    assertThrows(Problem.class, () -> editor.accept(bean));
    bean.makeSynonymOf(Neighbour.of(NS + "Bean", "bean"));
    assertThrows(Problem.class, () -> editor.accept(bean));
    assertTrue(editor.isUnchanged());
  }

  private void assertHolds(String... expected) {
    assertEquals(axioms(REVIEWED, String.join(" ", expected)), editor.ontology.getAxioms());
  }
}
