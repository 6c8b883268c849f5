package ontogap.protege.views;

import java.awt.Color;
import java.awt.event.ActionEvent;
import java.util.Locale;
import javax.swing.AbstractAction;
import javax.swing.Action;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.UIManager;

/** Colours, number formats and small widgets that the parts of the tab share. */
final class Style {
  static final int GAP = 8;
  static final Color ACCENT = new Color(0x1B7A5A);
  static final Color BAD = new Color(0xB3362B);
  static final Color NOTICE = new Color(0xD99A1E);

  private Style() {}

  static Color surface() {
    return new Color(UIManager.getColor("Table.background").getRGB());
  }

  static Color text() {
    return new Color(UIManager.getColor("Table.foreground").getRGB());
  }

  static Color muted() {
    return tint(text(), 0.58);
  }

  static Color line() {
    return tint(text(), 0.13);
  }

  /** The colour laid thinly over the surface, so that it suits a dark theme too. */
  static Color tint(Color colour, double strength) {
    Color under = surface();
    return new Color(
        mix(under.getRed(), colour.getRed(), strength),
        mix(under.getGreen(), colour.getGreen(), strength),
        mix(under.getBlue(), colour.getBlue(), strength));
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  static String whole(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String counted(long count, String noun) {
    return whole(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Swing would otherwise render a label that starts with an html tag, and fetch its images. */
  static <T extends JComponent> T plain(T component) {
    component.putClientProperty("html.disable", true);
    return component;
  }

  static JLabel mutedLabel(String name) {
    JLabel label = plain(new JLabel());
    label.setName(name);
    label.setForeground(muted());
    return label;
  }

  static Action action(String text, String help, Runnable body) {
    var action =
        new AbstractAction(text) {
          private static final long serialVersionUID = 1;

          @Override
          public void actionPerformed(ActionEvent event) {
            body.run();
          }
        };
    action.putValue(Action.SHORT_DESCRIPTION, help);
    return action;
  }

  static JButton button(String name, Action action) {
    JButton button = plain(new JButton());
    button.setAction(action);
    button.setName(name);
    return button;
  }

  static Box row(JComponent... components) {
    Box row = Box.createHorizontalBox();
    for (JComponent component : components) {
      if (row.getComponentCount() > 0) {
        row.add(Box.createHorizontalStrut(GAP - 2));
      }
      row.add(component);
    }
    return row;
  }

  static String shortened(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }

  private static int mix(int from, int to, double share) {
    return (int) Math.round(from + (to - from) * share);
  }
}
