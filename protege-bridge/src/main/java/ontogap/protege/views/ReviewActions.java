package ontogap.protege.views;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.swing.Action;
import javax.swing.Box;
import javax.swing.JButton;
import ontogap.protege.edits.Draft;
import ontogap.protege.edits.Proposal;
import ontogap.protege.records.Neighbour;
import ontogap.protege.records.Parent;
import ontogap.protege.review.Review;
import ontogap.protege.session.Session;
import org.semanticweb.owlapi.model.OWLEntity;

/**
 * The decisions, each a button and a single key in the table. They apply to all the selected rows.
 */
final class ReviewActions {
  final Box bar;

  private final Commands commands;
  private final ProposalTable rows;
  private final JButton accept;
  private final JButton reject;
  private final JButton synonym;
  private final JButton parent;
  private final JButton edit;
  private final JButton restore;

  ReviewActions(Commands commands, ProposalTable rows) {
    this.commands = commands;
    this.rows = rows;
    var menus = new ClassMenus(commands);
    accept = button("accept", "Accept", 'A', "Add it to the ontology", () -> accept(open()));
    reject = button("reject", "Reject", 'R', "Do not suggest it again", this::reject);
    synonym =
        button(
            "synonym",
            "Synonym of…",
            'S',
            "Add it as another name of a class",
            () -> rows.popUp(menus.synonyms(open().get(0), this::addAsSynonyms)));
    parent =
        button(
            "parent",
            "Parent…",
            'P',
            "Choose the class that it goes under",
            () -> rows.popUp(menus.parents(open().get(0), this::placeUnder)));
    edit = button("edit", "Edit label", 'E', "Change what will be written", rows::editLabel);
    restore =
        button(
            "restore",
            "Undo reject",
            'U',
            "Take back the selected rejection, or the last",
            this::restore);
    bar = Style.row(accept, reject, synonym, parent, edit, restore);
  }

  void update() {
    int open = open().size();
    for (JButton button : List.of(accept, reject, synonym, parent)) {
      button.getAction().setEnabled(open > 0);
    }
    count(accept, open);
    count(reject, open);
    edit.getAction().setEnabled(open == 1 && rows.selected().size() == 1);
    restore.getAction().setEnabled(!commands.session().isAnalysing() && !restorable().isEmpty());
  }

  private static void count(JButton button, int rows) {
    button.setText(button.getAction().getValue(Action.NAME) + (rows > 1 ? " " + rows : ""));
    button.setDisplayedMnemonicIndex(0);
  }

  private void placeUnder(Parent chosen) {
    List<Proposal> step = open();
    commands.session().decide(draft -> step.forEach(proposal -> proposal.placeUnder(chosen)));
  }

  private void addAsSynonyms(Neighbour owner) {
    List<Proposal> step = open();
    step.forEach(proposal -> proposal.makeSynonymOf(owner));
    accept(step);
  }

  private void accept(List<Proposal> step) {
    decideAndMoveOn(
        draft -> {
          List<OWLEntity> terms = review().accept(step, draft);
          commands.select(terms.get(terms.size() - 1));
        });
  }

  private void reject() {
    List<Proposal> step = open();
    decideAndMoveOn(draft -> review().reject(step, draft));
  }

  private void restore() {
    List<Proposal> step = restorable();
    commands.session().decide(draft -> review().restore(step));
    rows.select(step.get(0));
  }

  private void decideAndMoveOn(Consumer<Draft> step) {
    Session session = commands.session();
    Proposal next = rows.nextOpen();
    session.decide(step);
    if (session.problem().isEmpty()) {
      rows.select(next);
    }
  }

  private List<Proposal> open() {
    return commands.session().isAnalysing() ? List.of() : selected(review()::isOpen);
  }

  private List<Proposal> restorable() {
    List<Proposal> selected = selected(review()::canRestore);
    return selected.isEmpty() ? review().lastRejected() : selected;
  }

  private List<Proposal> selected(Predicate<Proposal> wanted) {
    return rows.selected().stream().filter(wanted).collect(Collectors.toList());
  }

  private Review review() {
    return commands.session().review;
  }

  private JButton button(String name, String text, char key, String help, Runnable body) {
    Action action =
        Style.action(
            text,
            help + " (" + key + ")",
            () -> {
              if (rows.table.isEditing()) {
                rows.table.getCellEditor().stopCellEditing();
              }
              rows.table.requestFocusInWindow();
              body.run();
            });
    JButton button = Style.button(name, action);
    button.setRequestFocusEnabled(false);
    button.setDisplayedMnemonicIndex(0);
    rows.onKey(key, action);
    return button;
  }
}
