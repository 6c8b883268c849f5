package ontogap.protege.edits;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLLiteral;

/** How one kind of text is attached to a term: the property, and the language tag or none. */
final class Wording {
  final IRI property;
  final String language;

  Wording(IRI property, String language) {
    this.property = property;
    this.language = language;
  }

  /** Suggestions are English, so the wording of other languages is no model for them. */
  boolean isEnglishOrUntagged() {
    return language.isEmpty() || Locale.forLanguageTag(language).getLanguage().equals("en");
  }

  OWLAnnotationAssertionAxiom say(
      OWLDataFactory factory, IRI term, String text, Set<OWLAnnotation> about) {
    OWLLiteral literal =
        language.isEmpty() ? factory.getOWLLiteral(text) : factory.getOWLLiteral(text, language);
    return factory.getOWLAnnotationAssertionAxiom(
        factory.getOWLAnnotationProperty(property), term, literal, about);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Wording
        && property.equals(((Wording) other).property)
        && language.equals(((Wording) other).language);
  }

  @Override
  public int hashCode() {
    return Objects.hash(property, language);
  }

  @Override
  public String toString() {
    return property + "@" + language;
  }
}
