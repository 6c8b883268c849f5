package ontogap.protege.views;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.event.ActionEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.JPopupMenu;
import javax.swing.JTable;
import javax.swing.RowFilter;
import javax.swing.table.TableColumn;
import javax.swing.table.TableRowSorter;
import javax.swing.text.JTextComponent;
import ontogap.protege.edits.Proposal;
import ontogap.protege.session.Session;

/**
 * The sortable, filterable table. Rows keep their places as they are decided, so the keys stay safe
 * to press.
 */
final class ProposalTable {
  private final ProposalModel model = new ProposalModel();
  private final TableRowSorter<ProposalModel> sorter = new TableRowSorter<>(model);

  final JTable table = new JTable(model);

  private String words = "";
  private Show show = Show.ALL;

  ProposalTable() {
    table.setName("suggestions");
    table.getAccessibleContext().setAccessibleName("Suggestions");
    table.setRowSorter(sorter);
    table.setRowHeight(table.getFontMetrics(table.getFont()).getHeight() + 9);
    table.setShowVerticalLines(false);
    table.setIntercellSpacing(new Dimension(0, 1));
    table.setGridColor(Style.tint(Style.text(), 0.06));
    table.setFillsViewportHeight(true);
    table.getTableHeader().setReorderingAllowed(false);
    table.putClientProperty("JTable.autoStartsEdit", false); // Letters are commands here.
    table.putClientProperty("terminateEditOnFocusLost", true);
    for (Column column : Column.values()) {
      TableColumn shown = table.getColumnModel().getColumn(column.ordinal());
      shown.setCellRenderer(new ProposalRenderer(model));
      shown.setPreferredWidth(column.width * table.getFont().getSize());
      if (column != Column.LABEL && column != Column.PLACE) {
        shown.setMaxWidth(shown.getPreferredWidth());
      }
    }
    sorter.setRowFilter(
        new RowFilter<ProposalModel, Integer>() {
          @Override
          public boolean include(Entry<? extends ProposalModel, ? extends Integer> row) {
            String text =
                row.getStringValue(Column.LABEL.ordinal())
                    + "\n"
                    + row.getStringValue(Column.PLACE.ordinal());
            return show.includes(model.at(row.getIdentifier()), model.session().review)
                && text.toLowerCase(Locale.ROOT).contains(words);
          }
        });
  }

  /**
   * @return whether the rows are new ones
   */
  boolean show(Session session) {
    if (table.isEditing() && (session != model.session() || session.isAnalysing())) {
      table.getCellEditor().cancelCellEditing();
    }
    boolean replaced = model.show(session);
    if (!replaced && show != Show.ALL && !table.isEditing()) {
      sorter.sort(); // The filter depends on the verdicts.
    }
    selectSomething();
    table.repaint();
    return replaced;
  }

  void filter(String text, Show chosen) {
    words = text.strip().toLowerCase(Locale.ROOT);
    show = chosen;
    sorter.sort();
    selectSomething();
  }

  List<Proposal> selected() {
    return Arrays.stream(table.getSelectedRows()).mapToObj(this::at).collect(Collectors.toList());
  }

  /** The first undecided row below the selection, or null. */
  Proposal nextOpen() {
    for (int row = table.getSelectionModel().getMaxSelectionIndex() + 1;
        row < table.getRowCount();
        row++) {
      if (model.session().review.isOpen(at(row))) {
        return at(row);
      }
    }
    return null;
  }

  /** Does nothing if the proposal is null or filtered out. */
  void select(Proposal proposal) {
    for (int row = 0; row < table.getRowCount(); row++) {
      if (at(row) == proposal) {
        table.changeSelection(row, Column.LABEL.ordinal(), false, false);
      }
    }
  }

  /** When it is typed, not pressed, or the letter would go on into the editor that it opens. */
  void onKey(char letter, Action action) {
    table.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyTyped(KeyEvent event) {
            boolean isShortcut = event.isAltDown() || event.isControlDown() || event.isMetaDown();
            if (Character.toUpperCase(event.getKeyChar()) == letter
                && !isShortcut
                && !table.isEditing()
                && action.isEnabled()) {
              event.consume();
              action.actionPerformed(new ActionEvent(table, ActionEvent.ACTION_PERFORMED, null));
            }
          }
        });
  }

  /** Never from a tree or a text field, where the next letter typed would become a decision. */
  void takeFocus() {
    Component owner = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
    if (owner == null || owner instanceof AbstractButton) {
      table.requestFocusInWindow();
    }
  }

  void editLabel() {
    if (table.editCellAt(table.getSelectedRow(), Column.LABEL.ordinal())) {
      var editor = (JTextComponent) table.getEditorComponent();
      editor.setName("label");
      editor.requestFocusInWindow();
    }
  }

  void popUp(JPopupMenu menu) {
    Rectangle cell = table.getCellRect(table.getSelectedRow(), Column.PLACE.ordinal(), true);
    table.scrollRectToVisible(cell);
    menu.show(table, cell.x, cell.y + cell.height);
  }

  private void selectSomething() {
    if (table.getSelectedRow() < 0 && table.getRowCount() > 0) {
      select(at(0));
    }
  }

  private Proposal at(int row) {
    return model.at(table.convertRowIndexToModel(row));
  }
}
