package ontogap.protege.views;

import java.awt.BorderLayout;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import ontogap.protege.session.Session;
import ontogap.protege.session.Settings;
import ontogap.protege.session.Workbench;
import ontogap.protege.snapshot.Corpus;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLWorkspace;
import org.protege.editor.owl.ui.UIHelper;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;

/** What the menus and the tab's buttons ask of a Protégé window. */
final class Commands {
  private static final String TAB = "ontogap.Tab";

  private final OWLEditorKit kit;
  private final OWLWorkspace workspace;

  Commands(OWLEditorKit kit) {
    this.kit = kit;
    workspace = kit.getOWLWorkspace();
  }

  Session session() {
    return Workbench.of(kit).session();
  }

  void openTab() {
    if (!workspace.containsTab(TAB)) {
      workspace.getOrderedPlugins().stream()
          .filter(plugin -> plugin.getId().equals(TAB))
          .forEach(workspace::addTabForPlugin);
    }
    workspace.setSelectedTab(workspace.getWorkspaceTab(TAB));
  }

  /** The class or SKOS concept that is selected in Protégé. */
  Optional<OWLEntity> selectedTerm() {
    return Optional.ofNullable(workspace.getOWLSelectionModel().getSelectedEntity())
        .filter(entity -> entity.isOWLClass() || entity.isOWLNamedIndividual())
        .filter(entity -> !entity.isBuiltIn());
  }

  void select(OWLEntity term) {
    workspace.getOWLSelectionModel().setSelectedEntity(term);
  }

  Optional<OWLEntity> pickClass() {
    return Optional.ofNullable(new UIHelper(kit).pickOWLClass());
  }

  /**
   * @param under the class whose subclasses are wanted, or null
   */
  void analyse(IRI under) {
    if (session().corpus().isPresent() || chooseCorpus()) {
      session().analyse(under);
    }
  }

  void suggestSubclasses() {
    selectedTerm()
        .or(this::pickClass)
        .filter(term -> !term.isBuiltIn())
        .ifPresent(term -> analyse(term.getIRI()));
  }

  boolean chooseCorpus() {
    Session session = session();
    Optional<Path> near = session.corpus().map(corpus -> corpus.paths.get(0)).or(session::file);
    var chooser = new JFileChooser(near.map(Path::getParent).map(Path::toFile).orElse(null));
    var field = new JTextField(session.corpus().map(corpus -> corpus.field).orElse(""));
    chooser.setDialogTitle("Choose a folder of texts, or files");
    chooser.setFileSelectionMode(JFileChooser.FILES_AND_DIRECTORIES);
    chooser.setMultiSelectionEnabled(true);
    chooser.setAccessory(fieldPanel(field));
    if (chooser.showDialog(workspace, "Choose") != JFileChooser.APPROVE_OPTION) {
      return false;
    }
    File[] files = chooser.getSelectedFiles();
    List<Path> paths = paths(files.length > 0 ? files : new File[] {chooser.getCurrentDirectory()});
    session.setCorpus(new Corpus(paths, field.getText().strip()));
    return true;
  }

  /** Stops reusing, or else asks which ontologies to reuse from. */
  void switchReuse() {
    Session session = session();
    if (!session.lenders().isEmpty()) {
      session.setLenders(List.of());
    } else {
      var chooser =
          new JFileChooser(session.file().map(Path::getParent).map(Path::toFile).orElse(null));
      chooser.setDialogTitle("Choose the ontologies whose classes you would reuse");
      chooser.setMultiSelectionEnabled(true);
      if (chooser.showDialog(workspace, "Choose") != JFileChooser.APPROVE_OPTION) {
        return;
      }
      session.setLenders(paths(chooser.getSelectedFiles()));
    }
    if (session.coverage().isPresent()) {
      session.analyse(session.under().orElse(null));
    }
  }

  void locateProgram() {
    var chooser = new JFileChooser();
    chooser.setDialogTitle("Choose the ontogap program: bin/ontogap or Scripts\\ontogap.exe");
    chooser.setFileHidingEnabled(false); // It is often inside .venv.
    if (chooser.showDialog(workspace, "Choose") == JFileChooser.APPROVE_OPTION) {
      Settings.setProgram(chooser.getSelectedFile().toPath().toAbsolutePath());
      analyse(null);
    }
  }

  private static List<Path> paths(File[] files) {
    return Arrays.stream(files)
        .map(file -> file.toPath().toAbsolutePath().normalize())
        .collect(Collectors.toList());
  }

  private static JPanel fieldPanel(JTextField field) {
    var label =
        new JLabel("<html>For CSV, TSV and JSON Lines,<br>the column or field with the text:");
    label.setLabelFor(field);
    label.setBorder(BorderFactory.createEmptyBorder(0, 0, Style.GAP / 2, 0));
    field.setName("field");
    field.setAlignmentX(0);
    Box rows = Box.createVerticalBox();
    rows.add(label);
    rows.add(field);
    var panel = new JPanel(new BorderLayout());
    panel.setBorder(BorderFactory.createEmptyBorder(0, Style.GAP, 0, 0));
    panel.add(rows, BorderLayout.NORTH);
    return panel;
  }
}
