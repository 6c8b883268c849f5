package ontogap.protege.records;

import java.util.List;

/** One line of the decision log. */
public final class Decision {
  public int version = 1;
  public String phrase;
  public Verdict decision;
  public Kind kind = Kind.CLASS;
  public String label;
  public String parent;
  public String synonymOf;
  public Scope scope;
  public List<String> abbreviations;
  public String definition;
  public String definitionSource;
  public Reuse reuse;
  public String time;

  public static Decision of(String phrase, Kind kind, Verdict verdict) {
    var line = new Decision();
    line.phrase = phrase;
    line.kind = kind;
    line.decision = verdict;
    return line;
  }
}
