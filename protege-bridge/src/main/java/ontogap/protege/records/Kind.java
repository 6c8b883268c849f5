package ontogap.protege.records;

import com.google.gson.annotations.SerializedName;

public enum Kind {
  @SerializedName("class")
  CLASS,
  @SerializedName("synonym")
  SYNONYM
}
