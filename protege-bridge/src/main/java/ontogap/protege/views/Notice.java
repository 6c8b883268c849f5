package ontogap.protege.views;

import java.awt.BorderLayout;
import java.awt.Color;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import ontogap.protege.server.NotInstalled;
import ontogap.protege.session.Session;

/**
 * The last problem or, if there is none, the warnings. It never takes the keyboard as a dialog
 * would.
 */
final class Notice {
  private static final int MOST_WARNINGS = 4;

  final JPanel panel = new JPanel(new BorderLayout());

  private final JPanel card = new JPanel(new BorderLayout(Style.GAP, 0));
  private final JTextArea text = new JTextArea();
  private final JButton locate;
  // A problem is dismissed once, so that it shows when it happens again; warnings, for good.
  private Object shown;
  private Object dismissed;

  Notice(Commands commands) {
    locate = Style.button("locate", Style.action("Locate ontogap…", null, commands::locateProgram));
    JButton dismiss =
        Style.button(
            "dismiss",
            Style.action(
                "Dismiss",
                null,
                () -> {
                  dismissed = shown;
                  show(commands.session());
                }));
    text.setName("notice");
    text.setEditable(false);
    text.setOpaque(false);
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    text.setFont(UIManager.getFont("Label.font"));
    text.setBorder(BorderFactory.createEmptyBorder(Style.GAP / 2, 0, 0, 0));
    card.add(text);
    card.add(Style.row(locate, dismiss), BorderLayout.EAST);
    panel.setBorder(BorderFactory.createEmptyBorder(Style.GAP, 0, 0, 0));
    panel.add(card);
  }

  void show(Session session) {
    Throwable problem = session.problem().orElse(null);
    String message = problem != null ? problem.getMessage().strip() : summary(session.warnings());
    if (!message.equals(text.getText())) {
      text.setText(message);
    }
    Color colour = problem != null ? Style.BAD : Style.NOTICE;
    card.setBackground(Style.tint(colour, 0.12));
    card.setBorder(
        BorderFactory.createCompoundBorder(
            BorderFactory.createMatteBorder(0, 3, 0, 0, colour),
            BorderFactory.createEmptyBorder(
                Style.GAP / 2, Style.GAP, Style.GAP / 2, Style.GAP / 2)));
    locate.setVisible(problem instanceof NotInstalled);
    shown = problem != null ? problem : message;
    panel.setVisible(!message.isEmpty() && !shown.equals(dismissed));
  }

  private static String summary(List<String> warnings) {
    if (warnings.size() <= MOST_WARNINGS) {
      return String.join("\n", warnings);
    }
    return String.join("\n", warnings.subList(0, MOST_WARNINGS - 1))
        + "\nAnd "
        + (warnings.size() - MOST_WARNINGS + 1)
        + " more warnings, which `ontogap suggest` prints.";
  }
}
