package ontogap.protege.edits;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Reuse;
import ontogap.protege.records.Scope;
import ontogap.protege.records.Suggestion;
import ontogap.protege.records.Verdict;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** Drafts proposals, and the proposed parents that they need, as one step: all of them or none. */
public final class Acceptance {
  private final Collection<Proposal> step;
  private final Parents parents;
  private final Draft draft;
  private final Terms terms;
  private final Map<Proposal, Outcome> outcomes = new LinkedHashMap<>();
  private final Set<Proposal> begun = new HashSet<>();
  private final Set<String> labels = new HashSet<>();

  /** The candidates that are accepted in another form than they have in the ontology. */
  private final List<Proposal> replaced;

  private Acceptance(Collection<Proposal> step, Parents parents, Draft draft) {
    this.step = step;
    this.parents = parents;
    this.draft = draft;
    terms = draft.terms;
    replaced =
        step.stream()
            .filter(
                each ->
                    each.isCandidate()
                        && (each.candidateClass() == null || each.kind() == Kind.SYNONYM))
            .collect(Collectors.toList());
  }

  /** Parents come before their children. */
  public static Map<Proposal, Outcome> of(Collection<Proposal> step, Parents parents, Draft draft) {
    var acceptance = new Acceptance(step, parents, draft);
    step.forEach(acceptance::accept);
    Withdrawal.of(acceptance.replaced, draft);
    return acceptance.outcomes;
  }

  static Problem cycle(String label) {
    return new Problem("“" + label + "” would end up under itself. Choose another parent.");
  }

  private Outcome accept(Proposal proposal) {
    if (!outcomes.containsKey(proposal)) {
      if (!begun.add(proposal)) {
        throw cycle(proposal.label());
      }
      var decision = Decision.of(proposal.suggestion.phrase, proposal.kind(), Verdict.ACCEPT);
      decision.label = Terms.tidy(proposal.label());
      Outcome outcome =
          proposal.kind() == Kind.CLASS
              ? addClass(proposal, decision)
              : addSynonym(proposal, decision);
      outcomes.put(proposal, outcome);
    }
    return outcomes.get(proposal);
  }

  private Outcome addClass(Proposal proposal, Decision decision) {
    Optional<OWLEntity> candidate = candidateFor(proposal, decision.label);
    OWLEntity parent = parents.of(proposal, step).map(each -> resolve(each, decision)).orElse(null);
    OWLEntity term;
    OWLOntologyChange witness;
    decision.reuse = proposal.reuse().orElse(null);
    Reuse.Way way = decision.reuse == null ? Reuse.Way.NO : decision.reuse.how;
    if (candidate.isPresent() && way == Reuse.Way.IRI) {
      throw new Problem(
          "“"
              + decision.label
              + "” is a candidate with an IRI of its own. Reject that first, or map it.");
    }
    if (candidate.isPresent()) {
      term = candidate.get();
      witness = draft.remove(Candidates.markOn(terms, term.getIRI()).orElseThrow());
      Confirmation.confirm(draft, term.getIRI(), decision.label, parent);
    } else {
      term =
          way == Reuse.Way.IRI
              ? draft.adopt(decision.reuse, decision.label, parent)
              : draft.create(decision.label, parent);
      witness = draft.add(terms.factory.getOWLDeclarationAxiom(term));
    }
    if (way == Reuse.Way.MAPPING) {
      draft.map(term, IRI.create(decision.reuse.iri));
    } else if (way == Reuse.Way.IRI
        && proposal.suggestion.definition.isEmpty()
        && !decision.reuse.definition.isEmpty()) {
      draft.define(term.getIRI(), decision.reuse.definition, "");
    }
    describe(term.getIRI(), proposal.suggestion, decision);
    return new Outcome(decision, term, witness);
  }

  /** The unreviewed class that the proposal stands for. Any other holder of its label stops it. */
  private Optional<OWLEntity> candidateFor(Proposal proposal, String label) {
    if (!labels.add(Terms.key(label))) {
      throw new Problem("Two of these have the label “" + label + "”. Edit one, or reject it.");
    }
    Optional<OWLEntity> holder = terms.findLabelled(label);
    Optional<OWLEntity> candidate =
        Optional.ofNullable(proposal.candidateClass())
            .flatMap(terms::find)
            .or(() -> holder)
            .filter(term -> Candidates.markOn(terms, term.getIRI()).isPresent());
    if (holder.isPresent() && !holder.equals(candidate)) {
      throw new Problem(
          "“"
              + label
              + "” is already the label of "
              + holder.get().getIRI()
              + ". Edit the label, add it as a synonym, or reject it.");
    }
    return candidate;
  }

  /**
   * Also notes the parent in the decision: a new one by its label, since another file may give it
   * another IRI.
   */
  private OWLEntity resolve(Parent parent, Decision decision) {
    Optional<Proposal> proposed = parents.proposed(parent);
    OWLEntity term =
        proposed
            .map(each -> accept(each).term)
            .or(() -> parents.existing(parent))
            .filter(this::stays)
            .orElseThrow(
                () ->
                    new Problem(
                        "“"
                            + parent.label
                            + "” is obsolete or not in the ontology, so “"
                            + decision.label
                            + "” cannot go under it. Choose another parent."));
    decision.parent = parent.iri != null ? parent.iri : parents.labelOf(parent);
    return term;
  }

  private void describe(IRI term, Suggestion suggestion, Decision decision) {
    suggestion.abbreviations.stream()
        .filter(abbreviation -> !abbreviation.equalsIgnoreCase(decision.label))
        .forEach(abbreviation -> draft.addSynonym(term, abbreviation, Scope.EXACT));
    decision.abbreviations = suggestion.abbreviations.isEmpty() ? null : suggestion.abbreviations;
    if (!suggestion.definition.isEmpty()) {
      draft.define(term, suggestion.definition, suggestion.definitionSource);
      decision.definition = suggestion.definition;
      decision.definitionSource = suggestion.definitionSource;
    }
  }

  private Outcome addSynonym(Proposal proposal, Decision decision) {
    Neighbour owner = proposal.synonymOf();
    OWLEntity term =
        terms
            .findLive(IRI.create(owner.iri))
            .filter(found -> stays(found) && !found.isTopEntity())
            .orElseThrow(
                () ->
                    new Problem(
                        "“"
                            + owner.label
                            + "” cannot have the synonym “"
                            + decision.label
                            + "”: it is obsolete, or not a class of the ontology. Choose another class."));
    Suggestion suggestion = proposal.suggestion;
    boolean asSuggested =
        suggestion.synonymOf != null && suggestion.synonymOf.iri.equals(owner.iri);
    decision.synonymOf = owner.iri;
    decision.scope = asSuggested && suggestion.scope != null ? suggestion.scope : Scope.EXACT;
    return new Outcome(
        decision, term, draft.addSynonym(term.getIRI(), decision.label, decision.scope));
  }

  private boolean stays(OWLEntity term) {
    return replaced.stream().noneMatch(each -> term.getIRI().equals(each.candidateClass()));
  }
}
