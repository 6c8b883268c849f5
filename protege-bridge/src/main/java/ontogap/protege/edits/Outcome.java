package ontogap.protege.edits;

import ontogap.protege.records.Decision;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** A decision that an edit carries out, and the one change that shows whether it still stands. */
public final class Outcome {
  public final Decision decision;

  /** The term that was added or given a synonym. Null for a rejection. */
  public final OWLEntity term;

  private final OWLOntologyChange witness;

  Outcome(Decision decision, OWLEntity term, OWLOntologyChange witness) {
    this.decision = decision;
    this.term = term;
    this.witness = witness;
  }

  /** False once it is undone, and true again once it is redone. */
  public boolean stands() {
    return witness.getOntology().containsAxiom(witness.getAxiom()) == witness.isAddAxiom();
  }
}
