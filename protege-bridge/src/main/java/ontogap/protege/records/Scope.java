package ontogap.protege.records;

import com.google.gson.annotations.SerializedName;

/** How a synonym's meaning relates to its class's. */
public enum Scope {
  @SerializedName("exact")
  EXACT("Exact"),
  @SerializedName("narrow")
  NARROW("Narrow"),
  @SerializedName("broad")
  BROAD("Broad"),
  @SerializedName("related")
  RELATED("Related");

  /** As it is spelt within the names of annotation properties. */
  public final String word;

  Scope(String word) {
    this.word = word;
  }
}
