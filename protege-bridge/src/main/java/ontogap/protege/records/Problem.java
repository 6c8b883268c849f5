package ontogap.protege.records;

/** A failure whose message is written for the author: it gives the cause and the remedy. */
public class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Problem(String message) {
    super(message);
  }

  public Problem(String message, Throwable cause) {
    super(message, cause);
  }
}
