package ontogap.protege.views;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Font;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingConstants;
import ontogap.protege.session.Progress;
import ontogap.protege.session.Session;

/** The corpus, the buttons that start work, and the progress of that work. */
final class CommandBar {
  private static final int STEPS = 1000;
  private static final int LONGEST_NAME = 24;

  final JPanel panel = new JPanel(new BorderLayout(Style.GAP, 0));

  private final Commands commands;
  private final JButton corpus;
  private final JButton reuse;
  private final JButton analyse;
  private final JButton subclasses;
  private final JButton cancel;
  private final JLabel stage = Style.mutedLabel("stage");
  private final JProgressBar bar = new JProgressBar(0, STEPS);

  CommandBar(Commands commands) {
    this.commands = commands;
    corpus =
        Style.button(
            "corpus",
            Style.action("", "Choose the texts of this ontology's domain", commands::chooseCorpus));
    reuse =
        Style.button(
            "reuse",
            Style.action(
                "",
                "Offer other ontologies' classes before minting new ones",
                commands::switchReuse));
    analyse =
        Style.button(
            "analyse",
            Style.action(
                "Analyse", "Find what the ontology is missing", () -> commands.analyse(null)));
    subclasses =
        Style.button(
            "subclasses",
            Style.action(
                "", "Find what is missing under the selected class", commands::suggestSubclasses));
    cancel =
        Style.button("cancel", Style.action("Cancel", null, () -> commands.session().cancel()));
    analyse.setFont(analyse.getFont().deriveFont(Font.BOLD));
    stage.setHorizontalAlignment(SwingConstants.RIGHT);
    bar.setPreferredSize(new Dimension(120, 10));
    bar.setMaximumSize(bar.getPreferredSize());
    bar.setForeground(Style.ACCENT);
    panel.add(Style.row(corpus, reuse, analyse, subclasses), BorderLayout.WEST);
    panel.add(stage);
    panel.add(Style.row(bar, cancel), BorderLayout.EAST);
  }

  void show(Session session) {
    corpus.setText(
        session
            .corpus()
            .map(chosen -> "Corpus: " + Style.shortened(chosen.name(), LONGEST_NAME) + "…")
            .orElse("Choose corpus…"));
    Optional<String> selected =
        commands.selectedTerm().map(term -> session.terms.labelOf(term.getIRI()));
    subclasses.setText(
        "Suggest subclasses"
            + selected
                .map(label -> " of “" + Style.shortened(label, LONGEST_NAME) + "”")
                .orElse("…"));
    corpus.setEnabled(!session.isAnalysing());
    reuse.setText(session.lenders().isEmpty() ? "Reuse from…" : "Stop reusing");
    reuse.setEnabled(!session.isAnalysing());

    Optional<Progress> progress = session.progress();
    stage.setText(
        progress.map(now -> session.isAnalysing() ? now.stage : "Updating coverage").orElse(""));
    bar.setVisible(progress.isPresent());
    cancel.setVisible(progress.isPresent());
    bar.setIndeterminate(progress.filter(now -> now.total == 0).isPresent());
    bar.setValue(
        progress
            .filter(now -> now.total > 0)
            .map(now -> (int) (STEPS * now.done / now.total))
            .orElse(0));
  }
}
