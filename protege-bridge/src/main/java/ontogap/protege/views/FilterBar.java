package ontogap.protege.views;

import java.awt.BorderLayout;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import ontogap.protege.edits.Proposal;
import ontogap.protege.review.Review;
import ontogap.protege.session.Session;

/** Narrows the table, and says how much of it is left to decide. */
final class FilterBar {
  final JPanel panel = new JPanel(new BorderLayout(Style.GAP, 0));

  private final JTextField words = new JTextField(16);
  private final JComboBox<Show> show = new JComboBox<>(Show.values());
  private final JLabel summary = Style.mutedLabel("summary");

  FilterBar(ProposalTable rows) {
    Runnable apply = () -> rows.filter(words.getText(), show.getItemAt(show.getSelectedIndex()));
    words.setName("filter");
    words.addActionListener(event -> rows.table.requestFocusInWindow());
    words
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                apply.run();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                apply.run();
              }

              @Override
              public void changedUpdate(DocumentEvent event) {}
            });
    show.setName("show");
    show.getAccessibleContext().setAccessibleName("Show");
    show.addActionListener(event -> apply.run());
    var label = new JLabel("Filter");
    label.setLabelFor(words);
    panel.add(Style.row(label, words, show), BorderLayout.WEST);
    panel.add(summary);
  }

  /** New rows must not be hidden by a filter that was meant for the old ones. */
  void clear() {
    words.setText("");
    if (show.getSelectedItem() == Show.REJECTED) {
      show.setSelectedItem(Show.ALL);
    }
  }

  void show(Session session) {
    Review review = session.review;
    List<Proposal> found =
        review.proposals().stream()
            .filter(proposal -> !review.isFromLog(proposal))
            .collect(Collectors.toList());
    long open = found.stream().filter(review::isOpen).count();
    summary.setText(
        Style.counted(found.size(), "suggestion")
            + session.under().map(iri -> " under “" + session.terms.labelOf(iri) + "”").orElse("")
            + (open < found.size() ? ", " + Style.whole(open) + " undecided" : ""));
  }
}
