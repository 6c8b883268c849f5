package ontogap.protege.views;

import java.awt.Color;
import java.awt.Font;
import java.awt.GridLayout;
import java.util.Locale;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JLabel;
import javax.swing.JPanel;
import ontogap.protege.records.Coverage;
import ontogap.protege.session.Session;

/** The coverage figures, and how far the edits since the analysis have moved them. */
final class CoveragePanel {
  final JPanel panel = new JPanel(new GridLayout(1, 0, Style.GAP, 0));

  private final Tile covered =
      new Tile("covered", "The share of noun-phrase mentions that name a class");
  private final Tile score =
      new Tile("score", "The mean of each phrase's best score against a class, 0 to 1");
  private final Tile fit =
      new Tile("fit", "The score, less this ontology's score on unrelated phrases");
  private final Tile classes = new Tile("classes", "Live named classes, imports included");

  CoveragePanel() {
    panel.setBorder(BorderFactory.createEmptyBorder(Style.GAP, 0, 0, 0));
  }

  void show(Session session) {
    panel.setVisible(session.coverage().isPresent());
    session.coverage().ifPresent(now -> show(now, session.analysedCoverage().orElseThrow()));
  }

  private void show(Coverage now, Coverage before) {
    covered.show(
        String.format(Locale.ROOT, "%.1f%%", 100 * now.covered),
        "of " + Style.counted(now.mentions, "mention"));
    covered.showChange(Math.round(1000 * (now.covered - before.covered)) / 10.0, "%+.1f");
    score.show(
        String.format(Locale.ROOT, "%.3f", now.score),
        "over " + Style.counted(now.phrases, "phrase"));
    score.showChange(Math.round(1000 * (now.score - before.score)) / 1000.0, "%+.3f");
    fit.show(
        now.fit == null ? "…" : String.format(Locale.ROOT, "%.3f", now.fit),
        "above unrelated text");
    classes.show(Style.whole(now.classes), "imports included");
    classes.showChange(now.classes - before.classes, "%+.0f");
  }

  private final class Tile {
    private final String title;
    private final JLabel value = new JLabel();
    private final JLabel change = new JLabel();
    private final JLabel caption = Style.mutedLabel(null);

    Tile(String name, String meaning) {
      title = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
      value.setName(name);
      value.setFont(value.getFont().deriveFont(Font.BOLD, value.getFont().getSize2D() * 1.7f));
      change.setFont(change.getFont().deriveFont(Font.BOLD));
      Box figure = Style.row(value, change);
      figure.setAlignmentX(0);
      Box tile = Box.createVerticalBox();
      tile.add(figure);
      tile.add(caption);
      tile.setOpaque(true);
      tile.setBackground(Style.surface());
      tile.setToolTipText(meaning);
      tile.setBorder(
          BorderFactory.createCompoundBorder(
              BorderFactory.createLineBorder(Style.line()),
              BorderFactory.createEmptyBorder(6, 12, 8, 6)));
      panel.add(tile);
    }

    void show(String figure, String remark) {
      value.setText(figure);
      caption.setText(title + ", " + remark);
    }

    void showChange(double amount, String format) {
      Color colour = amount > 0 ? Style.ACCENT : Style.BAD;
      change.setForeground(colour);
      change.setText(amount == 0 ? "" : String.format(Locale.ROOT, format, amount));
    }
  }
}
