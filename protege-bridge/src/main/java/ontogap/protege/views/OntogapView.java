package ontogap.protege.views;

import java.awt.BorderLayout;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JPanel;
import ontogap.protege.session.Session;
import ontogap.protege.session.Workbench;
import org.protege.editor.owl.model.selection.OWLSelectionModelListener;
import org.protege.editor.owl.ui.view.AbstractOWLViewComponent;

/** The tab's main view: commands and coverage above, the review below. */
public final class OntogapView extends AbstractOWLViewComponent {
  private static final long serialVersionUID = 1;

  private final transient Runnable sessionListener = this::refresh;
  private final transient OWLSelectionModelListener selectionListener = this::refresh;
  private transient Workbench workbench;
  private transient CommandBar bar;
  private transient Notice notice;
  private transient CoveragePanel coverage;
  private transient ReviewPanel review;

  @Override
  protected void initialiseOWLView() {
    workbench = Workbench.of(getOWLEditorKit());
    var commands = new Commands(getOWLEditorKit());
    bar = new CommandBar(commands);
    notice = new Notice(commands);
    coverage = new CoveragePanel();
    review = new ReviewPanel(commands);

    Box top = Box.createVerticalBox();
    top.add(bar.panel);
    top.add(notice.panel);
    top.add(coverage.panel);
    var content = new JPanel(new BorderLayout(0, Style.GAP));
    content.setBorder(BorderFactory.createEmptyBorder(Style.GAP, Style.GAP, Style.GAP, Style.GAP));
    content.add(top, BorderLayout.NORTH);
    content.add(review.panel);
    setLayout(new BorderLayout());
    add(content);

    workbench.addListener(sessionListener);
    getOWLWorkspace().getOWLSelectionModel().addListener(selectionListener);
    refresh();
  }

  @Override
  protected void disposeOWLView() {
    workbench.removeListener(sessionListener);
    getOWLWorkspace().getOWLSelectionModel().removeListener(selectionListener);
  }

  private void refresh() {
    Session session = workbench.session();
    bar.show(session);
    notice.show(session);
    coverage.show(session);
    review.show(session);
  }
}
