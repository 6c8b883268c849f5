package ontogap.protege.review;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ontogap.protege.edits.Acceptance;
import ontogap.protege.edits.Draft;
import ontogap.protege.edits.Outcome;
import ontogap.protege.edits.Parents;
import ontogap.protege.edits.Proposal;
import ontogap.protege.edits.Terms;
import ontogap.protege.edits.Withdrawal;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Suggestion;
import ontogap.protege.records.Verdict;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/**
 * The proposals on show and what the author decides about them. A decision reaches the log first,
 * so a log that cannot be written leaves the ontology as it was. Undo and redo are logged as
 * decisions too.
 */
public final class Review {
  private final Terms terms;
  private final DecisionLog log;
  private final Consumer<List<OWLOntologyChange>> editor;

  private List<Proposal> proposals = List.of();
  private Set<Proposal> fromLog = Set.of();
  private List<Proposal> lastRejected = List.of();
  // These three are keyed by phrase, and so outlive the proposals of one analysis.
  private final Map<String, Verdict> verdicts = new HashMap<>();
  private final Map<String, Outcome> outcomes = new LinkedHashMap<>();
  private final Set<String> undone = new HashSet<>();

  /**
   * @param editor applies changes as one undo step
   */
  public Review(Terms terms, DecisionLog log, Consumer<List<OWLOntologyChange>> editor) {
    this.terms = terms;
    this.log = log;
    this.editor = editor;
  }

  /**
   * Replaces the proposals. Phrases that the log rejects follow them, so that they can be restored.
   */
  public void show(List<Proposal> found, List<Decision> logged) {
    Map<String, Proposal> byKey = new LinkedHashMap<>();
    for (Proposal proposal : found) {
      boolean written = proposal.suggestion.decision == Verdict.ACCEPT && terms.holds(proposal);
      if (!written) {
        byKey.putIfAbsent(proposal.key(), proposal);
      }
    }
    for (Proposal earlier : proposals) {
      if (byKey.containsKey(earlier.key())) {
        byKey.get(earlier.key()).takeChoicesFrom(earlier);
      }
    }
    Map<String, Decision> last = new LinkedHashMap<>();
    logged.forEach(decision -> last.put(Proposal.keyOf(decision.phrase), decision));
    verdicts.clear();
    fromLog = new HashSet<>();
    last.forEach(
        (key, decision) -> {
          if (decision.decision == Verdict.REJECT && !byKey.containsKey(key)) {
            byKey.put(key, new Proposal(Suggestion.bare(decision.kind, decision.phrase)));
            fromLog.add(byKey.get(key));
            verdicts.put(key, Verdict.REJECT);
          }
        });
    proposals = List.copyOf(byKey.values());
    lastRejected = List.of();
  }

  public List<Proposal> proposals() {
    return proposals;
  }

  public Parents parents() {
    return new Parents(terms, proposals, this::isOpen);
  }

  public Verdict verdict(Proposal proposal) {
    return verdicts.getOrDefault(proposal.key(), Verdict.UNDECIDED);
  }

  public boolean isOpen(Proposal proposal) {
    return verdict(proposal) == Verdict.UNDECIDED;
  }

  /** Whether it was rejected before this analysis, which therefore says nothing about it. */
  public boolean isFromLog(Proposal proposal) {
    return fromLog.contains(proposal);
  }

  /** A candidate's rejection is an edit, which only Undo takes back. */
  public boolean canRestore(Proposal proposal) {
    return verdict(proposal) == Verdict.REJECT && !proposal.isCandidate();
  }

  public List<Proposal> lastRejected() {
    return lastRejected.stream().filter(this::canRestore).collect(Collectors.toList());
  }

  /**
   * @return the terms that were added or given a synonym, parents first
   */
  public List<OWLEntity> accept(Collection<Proposal> step, Draft draft) {
    Map<Proposal, Outcome> accepted = Acceptance.of(step, parents(), draft);
    carryOut(List.of(), accepted.values(), draft);
    return accepted.values().stream().map(outcome -> outcome.term).collect(Collectors.toList());
  }

  public void reject(Collection<Proposal> step, Draft draft) {
    Map<Boolean, List<Proposal>> inOntology =
        step.stream().collect(Collectors.partitioningBy(Proposal::isCandidate));
    Map<Proposal, Outcome> withdrawn = Withdrawal.of(inOntology.get(true), draft);
    carryOut(decisions(inOntology.get(false), Verdict.REJECT), withdrawn.values(), draft);
    lastRejected = inOntology.get(false);
  }

  public void restore(Collection<Proposal> rejected) {
    record(decisions(rejected, Verdict.UNDECIDED));
  }

  /** Call it after every edit: any of them may undo, redo or delete what a decision did. */
  public void followOntology() {
    List<Decision> decisions = new ArrayList<>();
    outcomes.forEach(
        (key, outcome) -> {
          Decision made = outcome.decision;
          if (outcome.stands() && undone.remove(key)) {
            decisions.add(made);
          } else if (!outcome.stands() && undone.add(key)) {
            decisions.add(Decision.of(made.phrase, made.kind, Verdict.UNDECIDED));
          }
        });
    // The edit has happened, so the table must show it even if the log cannot.
    decisions.forEach(this::remember);
    log.append(decisions);
  }

  private void carryOut(List<Decision> plain, Collection<Outcome> edits, Draft draft) {
    List<Decision> decisions = new ArrayList<>(plain);
    edits.forEach(outcome -> decisions.add(outcome.decision));
    record(decisions);
    for (Outcome outcome : edits) {
      String key = Proposal.keyOf(outcome.decision.phrase);
      outcomes.put(key, outcome);
      undone.remove(key);
    }
    List<OWLOntologyChange> changes = draft.changes();
    if (!changes.isEmpty()) {
      editor.accept(changes);
    }
  }

  private void record(List<Decision> decisions) {
    log.append(decisions);
    decisions.forEach(this::remember);
  }

  private void remember(Decision decision) {
    verdicts.put(Proposal.keyOf(decision.phrase), decision.decision);
  }

  private static List<Decision> decisions(Collection<Proposal> proposals, Verdict verdict) {
    return proposals.stream()
        .map(proposal -> Decision.of(proposal.suggestion.phrase, proposal.suggestion.kind, verdict))
        .collect(Collectors.toList());
  }
}
