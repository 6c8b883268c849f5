package ontogap.protege.views;

import java.awt.event.ActionEvent;
import org.protege.editor.owl.ui.action.SelectedOWLClassAction;

public final class SuggestSubclassesAction extends SelectedOWLClassAction {
  private static final long serialVersionUID = 1;

  @Override
  public void actionPerformed(ActionEvent event) {
    var parent = getOWLClass();
    var commands = new Commands(getOWLEditorKit());
    commands.openTab();
    commands.analyse(parent == null || parent.isOWLThing() ? null : parent.getIRI());
  }

  @Override
  protected void initialiseAction() {}
}
