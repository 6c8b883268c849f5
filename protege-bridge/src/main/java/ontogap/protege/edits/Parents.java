package ontogap.protege.edits;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Parent;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;

/** Works out which parent a proposal gets. A suggested parent may itself be only a proposal. */
public final class Parents {
  private final Terms terms;
  private final List<Proposal> proposals;
  private final Predicate<Proposal> isOpen;

  /**
   * @param isOpen whether a proposal may still be accepted
   */
  public Parents(Terms terms, List<Proposal> proposals, Predicate<Proposal> isOpen) {
    this.terms = terms;
    this.proposals = proposals;
    this.isOpen = isOpen;
  }

  /**
   * The author's choice, or else the first parent that exists or is accepted in the same step, or
   * else the first that can be accepted with it. Empty for a class at the top.
   */
  public Optional<Parent> of(Proposal child, Collection<Proposal> sameStep) {
    if (child.chosenParent() != null) {
      return Optional.of(child.chosenParent());
    }
    List<Parent> ranked = suggested(child);
    return ranked.stream()
        .filter(
            parent ->
                existing(parent).isPresent()
                    || proposed(parent).filter(sameStep::contains).isPresent())
        .findFirst()
        .or(() -> ranked.stream().filter(this::isAvailable).findFirst());
  }

  /** Best first. For a candidate in the ontology, those that it has there. */
  public List<Parent> suggested(Proposal child) {
    if (child.candidateClass() == null) {
      return child.suggestion.parents;
    }
    return Link.above(terms, child.candidateClass()).stream()
        .map(link -> Parent.of(link.parent.toString(), terms.labelOf(link.parent)))
        .collect(Collectors.toList());
  }

  public boolean isAvailable(Parent parent) {
    return existing(parent).isPresent() || proposed(parent).isPresent();
  }

  public Optional<OWLEntity> existing(Parent parent) {
    if (proposed(parent).isPresent()) {
      return Optional.empty();
    }
    return parent.iri != null
        ? terms.findLive(IRI.create(parent.iri))
        : terms.findLabelled(labelOf(parent)).flatMap(term -> terms.findLive(term.getIRI()));
  }

  /** A proposed parent goes by the label that the author has since given it. */
  public String labelOf(Parent parent) {
    return named(parent).map(Proposal::label).orElse(parent.label);
  }

  /** The proposal that would have to be accepted for this parent to be a reviewed class. */
  public Optional<Proposal> proposed(Parent parent) {
    return named(parent)
        .filter(isOpen)
        .filter(
            proposal -> proposal.isCandidate() || terms.findLabelled(proposal.label()).isEmpty());
  }

  private Optional<Proposal> named(Parent parent) {
    IRI iri = parent.iri == null ? null : IRI.create(parent.iri);
    return proposals.stream()
        .filter(proposal -> proposal.kind() == Kind.CLASS)
        .filter(
            proposal ->
                iri == null
                    ? proposal.suggestion.label.equalsIgnoreCase(parent.label)
                    : iri.equals(proposal.candidateClass()))
        .findFirst();
  }
}
