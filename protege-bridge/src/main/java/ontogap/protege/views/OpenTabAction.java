package ontogap.protege.views;

import java.awt.event.ActionEvent;
import org.protege.editor.owl.ui.action.ProtegeOWLAction;

public final class OpenTabAction extends ProtegeOWLAction {
  private static final long serialVersionUID = 1;

  @Override
  public void actionPerformed(ActionEvent event) {
    new Commands(getOWLEditorKit()).openTab();
  }

  @Override
  public void initialise() {}

  @Override
  public void dispose() {}
}
