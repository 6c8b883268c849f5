/** Turning proposals into OWL API changes that look like the author's own work. */
package ontogap.protege.edits;
