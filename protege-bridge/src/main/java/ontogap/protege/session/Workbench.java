package ontogap.protege.session;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.swing.SwingUtilities;
import ontogap.protege.server.Program;
import ontogap.protege.server.Servers;
import org.protege.editor.core.Disposable;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChangeListener;

/**
 * One Protégé window's sessions. It outlives the tab, so an undo reaches the log even after that is
 * closed.
 */
public final class Workbench implements Disposable {
  private static final Servers SERVERS =
      new Servers(Servers.defaultHome(), () -> Program.find(Settings.program()));

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SERVERS::stopOwn, "ontogap shutdown"));
  }

  private final OWLModelManager model;

  /** By identity, since an ontology's hash code changes with its IRI. */
  private final Map<OWLOntology, Session> sessions = new IdentityHashMap<>();

  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final OWLOntologyChangeListener edits =
      changes ->
          onEventThread(() -> List.copyOf(sessions.values()).forEach(each -> each.edited(changes)));
  private final OWLModelManagerListener events =
      event -> onEventThread(() -> handle(event.getType()));

  private Workbench(OWLModelManager model) {
    this.model = model;
    model.addOntologyChangeListener(edits);
    model.addListener(events);
  }

  public static Workbench of(OWLEditorKit kit) {
    if (kit.get(Workbench.class) == null) {
      kit.put(Workbench.class, new Workbench(kit.getOWLModelManager()));
    }
    return (Workbench) kit.get(Workbench.class);
  }

  /** The active ontology's. */
  public Session session() {
    return sessions.computeIfAbsent(
        model.getActiveOntology(),
        ontology -> new Session(model, ontology, SERVERS, this::announce));
  }

  public void addListener(Runnable listener) {
    listeners.add(listener);
  }

  public void removeListener(Runnable listener) {
    listeners.remove(listener);
  }

  @Override
  public void dispose() {
    model.removeOntologyChangeListener(edits);
    model.removeListener(events);
    sessions.values().forEach(Session::dispose);
  }

  private void handle(EventType event) {
    if (event == EventType.ONTOLOGY_SAVED) {
      forgetClosed();
      List.copyOf(sessions.values()).forEach(Session::saved);
    } else if (event == EventType.ACTIVE_ONTOLOGY_CHANGED || event == EventType.ONTOLOGY_RELOADED) {
      forgetClosed();
      announce();
    }
  }

  private void forgetClosed() {
    for (OWLOntology ontology : List.copyOf(sessions.keySet())) {
      if (model.getOntologies().stream().noneMatch(open -> open == ontology)) {
        sessions.remove(ontology).dispose();
      }
    }
  }

  private void announce() {
    listeners.forEach(Runnable::run);
  }

  /** Loading, and some other plugins, change ontologies on threads of their own. */
  private static void onEventThread(Runnable action) {
    if (SwingUtilities.isEventDispatchThread()) {
      action.run();
    } else {
      SwingUtilities.invokeLater(action);
    }
  }
}
