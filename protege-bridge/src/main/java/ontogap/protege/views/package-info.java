/**
 * The tab. Each part draws itself from the session, and has a name by which tests and screen
 * readers find it.
 */
package ontogap.protege.views;
