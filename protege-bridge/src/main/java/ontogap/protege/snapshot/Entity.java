package ontogap.protege.snapshot;

import java.util.Comparator;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The raw facts about one IRI. They are sorted, so that the same ontology always has the same
 * digest.
 */
final class Entity {
  final String iri;
  final SortedSet<String> kinds = new TreeSet<>();
  // The fields that stay null are left out of the JSON.
  SortedSet<Annotation> annotations;
  SortedSet<String> parents;
  SortedSet<Relation> relations;
  SortedSet<String> disjointWith;
  SortedSet<String> domains;
  SortedSet<String> ranges;
  SortedSet<String> types;
  Boolean imported;

  Entity(String iri) {
    this.iri = iri;
  }

  static <T> SortedSet<T> with(SortedSet<T> facts, T fact) {
    SortedSet<T> all = facts == null ? new TreeSet<>() : facts;
    all.add(fact);
    return all;
  }

  static final class Annotation implements Comparable<Annotation> {
    private static final Comparator<Annotation> ORDER =
        Comparator.<Annotation, String>comparing(a -> a.property)
            .thenComparing(a -> a.value)
            .thenComparing(a -> String.valueOf(a.language))
            .thenComparing(a -> a.isIri != null);

    final String property;
    final String value;
    final String language;
    final Boolean isIri;

    private Annotation(String property, String value, String language, Boolean isIri) {
      this.property = property;
      this.value = value;
      this.language = language;
      this.isIri = isIri;
    }

    static Annotation text(String property, String value, String language) {
      return new Annotation(property, value, language.isEmpty() ? null : language, null);
    }

    static Annotation link(String property, String iri) {
      return new Annotation(property, iri, null, true);
    }

    @Override
    public int compareTo(Annotation other) {
      return ORDER.compare(this, other);
    }
  }

  static final class Relation implements Comparable<Relation> {
    final String property;
    final String target;

    Relation(String property, String target) {
      this.property = property;
      this.target = target;
    }

    @Override
    public int compareTo(Relation other) {
      int order = property.compareTo(other.property);
      return order != 0 ? order : target.compareTo(other.target);
    }
  }
}
