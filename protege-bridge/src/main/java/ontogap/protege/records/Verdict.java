package ontogap.protege.records;

import com.google.gson.annotations.SerializedName;

public enum Verdict {
  @SerializedName("undecided")
  UNDECIDED,
  @SerializedName("accept")
  ACCEPT,
  @SerializedName("reject")
  REJECT
}
