package ontogap.protege.records;

public final class Coverage {
  public int classes;
  public int phrases;
  public int mentions;
  public double covered;
  public double score;

  /** Null in the figures that come with suggestions. */
  public Double fit;
}
