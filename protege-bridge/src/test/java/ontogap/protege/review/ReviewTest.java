package ontogap.protege.review;

import static ontogap.protege.Ontologies.NS;
import static ontogap.protege.Ontologies.axioms;
import static ontogap.protege.Ontologies.named;
import static ontogap.protege.review.Editor.newClass;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
  private final Editor editor =
      new Editor(
          null,
          named("Crop", "crop"),
          named("Tool", "tool"),
          named("Muck", "obsolete muck"),
          "AnnotationAssertion(owl:deprecated :Muck `true`^^xsd:boolean)");
  private final Proposal kale = newClass("kale", "Crop");
  private final Proposal bean = newClass("bean", "Crop");
  private final Proposal runner = newClass("runner bean", "bean", "Crop");

  ReviewTest() {
    editor.show(kale, bean, runner);
  }

  @Test
  void severalRowsAreOneUndoStepAndTheLogFollows() {
    editor.accept(kale, bean);
    assertEquals(
        axioms(
            named("Kale", "kale"),
            named("Bean", "bean"),
            "SubClassOf(:Kale :Crop) SubClassOf(:Bean :Crop)"),
        editor.added());
    editor.history.undo();
    assertTrue(editor.isUnchanged());
    assertTrue(editor.review.isOpen(kale));
    editor.history.redo();
    assertEquals(Verdict.ACCEPT, editor.review.verdict(kale));
    assertEquals(
        List.of(
            "ACCEPT kale",
            "ACCEPT bean",
            "UNDECIDED kale",
            "UNDECIDED bean",
            "ACCEPT kale",
            "ACCEPT bean"),
        editor.logged());
  }

  @Test
  void undoReachesTheLogAfterAnotherAnalysis() {
    editor.accept(kale);
    editor.show(bean);
    editor.history.undo();
    assertEquals(List.of("ACCEPT kale", "UNDECIDED kale"), editor.logged());
  }

  @Test
  void aSuggestedParentIsPassedOverUnlessItIsAccepted() {
    editor.accept(runner);
    assertEquals(
        axioms(named("RunnerBean", "runner bean"), "SubClassOf(:RunnerBean :Crop)"),
        editor.added());
  }

  @Test
  void aSuggestedParentIsUsedOnceAcceptedUnderItsEditedLabel() {
    bean.relabel(" pod \n bean ");
    editor.accept(bean);
    editor.accept(runner);
    assertTrue(editor.added().containsAll(axioms("SubClassOf(:RunnerBean :PodBean)")));
    assertEquals("pod bean", editor.log.read().get(1).parent);
  }

  @Test
  void aSuggestedParentIsUsedWhenBothAreAcceptedTogether() {
    editor.accept(runner, bean);
    assertTrue(
        editor
            .added()
            .containsAll(axioms("SubClassOf(:RunnerBean :Bean) SubClassOf(:Bean :Crop)")));
  }

  @Test
  void aChosenParentThatIsASuggestionIsAcceptedInTheSameStep() {
    runner.placeUnder(runner.suggestion.parents.get(0));
    editor.accept(runner);
    assertEquals(List.of("ACCEPT bean", "ACCEPT runner bean"), editor.logged());
    editor.history.undo();
    assertTrue(editor.isUnchanged());
  }

  @Test
  void aRejectedOrObsoleteParentIsNeverUsed() {
    Proposal broad = newClass("broad bean", "bean", "Muck", "Gone", "Crop");
    editor.show(bean, broad);
    editor.reject(bean);
    editor.accept(broad);
    assertEquals(
        axioms(named("BroadBean", "broad bean"), "SubClassOf(:BroadBean :Crop)"), editor.added());
  }

  @ParameterizedTest
  @CsvSource({
    "CROP, already the label",
    "Kale, Two of these",
    "muck, gets no IRI",
    "kale!, gets no IRI"
  })
  void aClashStopsTheWholeStep(String label, String cause) {
    bean.relabel(label);
    assertRefused(cause, kale, bean);
  }

  @Test
  void aCycleOrAnObsoleteChoiceStopsTheStep() {
    bean.placeUnder(Parent.of(null, "runner bean"));
    assertRefused("under itself", bean, runner);
    kale.placeUnder(Parent.of(NS + "Muck", "muck"));
    assertRefused("obsolete", kale);
    kale.makeSynonymOf(Neighbour.of(NS + "Muck", "muck"));
    assertRefused("obsolete", kale);
  }

  @Test
  void aRejectionIsListedAfterTheNextAnalysisAndCanBeTakenBack() {
    editor.reject(kale);
    Proposal listed = editor.show(bean).get(1);
    assertEquals("kale", listed.label());
    editor.review.restore(List.of(listed));
    assertEquals(List.of("REJECT kale", "UNDECIDED kale"), editor.logged());
    assertFalse(editor.history.canUndo());
  }

  @Test
  void whatTheLogAcceptsIsOfferedUntilTheOntologyHasIt() {
    Proposal crop = newClass("crop");
    crop.suggestion.decision = Verdict.ACCEPT;
    kale.suggestion.decision = Verdict.ACCEPT;
    assertEquals(List.of(kale), editor.show(crop, kale));
  }

  @Test
  void anEditedLabelAndParentOutliveAnAnalysis() {
    kale.relabel("curly kale");
    kale.placeUnder(Parent.of(NS + "Tool", "tool"));
    editor.accept(editor.show(newClass("kale", "Crop")).get(0));
    assertEquals(
        axioms(named("CurlyKale", "curly kale"), "SubClassOf(:CurlyKale :Tool)"), editor.added());
  }

  @Test
  void aLogThatCannotBeWrittenLeavesTheOntologyAlone(@TempDir Path folder) {
    var homeless = new Editor(folder.resolve("gone/garden.ttl"), named("Crop", "crop"));
    homeless.show(kale);
    assertThrows(Problem.class, () -> homeless.accept(kale));
    assertTrue(homeless.isUnchanged());
    assertTrue(homeless.review.isOpen(kale));
  }

  private void assertRefused(String cause, Proposal... step) {
    String message = assertThrows(Problem.class, () -> editor.accept(step)).getMessage();
    assertTrue(message.contains(cause), message);
    assertTrue(editor.isUnchanged());
    assertEquals(List.of(), editor.logged());
  }
}
