/** Finding or starting the local server, and running jobs on it. All of it blocks. */
package ontogap.protege.server;
