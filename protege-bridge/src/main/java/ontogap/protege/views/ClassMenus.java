package ontogap.protege.views;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import ontogap.protege.edits.Parents;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import org.semanticweb.owlapi.model.OWLEntity;

/**
 * Menus for choosing a class: the suggested ones, then the one selected in Protégé, then any other.
 */
final class ClassMenus {
  private final Commands commands;

  ClassMenus(Commands commands) {
    this.commands = commands;
  }

  JPopupMenu parents(Proposal proposal, Consumer<Parent> choose) {
    var menu = new JPopupMenu();
    Parents parents = commands.session().review.parents();
    for (Parent parent : parents.suggested(proposal)) {
      if (parents.isAvailable(parent)) {
        addNumbered(menu, Column.describe(parent, parents), () -> choose.accept(parent));
      }
    }
    return withOthers(menu, (iri, label) -> choose.accept(Parent.of(iri, label)));
  }

  JPopupMenu synonyms(Proposal proposal, Consumer<Neighbour> choose) {
    var menu = new JPopupMenu();
    List<Neighbour> owners = new ArrayList<>(proposal.suggestion.nearest);
    if (proposal.synonymOf() != null) {
      owners.removeIf(owner -> owner.iri.equals(proposal.synonymOf().iri));
      owners.add(0, proposal.synonymOf());
    }
    owners.forEach(owner -> addNumbered(menu, owner.label, () -> choose.accept(owner)));
    return withOthers(menu, (iri, label) -> choose.accept(Neighbour.of(iri, label)));
  }

  private JPopupMenu withOthers(JPopupMenu menu, BiConsumer<String, String> choose) {
    Consumer<OWLEntity> chooseTerm = term -> choose.accept(term.getIRI().toString(), labelOf(term));
    if (menu.getComponentCount() > 0) {
      menu.addSeparator();
    }
    commands
        .selectedTerm()
        .ifPresent(
            term ->
                add(menu, "Selected class: " + labelOf(term), 'C', () -> chooseTerm.accept(term)));
    add(menu, "Other class…", 'O', () -> commands.pickClass().ifPresent(chooseTerm));
    return menu;
  }

  private String labelOf(OWLEntity term) {
    return commands.session().terms.labelOf(term.getIRI());
  }

  private static void addNumbered(JPopupMenu menu, String text, Runnable body) {
    int number = menu.getComponentCount() + 1;
    add(menu, number + "  " + text, Character.forDigit(number, 10), body);
  }

  private static void add(JPopupMenu menu, String text, char key, Runnable body) {
    JMenuItem item = Style.plain(new JMenuItem());
    item.setAction(Style.action(text, null, body));
    item.setMnemonic(key);
    menu.add(item);
  }
}
