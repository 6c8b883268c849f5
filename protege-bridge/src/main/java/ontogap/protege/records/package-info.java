/** The server's records, as far as the plugin reads them, and what every other package shares. */
package ontogap.protege.records;
