package ontogap.protege.records;

import java.util.List;

public final class Suggestions {
  public Coverage coverage;
  public List<Suggestion> suggestions = List.of();
  public List<String> warnings = List.of();
}
