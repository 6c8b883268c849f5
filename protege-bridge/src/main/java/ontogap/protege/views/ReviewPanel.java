package ontogap.protege.views;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Dimension;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.SwingConstants;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Reuse;
import ontogap.protege.review.Review;
import ontogap.protege.session.Session;
import org.semanticweb.owlapi.model.IRI;

/**
 * The table with its filter, the selected row's evidence, and the decisions. Before an analysis, a
 * welcome.
 */
final class ReviewPanel {
  private static final String WELCOME =
      "<html><div style='text-align: center'>"
          + "<h2>Find the classes that this ontology is missing</h2>"
          + "Choose a corpus, which is a folder of texts from its domain, and press Analyse.<br>"
          + "The texts stay on this computer.</div>";

  private final CardLayout cards = new CardLayout();

  final JPanel panel = new JPanel(cards);

  private final Commands commands;
  private final ProposalTable rows = new ProposalTable();
  private final EvidencePane evidence = new EvidencePane("evidence", this::follow);
  private final FilterBar filter = new FilterBar(rows);
  private final ReviewActions actions;

  ReviewPanel(Commands commands) {
    this.commands = commands;
    actions = new ReviewActions(commands, rows);
    rows.table.getSelectionModel().addListSelectionListener(event -> showSelection());

    var split =
        new JSplitPane(
            JSplitPane.HORIZONTAL_SPLIT,
            true,
            scrolled(rows.table, 600),
            scrolled(evidence.pane, 400));
    split.setResizeWeight(0.6);
    split.setBorder(null);
    var review = new JPanel(new BorderLayout(0, Style.GAP));
    review.add(filter.panel, BorderLayout.NORTH);
    review.add(split);
    review.add(actions.bar, BorderLayout.SOUTH);
    var welcome = new JLabel(WELCOME, SwingConstants.CENTER);
    welcome.setForeground(Style.muted());
    panel.add(welcome, "welcome");
    panel.add(review, "review");
  }

  void show(Session session) {
    cards.show(panel, session.coverage().isPresent() ? "review" : "welcome");
    if (rows.show(session)) {
      filter.clear();
      rows.takeFocus();
    }
    filter.show(session);
    showSelection();
  }

  private void showSelection() {
    List<Proposal> selected = rows.selected();
    Review review = commands.session().review;
    evidence.show(
        selected.isEmpty()
            ? "<p class='muted'>Nothing to show.</p>"
            : Evidence.of(selected.get(0), review));
    actions.update();
  }

  private void follow(String link) {
    Session session = commands.session();
    if (link.startsWith(Evidence.SELECT)) {
      session
          .terms
          .find(IRI.create(link.substring(Evidence.SELECT.length())))
          .ifPresent(commands::select);
    } else if (link.startsWith(Evidence.REUSE)) {
      var way = Reuse.Way.valueOf(link.substring(Evidence.REUSE.length()));
      session.decide(draft -> rows.selected().get(0).reuseBy(way));
    } else {
      Proposal shown = rows.selected().get(0);
      int index = Integer.parseInt(link.substring(Evidence.CHOOSE.length()));
      session.decide(
          draft -> shown.placeUnder(session.review.parents().suggested(shown).get(index)));
    }
  }

  private static JScrollPane scrolled(JComponent content, int width) {
    var pane = new JScrollPane(content);
    pane.setBorder(BorderFactory.createLineBorder(Style.line()));
    pane.setPreferredSize(new Dimension(width, 200));
    pane.setMinimumSize(new Dimension(width / 4, 50));
    return pane;
  }
}
