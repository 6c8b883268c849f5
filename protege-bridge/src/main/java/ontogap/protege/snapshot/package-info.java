/** The ontology as it stands in the editor, and the corpus, in the form that the server takes. */
package ontogap.protege.snapshot;
