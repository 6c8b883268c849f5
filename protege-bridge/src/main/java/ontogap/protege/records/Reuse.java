package ontogap.protege.records;

import com.google.gson.annotations.SerializedName;

/** A class of another ontology that means the same as a suggested one. */
public final class Reuse {
  /** What accepting the suggestion does. */
  public enum Way {
    @SerializedName("iri")
    IRI("Reuse its IRI"),
    @SerializedName("mapping")
    MAPPING("Mint and map"),
    @SerializedName("no")
    NO("Neither");

    public final String wording;

    Way(String wording) {
      this.wording = wording;
    }
  }

  public String iri;
  public String label = "";
  public String definition = "";

  /** That ontology's IRI, or else the name of its file. */
  public String source = "";

  public Way how = Way.IRI;

  public Reuse with(Way way) {
    Reuse copy = Json.GSON.fromJson(Json.GSON.toJsonTree(this), Reuse.class);
    copy.how = way;
    return copy;
  }
}
