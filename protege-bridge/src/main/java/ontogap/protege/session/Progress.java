package ontogap.protege.session;

public final class Progress {
  public final String stage;
  public final long done;

  /** 0 when it is not known. */
  public final long total;

  Progress(String stage, long done, long total) {
    this.stage = stage;
    this.done = done;
    this.total = total;
  }
}
