package ontogap.protege.views;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import ontogap.protege.edits.Parents;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Example;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.records.Reuse;
import ontogap.protege.records.Suggestion;
import ontogap.protege.review.Review;

/**
 * A proposal's sentences, parents and nearest classes as HTML. Whatever comes from a file is
 * escaped.
 */
final class Evidence {
  /** Starts a link that selects a class, whose IRI follows. */
  static final String SELECT = "select:";

  /** Starts a link that chooses a parent, whose index among the suggested ones follows. */
  static final String CHOOSE = "choose:";

  /** Starts a link that chooses a way to reuse, whose name follows. */
  static final String REUSE = "reuse:";

  private final StringBuilder html = new StringBuilder();
  private final Proposal proposal;
  private final Suggestion suggestion;
  private final Review review;

  private Evidence(Proposal proposal, Review review) {
    this.proposal = proposal;
    this.review = review;
    suggestion = proposal.suggestion;
  }

  static String of(Proposal proposal, Review review) {
    var evidence = new Evidence(proposal, review);
    evidence.summary();
    proposal.reuse().ifPresent(evidence::reuse);
    evidence.sentences();
    evidence.nearest();
    evidence.place();
    return evidence.html.toString();
  }

  private void summary() {
    html.append("<h1>").append(escape(proposal.label())).append("</h1>");
    if (proposal.isCandidate()) {
      remark(
          "In the ontology as an unreviewed candidate. Accept confirms it, and Reject removes it.");
    } else if (review.isFromLog(proposal)) {
      remark("Rejected before this analysis. Undo that, and analyse again to see its evidence.");
    } else {
      List<String> spellings = new ArrayList<>(suggestion.variants);
      spellings.add(0, suggestion.phrase);
      spellings.removeIf(proposal.label()::equalsIgnoreCase);
      remark(
          Style.counted(suggestion.count, "mention")
              + " in "
              + Style.counted(suggestion.documents, "document")
              + (spellings.isEmpty() ? "" : ", also as “" + String.join("”, “", spellings) + "”"));
    }
    if (proposal.kind() == Kind.CLASS && !suggestion.abbreviations.isEmpty()) {
      remark("Added with the synonym " + String.join(", ", suggestion.abbreviations));
    }
    if (!suggestion.definition.isEmpty()) {
      html.append("<p>").append(escape(suggestion.definition)).append("</p>");
    }
  }

  private void reuse(Reuse offer) {
    heading("Exists elsewhere");
    html.append("<p>").append(escape(offer.label + " (" + offer.iri + ")")).append("</p>");
    if (!offer.definition.isEmpty()) {
      remark(offer.definition);
    }
    html.append("<p>");
    for (Reuse.Way way : Reuse.Way.values()) {
      if (way == offer.how) {
        html.append("<b>✓ " + way.wording + "</b> &nbsp; ");
      } else if (review.isOpen(proposal)) {
        html.append("<a href='" + REUSE + way + "'>" + way.wording + "</a> &nbsp; ");
      }
    }
    html.append("</p>");
  }

  private void place() {
    if (proposal.kind() == Kind.SYNONYM) {
      heading("Synonym of");
      html.append("<p>")
          .append(link(proposal.synonymOf().iri, proposal.synonymOf().label))
          .append("</p>");
      return;
    }
    Parents parents = review.parents();
    List<Parent> listed = new ArrayList<>(parents.suggested(proposal));
    Parent chosen = parents.of(proposal, List.of()).orElse(null);
    if (chosen != null && !listed.contains(chosen)) {
      listed.add(chosen);
    }
    if (!listed.isEmpty()) {
      heading("Parents");
      html.append("<table width='100%' cellspacing='0'>");
      for (Parent parent : listed) {
        if (parents.isAvailable(parent)) {
          parentRow(parent, parent.equals(chosen), listed.indexOf(parent), parents);
        }
      }
      html.append("</table>");
    }
  }

  private void parentRow(Parent parent, boolean chosen, int index, Parents parents) {
    String name =
        parents
            .existing(parent)
            .map(term -> link(term.getIRI().toString(), parents.labelOf(parent)))
            .orElse(escape(Column.describe(parent, parents)));
    String choice = review.isOpen(proposal) ? "<a href='" + CHOOSE + index + "'>Use</a>" : "";
    html.append(chosen ? "<tr class='chosen'><td><b>" + name + "</b>" : "<tr><td>" + name)
        .append(
            parent.reason.isEmpty()
                ? ""
                : "<br><span class='muted'>" + escape(parent.reason) + "</span>")
        .append("</td><td class='muted' align='right' valign='top' width='30'>")
        .append(parent.confidence == null ? "" : Style.decimal(parent.confidence))
        .append("</td><td align='right' valign='top' width='30'>")
        .append(chosen ? "✓" : choice)
        .append("</td></tr>");
  }

  private void sentences() {
    List<Example> examples = new ArrayList<>(suggestion.examples);
    Example defining = suggestion.definingSentence;
    if (defining != null) {
      examples.removeIf(each -> each.sentence.equals(defining.sentence));
      examples.add(0, defining);
    }
    if (!examples.isEmpty()) {
      heading("In the corpus");
    }
    for (Example example : examples) {
      html.append(
              "<p>"
                  + escape(example.before())
                  + "<span class='mark'>"
                  + escape(example.phrase())
                  + "</span>")
          .append(
              escape(example.after()) + " &nbsp;<span class='muted'>" + escape(example.document))
          .append("</span></p>");
    }
  }

  private void nearest() {
    if (!suggestion.nearest.isEmpty()) {
      heading("Nearest classes");
      html.append(
          suggestion.nearest.stream()
              .map(Evidence::neighbour)
              .collect(Collectors.joining(" &nbsp; ", "<p>", "</p>")));
    }
  }

  private static String neighbour(Neighbour near) {
    return link(near.iri, near.label)
        + "&nbsp;<span class='muted'>"
        + Style.decimal(near.similarity)
        + "</span>";
  }

  private void heading(String text) {
    html.append("<h2>").append(text).append("</h2>");
  }

  private void remark(String text) {
    html.append("<div class='muted'>").append(escape(text)).append("</div>");
  }

  private static String link(String iri, String label) {
    return "<a href=\"" + SELECT + escape(iri) + "\">" + escape(label) + "</a>";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
