package ontogap.protege.edits;

import org.protege.editor.owl.model.entity.OWLEntityCreationException;
import org.protege.editor.owl.model.entity.OWLEntityCreationSet;
import org.semanticweb.owlapi.model.OWLEntity;

/** Makes an entity as the author's "New entities" preferences say, without applying its changes. */
@FunctionalInterface
public interface Minter {
  OWLEntityCreationSet<? extends OWLEntity> mint(Class<? extends OWLEntity> type, String name)
      throws OWLEntityCreationException;
}
