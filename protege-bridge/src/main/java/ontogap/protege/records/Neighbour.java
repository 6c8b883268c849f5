package ontogap.protege.records;

/** An existing class, and how alike its nearest name is. */
public final class Neighbour {
  public String iri;
  public String label;
  public double similarity;

  public static Neighbour of(String iri, String label) {
    var neighbour = new Neighbour();
    neighbour.iri = iri;
    neighbour.label = label;
    return neighbour;
  }
}
