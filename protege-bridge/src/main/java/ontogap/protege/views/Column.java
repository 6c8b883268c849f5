package ontogap.protege.views;

import java.util.List;
import ontogap.protege.edits.Parents;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Verdict;
import ontogap.protege.review.Review;

/** The table's columns, and what each says of a proposal. */
enum Column {
  LABEL("Suggestion", String.class, 12),
  PLACE("Add as", String.class, 20),
  CONFIDENCE("Confidence", Double.class, 8),
  MENTIONS("Mentions", Integer.class, 6),
  STATUS("Status", String.class, 8);

  final String heading;
  final Class<?> type;

  /** In multiples of the font's size. */
  final int width;

  Column(String heading, Class<?> type, int width) {
    this.heading = heading;
    this.type = type;
    this.width = width;
  }

  Object valueOf(Proposal proposal, Review review) {
    switch (this) {
      case LABEL:
        return proposal.label();
      case PLACE:
        return review.isFromLog(proposal) && review.verdict(proposal) == Verdict.REJECT
            ? ""
            : place(proposal, review.parents());
      case CONFIDENCE:
        return proposal.suggestion.confidence;
      case MENTIONS:
        return proposal.suggestion.count;
      default:
        return status(proposal, review);
    }
  }

  private static String place(Proposal proposal, Parents parents) {
    if (proposal.kind() == Kind.SYNONYM) {
      return "synonym of " + proposal.synonymOf().label;
    }
    return parents
        .of(proposal, List.of())
        .map(parent -> "subclass of " + describe(parent, parents))
        .orElse("top-level class");
  }

  static String describe(Parent parent, Parents parents) {
    return parents.labelOf(parent) + (parents.proposed(parent).isPresent() ? " (new)" : "");
  }

  private static String status(Proposal proposal, Review review) {
    switch (review.verdict(proposal)) {
      case ACCEPT:
        return "Accepted";
      case REJECT:
        return "Rejected";
      default:
        if (proposal.isCandidate()) {
          return "Unreviewed";
        }
        return proposal.suggestion.decision == Verdict.ACCEPT ? "Not added" : "";
    }
  }
}
