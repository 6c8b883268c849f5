package ontogap.protege.edits;

import java.util.List;
import ontogap.protege.records.Scope;
import org.semanticweb.owlapi.model.IRI;

final class Vocabulary {
  private static final String ONTOGAP = "urn:ontogap:";
  private static final String OBO = "http://purl.obolibrary.org/obo/";
  private static final String OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#";
  private static final String SKOS = "http://www.w3.org/2004/02/skos/core#";

  static final IRI LABEL = IRI.create("http://www.w3.org/2000/01/rdf-schema#label");
  static final IRI PREFERRED_LABEL = IRI.create(SKOS + "prefLabel");
  static final IRI ALTERNATIVE_LABEL = IRI.create(SKOS + "altLabel");
  static final IRI ALTERNATIVE_TERM = IRI.create(OBO + "IAO_0000118");
  static final IRI SKOS_DEFINITION = IRI.create(SKOS + "definition");
  static final IRI OBO_DEFINITION = IRI.create(OBO + "IAO_0000115");
  static final IRI CROSS_REFERENCE = IRI.create(OBO_IN_OWL + "hasDbXref");
  static final IRI SOURCE = IRI.create("http://purl.org/dc/terms/source");
  static final IRI IMPORTED_FROM = IRI.create(OBO + "IAO_0000412");
  static final IRI DEFINED_BY = IRI.create("http://www.w3.org/2000/01/rdf-schema#isDefinedBy");
  static final IRI EXACT_MATCH = IRI.create(SKOS + "exactMatch");
  static final IRI ALTERNATIVE_ID = IRI.create(OBO_IN_OWL + "hasAlternativeId");
  static final IRI CONCEPT = IRI.create(SKOS + "Concept");
  static final IRI BROADER = IRI.create(SKOS + "broader");
  static final IRI CANDIDATE_CONFIDENCE = IRI.create(ONTOGAP + "candidateConfidence");

  static final List<IRI> LABELS = List.of(LABEL, PREFERRED_LABEL);

  /** A new term has the same values for these as its parent. */
  static final List<IRI> INHERITED =
      List.of(IRI.create(OBO_IN_OWL + "hasOBONamespace"), IRI.create(SKOS + "inScheme"));

  private Vocabulary() {}

  static boolean isMark(IRI property) {
    return property.toString().startsWith(ONTOGAP);
  }

  static IRI oboSynonym(Scope scope) {
    return IRI.create(OBO_IN_OWL + "has" + scope.word + "Synonym");
  }

  static IRI candidateSynonym(Scope scope) {
    return IRI.create(ONTOGAP + "candidate" + scope.word);
  }
}
