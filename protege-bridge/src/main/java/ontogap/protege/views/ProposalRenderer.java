package ontogap.protege.views;

import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Graphics;
import javax.swing.BorderFactory;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import ontogap.protege.records.Verdict;

/** Draws a cell: decided rows recede, and a confidence has a bar beside it. */
@SuppressWarnings("serial")
final class ProposalRenderer extends DefaultTableCellRenderer {
  private static final int BAR_HEIGHT = 6;

  private final ProposalModel model;
  private Double bar;
  private Color barColour;

  ProposalRenderer(ProposalModel model) {
    this.model = model;
    Style.plain(this);
  }

  @Override
  public Component getTableCellRendererComponent(
      JTable table, Object value, boolean selected, boolean focused, int row, int viewColumn) {
    Column column = Column.values()[table.convertColumnIndexToModel(viewColumn)];
    Verdict verdict = model.session().review.verdict(model.at(table.convertRowIndexToModel(row)));
    bar = value instanceof Double ? (Double) value : null;
    barColour =
        verdict == Verdict.UNDECIDED
            ? Style.tint(Style.ACCENT, 0.75)
            : Style.tint(Style.text(), 0.25);
    super.getTableCellRendererComponent(
        table, bar == null ? value : Style.decimal(bar), selected, false, row, viewColumn);
    setBorder(BorderFactory.createEmptyBorder(0, Style.GAP, 0, Style.GAP));
    setHorizontalAlignment(column.type == String.class ? LEADING : TRAILING);
    setFont(table.getFont().deriveFont(column == Column.LABEL ? Font.BOLD : Font.PLAIN));
    setBackground(selected ? Style.tint(Style.ACCENT, 0.16) : Style.surface());
    setForeground(colourOf(column, verdict));
    return this;
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    super.paintComponent(graphics);
    if (bar != null) {
      int width = getWidth() - 3 * Style.GAP - getFontMetrics(getFont()).stringWidth(getText());
      int top = (getHeight() - BAR_HEIGHT) / 2;
      graphics.setColor(Style.line());
      graphics.fillRect(Style.GAP, top, width, BAR_HEIGHT);
      graphics.setColor(barColour);
      graphics.fillRect(Style.GAP, top, (int) Math.round(width * Math.min(bar, 1)), BAR_HEIGHT);
    }
  }

  private static Color colourOf(Column column, Verdict verdict) {
    if (verdict == Verdict.UNDECIDED) {
      return Style.text();
    }
    if (verdict == Verdict.ACCEPT) {
      return column == Column.STATUS || column == Column.LABEL ? Style.ACCENT : Style.muted();
    }
    return column == Column.STATUS ? Style.BAD : Style.muted();
  }
}
