package ontogap.protege.views;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import ontogap.protege.Ontologies;
import ontogap.protege.edits.Proposal;
import ontogap.protege.edits.Terms;
import ontogap.protege.records.Json;
import ontogap.protege.records.Suggestion;
import ontogap.protege.review.DecisionLog;
import ontogap.protege.review.Review;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  @Test
  void marksThePhraseByCodePoints() {
    String html =
        evidence(
            "{label: fern, phrase: fern, count: 1, examples:"
                + " [{document: a, start: 104, end: 108, sentence_start: 100, sentence: '🌱 A fern grows.'}]}");
    assertTrue(html.contains("🌱 A <span class='mark'>fern</span> grows."), html);
  }

  @Test
  void markupFromAFileStaysText() {
    String html =
        evidence(
            ("{label: X, phrase: X, count: 1, variants: ['<i>s'], abbreviations: [X], definition: X,"
                    + " reuse: {iri: X, label: X, definition: X},"
                    + " parents: [{iri: 'http://example.org/g#A', label: X, reason: X}], nearest: [{iri: '\"><i>', label: X}],"
                    + " examples: [{document: X, start: 3, end: 6, sentence: '<i><i><i>'}]}")
                .replace("X", "'<i>'"));
    assertFalse(html.contains("<i>"), html);
  }

  private static String evidence(String json) {
    var terms = new Terms(Ontologies.of("Declaration(Class(:A))"));
    var review = new Review(terms, new DecisionLog(null), changes -> {});
    review.show(List.of(new Proposal(Json.GSON.fromJson(json, Suggestion.class))), List.of());
    return Evidence.of(review.proposals().get(0), review);
  }
}
