/**
 * What the tab shows, tied to Protégé's model. Call it on the event thread; it does its long work
 * elsewhere.
 */
package ontogap.protege.session;
