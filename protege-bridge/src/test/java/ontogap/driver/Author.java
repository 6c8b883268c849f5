package ontogap.driver;

import com.google.common.base.Optional;
import java.awt.Component;
import java.awt.Container;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JEditorPane;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.JTextComponent;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.entity.EntityCreationPreferences;
import org.protege.editor.owl.model.entity.IterativeAutoIDGenerator;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLException;
import org.semanticweb.owlapi.model.OWLOntologyID;

/** What an author can do and see in Protégé's window. Every method runs on the event thread. */
public final class Author {
  private final OWLEditorKit kit;

  Author(OWLEditorKit kit) {
    this.kit = kit;
  }

  public boolean isReady() {
    return kit.getWorkspace().isShowing() && model().getActiveOntology() != null;
  }

  public void resize(String width, String height) {
    window().setBounds(0, 0, Integer.parseInt(width), Integer.parseInt(height));
    window().validate();
  }

  /**
   * A menu item or button with this text. It may open a dialog, so it is clicked after the answer.
   */
  public void choose(String text) {
    var item =
        find(
            AbstractButton.class,
            button ->
                (button instanceof JMenuItem || button.isShowing())
                    && button.isEnabled()
                    && String.valueOf(button.getText()).endsWith(text));
    MenuSelectionManager.defaultManager().clearSelectedPath();
    SwingUtilities.invokeLater(() -> item.doClick(0));
  }

  public void click(String name) {
    var button = find(AbstractButton.class, each -> isShown(each, name) && each.isEnabled());
    SwingUtilities.invokeLater(() -> button.doClick(0));
  }

  /** The events are taken past the focus manager: without a window manager, focus is unsteady. */
  public void press(String name, String key) {
    Component target = named(Component.class, name);
    KeyStroke stroke = KeyStroke.getKeyStroke(key);
    int code = stroke.getKeyCode();
    char letter = Character.toLowerCase((char) code);
    var focus = KeyboardFocusManager.getCurrentKeyboardFocusManager();
    focus.redispatchEvent(
        target, new KeyEvent(target, KeyEvent.KEY_PRESSED, 0, stroke.getModifiers(), code, letter));
    focus.redispatchEvent(
        target,
        new KeyEvent(
            target, KeyEvent.KEY_TYPED, 0, stroke.getModifiers(), KeyEvent.VK_UNDEFINED, letter));
  }

  public void type(String name, String text) {
    named(JTextComponent.class, name).setText(text);
  }

  public void pick(String name, String item) {
    JComboBox<?> box = named(JComboBox.class, name);
    box.setSelectedIndex(
        IntStream.range(0, box.getItemCount())
            .filter(index -> box.getItemAt(index).toString().equals(item))
            .findFirst()
            .orElseThrow());
  }

  public void pickFile(String path) {
    JFileChooser chooser = find(JFileChooser.class, Component::isShowing);
    chooser.setSelectedFiles(new File[] {new File(path)});
    chooser.approveSelection();
  }

  public boolean sees(String name) {
    return all().anyMatch(each -> isShown(each, name));
  }

  public boolean seesFileChooser() {
    return all().anyMatch(each -> each instanceof JFileChooser && each.isShowing());
  }

  public String read(String name) throws BadLocationException {
    Component component = named(Component.class, name);
    if (component instanceof JTextComponent) {
      var document = ((JTextComponent) component).getDocument();
      return document.getText(0, document.getLength());
    }
    return component instanceof JLabel
        ? ((JLabel) component).getText()
        : ((AbstractButton) component).getText();
  }

  /** Clicks the first place below the heading where the evidence has this text. */
  public void follow(String heading, String text) throws BadLocationException {
    var pane = named(JEditorPane.class, "evidence");
    String all = read("evidence");
    int start = all.indexOf(text, all.indexOf(heading) + heading.length());
    Rectangle at = pane.modelToView2D(start + 1).getBounds();
    for (int kind : new int[] {MouseEvent.MOUSE_MOVED, MouseEvent.MOUSE_CLICKED}) {
      pane.dispatchEvent(
          new MouseEvent(
              pane,
              kind,
              0,
              MouseEvent.BUTTON1_DOWN_MASK,
              at.x,
              (int) at.getCenterY(),
              1,
              false,
              1));
    }
  }

  public String rows() {
    JTable table = table();
    return IntStream.range(0, table.getRowCount())
        .mapToObj(
            row ->
                IntStream.range(0, table.getColumnCount())
                    .mapToObj(column -> String.valueOf(table.getValueAt(row, column)))
                    .collect(Collectors.joining("\t")))
        .collect(Collectors.joining("\n"));
  }

  /**
   * @param labels one on each line
   */
  public void selectRows(String labels) {
    JTable table = table();
    table.clearSelection();
    for (int row = 0; row < table.getRowCount(); row++) {
      if (List.of(labels.split("\n")).contains(table.getValueAt(row, 0))) {
        table.changeSelection(row, 0, true, false);
      }
    }
  }

  public Object selectedRow() {
    return table().getValueAt(table().getSelectedRow(), 0);
  }

  public void sortBy(String heading) {
    if (heading.isEmpty()) {
      table().getRowSorter().setSortKeys(null);
    } else {
      table().getRowSorter().toggleSortOrder(table().getColumnModel().getColumnIndex(heading));
    }
  }

  public void selectClass(String iri) {
    var selection = kit.getOWLWorkspace().getOWLSelectionModel();
    selection.setSelectedEntity(model().getOWLDataFactory().getOWLClass(IRI.create(iri)));
  }

  public IRI selectedClass() {
    return kit.getOWLWorkspace().getOWLSelectionModel().getSelectedEntity().getIRI();
  }

  public String axioms() {
    return model().getActiveOntology().getAxioms().stream()
        .map(Object::toString)
        .collect(Collectors.joining("\0"));
  }

  public void addClass(String iri, String label) {
    var factory = model().getOWLDataFactory();
    var ontology = model().getActiveOntology();
    model()
        .applyChanges(
            List.of(
                new AddAxiom(
                    ontology, factory.getOWLDeclarationAxiom(factory.getOWLClass(IRI.create(iri)))),
                new AddAxiom(
                    ontology,
                    factory.getOWLAnnotationAssertionAxiom(
                        factory.getRDFSLabel(), IRI.create(iri), factory.getOWLLiteral(label)))));
  }

  public void newOntology(String iri) throws OWLException {
    model()
        .createNewOntology(
            new OWLOntologyID(Optional.of(IRI.create(iri)), Optional.absent()), URI.create(iri));
  }

  public void activate(String iri) {
    model().setActiveOntology(model().getOWLOntologyManager().getOntology(IRI.create(iri)));
  }

  public void saveAs(String path) throws OWLException {
    model().setPhysicalURI(model().getActiveOntology(), new File(path).toURI());
    model().save(model().getActiveOntology());
  }

  /**
   * As in Preferences > New entities. An empty prefix goes back to IRIs that are made from names.
   */
  public void preferNumericIds(String prefix) {
    EntityCreationPreferences.setFragmentAutoGenerated(!prefix.isEmpty());
    EntityCreationPreferences.setGenerateNameLabel(!prefix.isEmpty());
    EntityCreationPreferences.setAutoIDGeneratorClass(IterativeAutoIDGenerator.class);
    EntityCreationPreferences.setPrefix(prefix);
    EntityCreationPreferences.setAutoIDDigitCount(4);
    EntityCreationPreferences.setAutoIDStart(1);
  }

  public Object proxyFor(String url) {
    return ProxySelector.getDefault().select(URI.create(url)).get(0).type();
  }

  public void screenshot(String path) throws IOException {
    Component root = SwingUtilities.getRootPane(kit.getWorkspace());
    var image = new BufferedImage(root.getWidth(), root.getHeight(), BufferedImage.TYPE_INT_RGB);
    root.paint(image.getGraphics());
    ImageIO.write(image, "png", new File(path));
  }

  public boolean canUndo() {
    return model().getHistoryManager().canUndo();
  }

  /** So that Protégé exits without asking. */
  public void forgetEdits() {
    model().getOntologies().forEach(model()::setClean);
  }

  private OWLModelManager model() {
    return kit.getOWLModelManager();
  }

  private Window window() {
    return SwingUtilities.getWindowAncestor(kit.getWorkspace());
  }

  private JTable table() {
    return named(JTable.class, "suggestions");
  }

  private static boolean isShown(Component component, String name) {
    return name.equals(component.getName()) && component.isShowing();
  }

  private static <T> T named(Class<T> type, String name) {
    return find(type, each -> isShown((Component) each, name));
  }

  private static <T> T find(Class<T> type, Predicate<T> wanted) {
    return all().filter(type::isInstance).map(type::cast).filter(wanted).findFirst().orElseThrow();
  }

  private static Stream<Component> all() {
    return Arrays.stream(Window.getWindows()).filter(Window::isShowing).flatMap(Author::within);
  }

  private static Stream<Component> within(Component component) {
    Component[] children = {};
    if (component instanceof JMenu) {
      children = ((JMenu) component).getMenuComponents();
    } else if (component instanceof Container) {
      children = ((Container) component).getComponents();
    }
    return Stream.concat(Stream.of(component), Arrays.stream(children).flatMap(Author::within));
  }
}
