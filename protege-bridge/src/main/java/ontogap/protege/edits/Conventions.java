package ontogap.protege.edits;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import ontogap.protege.records.Scope;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * The ontology's own habits, or its imports' where it has none. Surveying reads every annotation.
 */
public final class Conventions {
  private static final Pattern NUMERIC_ID = Pattern.compile("(\\p{Alpha}+_?)?\\d{3,}");

  private final Map<Wording, Integer> own = new HashMap<>();
  private final Map<Wording, Integer> imported = new HashMap<>();
  private final Map<Naming, Integer> namings = new HashMap<>();
  private final Set<String> retiredIds = new HashSet<>();
  private final Map<String, Integer> namespaces = new HashMap<>();

  /** How many more terms have a numeric ID than do not. */
  private int numericLead;

  public Conventions(OWLOntology root) {
    for (OWLOntology ontology : root.getImportsClosure()) {
      Set<OWLEntity> terms = new HashSet<>(ontology.getClassesInSignature());
      terms.addAll(ontology.getIndividualsInSignature());
      Set<IRI> iris = new HashSet<>();
      terms.forEach(term -> iris.add(term.getIRI()));
      boolean isRoot = ontology.equals(root);
      for (OWLAnnotationAssertionAxiom axiom : ontology.getAxioms(AxiomType.ANNOTATION_ASSERTION)) {
        if (iris.contains(axiom.getSubject()) && axiom.getValue() instanceof OWLLiteral) {
          count(
              axiom.getProperty().getIRI(), (OWLLiteral) axiom.getValue(), isRoot ? own : imported);
        }
      }
      if (isRoot) {
        iris.forEach(this::count);
      }
    }
  }

  private void count(IRI term) {
    String name = lastPart(term);
    String whole = term.toString();
    namespaces.merge(whole.substring(0, whole.length() - name.length()), 1, Integer::sum);
    Naming.of(name).ifPresent(naming -> namings.merge(naming, 1, Integer::sum));
    numericLead += NUMERIC_ID.matcher(name).matches() ? 1 : -1;
  }

  private void count(IRI property, OWLLiteral value, Map<Wording, Integer> counts) {
    var wording = new Wording(property, value.getLang());
    if (wording.isEnglishOrUntagged()) {
      counts.merge(wording, 1, Integer::sum);
    }
    if (property.equals(Vocabulary.ALTERNATIVE_ID)) {
      retiredIds.add(value.getLiteral().replace(':', '_'));
    }
  }

  public boolean hasNumericIds() {
    return numericLead > 0;
  }

  /** The one that most terms are in. */
  public Optional<IRI> namespace() {
    return commonest(namespaces, namespace -> !namespace.isEmpty()).map(IRI::create);
  }

  /** Empty when no term has a label. */
  Optional<Wording> label() {
    return usual(Vocabulary.LABELS);
  }

  Wording synonym(Scope scope) {
    IRI scoped = Vocabulary.oboSynonym(scope);
    // The other properties have no scopes, and are read as exact. SKOS has nothing else.
    boolean isSkos =
        label().filter(wording -> wording.property.equals(Vocabulary.PREFERRED_LABEL)).isPresent();
    if (scope != Scope.EXACT && !isSkos) {
      return usual(List.of(scoped)).orElse(likeLabels(scoped));
    }
    return usual(List.of(scoped, Vocabulary.ALTERNATIVE_LABEL, Vocabulary.ALTERNATIVE_TERM))
        .orElse(
            likeLabels(
                usesOboSynonyms() || usesOboDefinitions() ? scoped : Vocabulary.ALTERNATIVE_LABEL));
  }

  Wording definition() {
    return usual(List.of(Vocabulary.OBO_DEFINITION, Vocabulary.SKOS_DEFINITION))
        .orElse(
            likeLabels(usesOboSynonyms() ? Vocabulary.OBO_DEFINITION : Vocabulary.SKOS_DEFINITION));
  }

  /** The property that says which ontology a reused class comes from. */
  IRI origin() {
    return usesOboSynonyms() || usesOboDefinitions()
        ? Vocabulary.IMPORTED_FROM
        : Vocabulary.DEFINED_BY;
  }

  Naming naming() {
    return commonest(namings, naming -> true).orElse(Naming.UPPER_CAMEL);
  }

  /** Whether the IRI was a merged term's, which Protégé's generator does not know. */
  boolean isRetired(IRI iri) {
    return retiredIds.contains(lastPart(iri));
  }

  private boolean usesOboSynonyms() {
    return Arrays.stream(Scope.values())
        .anyMatch(scope -> usual(List.of(Vocabulary.oboSynonym(scope))).isPresent());
  }

  private boolean usesOboDefinitions() {
    return usual(List.of(Vocabulary.OBO_DEFINITION)).isPresent();
  }

  private Wording likeLabels(IRI property) {
    return new Wording(property, label().map(wording -> wording.language).orElse(""));
  }

  private Optional<Wording> usual(List<IRI> properties) {
    Predicate<Wording> fits = wording -> properties.contains(wording.property);
    return commonest(own, fits).or(() -> commonest(imported, fits));
  }

  private static <T> Optional<T> commonest(Map<T, Integer> counts, Predicate<T> fits) {
    return counts.keySet().stream()
        .filter(fits)
        .min(Comparator.<T>comparingInt(key -> -counts.get(key)).thenComparing(Object::toString));
  }

  private static String lastPart(IRI iri) {
    String text = iri.toString();
    return text.substring(Math.max(text.lastIndexOf('#'), text.lastIndexOf('/')) + 1);
  }
}
