package ontogap.protege.views;

import java.util.List;
import javax.swing.table.AbstractTableModel;
import ontogap.protege.edits.Proposal;
import ontogap.protege.session.Session;

/** The review's proposals as rows. The label of an undecided one can be edited in place. */
@SuppressWarnings("serial")
final class ProposalModel extends AbstractTableModel {
  private Session session;
  private List<Proposal> rows = List.of();

  /**
   * @return whether the rows are new ones
   */
  boolean show(Session shown) {
    boolean replaced = rows != shown.review.proposals();
    session = shown;
    if (replaced) {
      rows = shown.review.proposals();
      fireTableDataChanged();
    }
    return replaced;
  }

  Proposal at(int row) {
    return rows.get(row);
  }

  Session session() {
    return session;
  }

  @Override
  public int getRowCount() {
    return rows.size();
  }

  @Override
  public int getColumnCount() {
    return Column.values().length;
  }

  @Override
  public String getColumnName(int column) {
    return Column.values()[column].heading;
  }

  @Override
  public Class<?> getColumnClass(int column) {
    return Column.values()[column].type;
  }

  @Override
  public Object getValueAt(int row, int column) {
    return Column.values()[column].valueOf(at(row), session.review);
  }

  @Override
  public boolean isCellEditable(int row, int column) {
    return column == Column.LABEL.ordinal()
        && session.review.isOpen(at(row))
        && !session.isAnalysing();
  }

  @Override
  public void setValueAt(Object label, int row, int column) {
    session.decide(draft -> at(row).relabel((String) label));
  }
}
