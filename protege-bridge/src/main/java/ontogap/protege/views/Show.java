package ontogap.protege.views;

import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Verdict;
import ontogap.protege.review.Review;

/** The choices of the table's filter. */
enum Show {
  ALL("All suggestions"),
  UNDECIDED("Undecided"),
  CLASSES("Classes"),
  SYNONYMS("Synonyms"),
  REJECTED("Rejected");

  private final String text;

  Show(String text) {
    this.text = text;
  }

  boolean includes(Proposal proposal, Review review) {
    if (review.isFromLog(proposal) || this == REJECTED) {
      // What was rejected in an earlier analysis stays in this list once restored, until the next
      // one.
      return this == REJECTED
          && (review.isFromLog(proposal) || review.verdict(proposal) == Verdict.REJECT);
    }
    switch (this) {
      case UNDECIDED:
        return review.isOpen(proposal);
      case CLASSES:
        return proposal.suggestion.kind == Kind.CLASS;
      case SYNONYMS:
        return proposal.suggestion.kind == Kind.SYNONYM;
      default:
        return true;
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
