package ontogap.protege.views;

import java.awt.Color;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JEditorPane;
import javax.swing.UIManager;
import javax.swing.event.HyperlinkEvent;
import javax.swing.text.html.HTMLEditorKit;
import javax.swing.text.html.StyleSheet;

/** Shows the tab's own HTML in the theme's colours. */
final class EvidencePane {
  final JEditorPane pane = new JEditorPane();

  private String shown = "";

  EvidencePane(String name, Consumer<String> onLink) {
    StyleSheet rules = rules();
    // A kit's default style sheet is shared with the rest of Protégé.
    pane.setEditorKit(
        new HTMLEditorKit() {
          private static final long serialVersionUID = 1;

          @Override
          public StyleSheet getStyleSheet() {
            return rules;
          }
        });
    pane.setName(name);
    pane.setEditable(false);
    pane.setRequestFocusEnabled(false); // After a click on a link, the keys still go to the table.
    pane.setBackground(Style.surface());
    pane.setBorder(BorderFactory.createEmptyBorder(10, 14, 10, 14));
    pane.addHyperlinkListener(
        event -> {
          if (event.getEventType() == HyperlinkEvent.EventType.ACTIVATED) {
            onLink.accept(event.getDescription());
          }
        });
  }

  void show(String html) {
    if (!html.equals(shown)) {
      shown = html;
      pane.setText("<html><body>" + html + "</body></html>");
      pane.setCaretPosition(0);
    }
  }

  private static StyleSheet rules() {
    var font = UIManager.getFont("Label.font");
    int size = font.getSize();
    var rules = new StyleSheet();
    rules.addRule(
        "body { font-family: "
            + font.getFamily()
            + "; font-size: "
            + size
            + "pt; color: "
            + hex(Style.text())
            + " }");
    rules.addRule(
        "h1 { font-size: " + size * 3 / 2 + "pt; font-weight: bold; margin-bottom: 2px }");
    rules.addRule(
        "h2 { font-size: "
            + size
            + "pt; font-weight: bold; margin-top: 11px; margin-bottom: 3px }");
    rules.addRule("p { margin-top: 1px; margin-bottom: 5px }");
    rules.addRule("td { padding: 2px 4px }");
    rules.addRule("b { font-weight: bold }");
    rules.addRule("a { color: " + hex(Style.ACCENT) + "; text-decoration: underline }");
    rules.addRule(".muted { color: " + hex(Style.muted()) + " }");
    rules.addRule(".mark { background-color: " + hex(Style.tint(Style.NOTICE, 0.3)) + " }");
    rules.addRule(".chosen { background-color: " + hex(Style.tint(Style.ACCENT, 0.1)) + " }");
    return rules;
  }

  private static String hex(Color colour) {
    return String.format("#%06x", colour.getRGB() & 0xFFFFFF);
  }
}
