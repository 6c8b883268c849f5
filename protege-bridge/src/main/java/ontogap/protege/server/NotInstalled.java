package ontogap.protege.server;

import ontogap.protege.records.Problem;

/** No server runs, and the program that would start one is nowhere to be found. */
public final class NotInstalled extends Problem {
  private static final long serialVersionUID = 1;

  NotInstalled() {
    super(
        "No ontogap server is running, and the ontogap program was not found. If it is installed, press "
            + "“Locate ontogap…”, or run `ontogap serve` in a terminal and press Analyse. To install it, run "
            + "`pip install .` in ontogap's source folder.");
  }
}
