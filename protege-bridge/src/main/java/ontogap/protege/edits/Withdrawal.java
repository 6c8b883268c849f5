package ontogap.protege.edits;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Verdict;
import org.semanticweb.owlapi.model.IRI;

/** Takes unreviewed candidates out of the ontology. What was under one moves up to its parents. */
public final class Withdrawal {
  private final Draft draft;
  private final Set<IRI> leaving = new HashSet<>();

  private Withdrawal(Draft draft) {
    this.draft = draft;
  }

  public static Map<Proposal, Outcome> of(Collection<Proposal> candidates, Draft draft) {
    var withdrawal = new Withdrawal(draft);
    Map<Proposal, Outcome> outcomes = new LinkedHashMap<>();
    for (Proposal candidate : candidates) {
      var decision =
          Decision.of(candidate.suggestion.phrase, candidate.suggestion.kind, Verdict.REJECT);
      outcomes.put(candidate, new Outcome(decision, null, draft.remove(candidate.mark)));
      // A class that has lost its mark in the meantime is the author's own.
      IRI term = candidate.candidateClass();
      if (term != null && Candidates.markOn(draft.terms, term).isPresent()) {
        withdrawal.leaving.add(term);
      }
    }
    withdrawal.leaving.forEach(withdrawal::remove);
    return outcomes;
  }

  private void remove(IRI term) {
    draft.terms.axiomsAbout(term).forEach(draft::remove);
    for (Link link : Link.below(draft.terms, term)) {
      draft.remove(link.axiom);
      if (!leaving.contains(link.child)) {
        moveAbove(link.child, term, new HashSet<>());
      }
    }
  }

  private void moveAbove(IRI child, IRI gone, Set<IRI> seen) {
    for (Link link : Link.above(draft.terms, gone)) {
      if (!leaving.contains(link.parent)) {
        draft.terms.find(link.parent).ifPresent(parent -> draft.placeUnder(child, parent));
      } else if (seen.add(link.parent)) {
        moveAbove(child, link.parent, seen);
      }
    }
  }
}
