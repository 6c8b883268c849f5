package ontogap.protege.server;

import java.util.concurrent.CancellationException;

/** Hears how long work is going, and may end it. */
@FunctionalInterface
public interface Monitor {
  /**
   * @param total 0 when it is not known
   * @throws CancellationException if the work should stop
   */
  void report(String stage, long done, long total);

  default void report(String stage) {
    report(stage, 0, 0);
  }
}
