package ontogap.protege;

import java.util.Set;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.functional.parser.OWLFunctionalSyntaxOWLParser;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** Small ontologies from axioms in functional syntax. */
public final class Ontologies {
  public static final String NS = "http://example.org/g#";
  private static final String PREFIXES =
      "Prefix(:=<"
          + NS
          + ">) Prefix(gap:=<urn:ontogap:>)"
          + " Prefix(oio:=<http://www.geneontology.org/formats/oboInOwl#>)"
          + " Prefix(obo:=<http://purl.obolibrary.org/obo/>)"
          + " Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>)";

  private Ontologies() {}

  /** A backtick stands for a double quote. */
  public static OWLOntology of(String... axioms) {
    return into(OWLManager.createConcurrentOWLOntologyManager(), "http://example.org/g", axioms);
  }

  public static OWLOntology into(OWLOntologyManager manager, String iri, String... axioms) {
    String text =
        PREFIXES + " Ontology(<" + iri + "> " + String.join("\n", axioms).replace('`', '"') + ")";
    try {
      OWLOntology ontology = manager.createOntology();
      new OWLFunctionalSyntaxOWLParser()
          .parse(
              new StringDocumentSource(text), ontology, manager.getOntologyLoaderConfiguration());
      return ontology;
    } catch (Exception error) {
      throw new AssertionError(text, error);
    }
  }

  public static Set<OWLAxiom> axioms(String... axioms) {
    return of(axioms).getAxioms();
  }

  /** A class with its label. */
  public static String named(String name, String label) {
    return "Declaration(Class(:"
        + name
        + ")) AnnotationAssertion(rdfs:label :"
        + name
        + " `"
        + label
        + "`@en)";
  }

  public static IRI iri(String name) {
    return IRI.create(NS + name);
  }
}
