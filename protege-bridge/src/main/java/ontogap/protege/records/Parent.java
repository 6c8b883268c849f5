package ontogap.protege.records;

public final class Parent {
  /** Null when the parent is itself a suggestion, which {@link #label} then names. */
  public String iri;

  public String label;
  public Double confidence;
  public String reason = "";

  public static Parent of(String iri, String label) {
    var parent = new Parent();
    parent.iri = iri;
    parent.label = label;
    return parent;
  }

  /** Equal when they are the same class, whatever is said in its favour. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Parent && identity().equals(((Parent) other).identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  private String identity() {
    return iri == null ? label : iri;
  }
}
