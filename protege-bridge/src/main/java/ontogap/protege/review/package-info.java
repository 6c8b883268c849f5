/** The author's decisions, kept in step with the ontology and with the log. */
package ontogap.protege.review;
