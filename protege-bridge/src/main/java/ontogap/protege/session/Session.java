package ontogap.protege.session;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.Timer;
import ontogap.protege.edits.Candidates;
import ontogap.protege.edits.Conventions;
import ontogap.protege.edits.Draft;
import ontogap.protege.edits.Proposal;
import ontogap.protege.edits.Terms;
import ontogap.protege.records.Coverage;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Suggestions;
import ontogap.protege.review.DecisionLog;
import ontogap.protege.review.Review;
import ontogap.protege.server.Input;
import ontogap.protege.server.Monitor;
import ontogap.protege.server.Server;
import ontogap.protege.server.Servers;
import ontogap.protege.snapshot.Corpus;
import ontogap.protege.snapshot.TrackedOntology;
import org.protege.editor.owl.model.OWLModelManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** The work on one open ontology: its corpus, its last analysis and the review of that. */
public final class Session {
  private static final int REFRESH_DELAY_MILLISECONDS = 500;
  private static final Problem OUT_OF_DATE =
      new Problem(
          "The ontogap server has stopped, so these figures are out of date. Press Analyse.");

  public final Terms terms;
  public final Review review;

  private final OWLModelManager model;
  private final OWLOntology ontology;
  private final Servers servers;
  private final Runnable changed;
  private final TrackedOntology tracked;
  private final DecisionLog log;
  private final Worker worker;
  private final Timer refreshTimer =
      new Timer(REFRESH_DELAY_MILLISECONDS, event -> refreshCoverage());

  private Corpus corpus;
  private Corpus analysedCorpus;
  private List<Path> lenders;
  private Analysis analysis;
  private IRI under;
  private Coverage coverage;
  private boolean analysing;
  private Problem problem;

  Session(OWLModelManager model, OWLOntology ontology, Servers servers, Runnable changed) {
    this.model = model;
    this.ontology = ontology;
    this.servers = servers;
    this.changed = changed;
    tracked = new TrackedOntology(ontology);
    terms = new Terms(ontology);
    log = new DecisionLog(file().orElse(null));
    review = new Review(terms, log, model::applyChanges);
    worker = new Worker(changed, this::fail);
    corpus = Settings.corpusOf(identity()).orElse(null);
    lenders = Settings.lendersOf(identity());
    refreshTimer.setRepeats(false);
  }

  public Optional<Path> file() {
    URI location = model.getOntologyPhysicalURI(ontology);
    return "file".equals(location.getScheme()) ? Optional.of(Path.of(location)) : Optional.empty();
  }

  public Optional<Corpus> corpus() {
    return Optional.ofNullable(corpus);
  }

  /** The files of the ontologies whose classes are offered for reuse. */
  public List<Path> lenders() {
    return lenders;
  }

  public void setLenders(List<Path> chosen) {
    lenders = List.copyOf(chosen);
    Settings.setLenders(identity(), lenders);
    changed.run();
  }

  /** The latest figures. */
  public Optional<Coverage> coverage() {
    return Optional.ofNullable(coverage);
  }

  /** The figures of the last analysis, before the edits since. */
  public Optional<Coverage> analysedCoverage() {
    return Optional.ofNullable(analysis).map(last -> last.found.coverage);
  }

  /** The class whose subclasses are on show. */
  public Optional<IRI> under() {
    return Optional.ofNullable(under);
  }

  public Optional<Progress> progress() {
    return Optional.ofNullable(worker.progress());
  }

  /** Nothing can be decided meanwhile, since the answer would not know of it. */
  public boolean isAnalysing() {
    return analysing;
  }

  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  public List<String> warnings() {
    if (analysis == null || analysing) {
      return List.of();
    }
    List<String> warnings = new ArrayList<>();
    if (!log.isSaved()) {
      warnings.add("This ontology has no file yet. Your decisions will be saved when it is.");
    }
    if (analysedCorpus != corpus) {
      warnings.add(
          "These results are for " + analysedCorpus.name() + ". Press Analyse to update them.");
    }
    NewEntities.warning(analysis.conventions).ifPresent(warnings::add);
    warnings.addAll(analysis.warnings);
    return warnings;
  }

  public void setCorpus(Corpus chosen) {
    corpus = chosen;
    Settings.setCorpus(identity(), chosen);
    changed.run();
  }

  /**
   * @param parent the class whose subclasses are wanted, or null for the whole ontology
   */
  public void analyse(IRI parent) {
    Corpus chosen = corpus;
    List<Path> others = lenders;
    String name = name();
    problem = null;
    analysing = true;
    worker.start(
        monitor -> analyse(name, chosen, others, parent, monitor), result -> show(result, parent));
    changed.run();
  }

  public void cancel() {
    worker.cancel();
    analysing = false;
    changed.run();
  }

  /** Runs a step of the review, and shows what came of it. */
  public void decide(Consumer<Draft> step) {
    problem = null;
    Conventions conventions = analysis.conventions;
    var draft = new Draft(terms, conventions, NewEntities.minter(model, conventions));
    attempt(() -> step.accept(draft));
  }

  void edited(List<? extends OWLOntologyChange> changes) {
    tracked.note(changes);
    terms.note(changes);
    if (analysis != null) {
      refreshTimer.restart();
      attempt(review::followOntology);
    }
  }

  void saved() {
    attempt(() -> file().ifPresent(log::moveBeside));
    corpus().ifPresent(this::setCorpus);
    setLenders(lenders);
  }

  void dispose() {
    refreshTimer.stop();
    worker.dispose();
  }

  private Analysis analyse(
      String name, Corpus chosen, List<Path> others, IRI parent, Monitor monitor) {
    Input texts = chosen.read(monitor);
    List<Decision> logged = log.read();
    Server server = servers.findOrStart(monitor);
    List<Input> lent =
        others.stream().map(file -> server.withImports(file, monitor)).collect(Collectors.toList());
    Input snapshot = tracked.read(name, monitor);
    Suggestions found =
        server.suggest(
            snapshot, texts, lent, log.text(), parent == null ? null : parent.toString(), monitor);
    monitor.report("Reading the ontology's conventions");
    terms.index();
    return new Analysis(snapshot, texts, found, logged, new Conventions(ontology));
  }

  private void show(Analysis result, IRI parent) {
    analysis = result;
    analysedCorpus = corpus;
    under = parent;
    analysing = false;
    coverage = result.found.coverage;
    List<Proposal> proposals = new ArrayList<>(parent == null ? Candidates.in(terms) : List.of());
    result.found.suggestions.forEach(suggestion -> proposals.add(new Proposal(suggestion)));
    review.show(proposals, result.logged);
    refreshCoverage(); // It adds the fit, and any edits that were made meanwhile.
  }

  private void refreshCoverage() {
    if (worker.progress() != null) {
      refreshTimer.restart();
      return;
    }
    Input texts = analysis.corpus;
    String name = name();
    worker.start(
        monitor ->
            servers
                .find()
                .orElseThrow(() -> OUT_OF_DATE)
                .coverage(tracked.read(name, monitor), texts, monitor),
        figures -> {
          coverage = figures;
          problem = problem == OUT_OF_DATE ? null : problem;
          changed.run();
        });
    changed.run();
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (Problem failure) {
      problem = failure;
    }
    changed.run();
  }

  private void fail(Problem failure) {
    problem = failure;
    analysing = false;
    changed.run();
  }

  private String name() {
    return file().map(path -> path.getFileName().toString()).orElse("the open ontology");
  }

  private String identity() {
    return file().map(Path::toString).orElse(ontology.getOntologyID().toString());
  }
}
