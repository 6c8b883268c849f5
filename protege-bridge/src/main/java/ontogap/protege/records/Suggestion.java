package ontogap.protege.records;

import java.util.List;

public final class Suggestion {
  public Kind kind = Kind.CLASS;
  public String label;

  /** The wording in the corpus. Decisions refer to it. */
  public String phrase;

  public Double confidence;

  /** ACCEPT when the log accepts it but the ontology does not hold it yet. */
  public Verdict decision;

  public List<Parent> parents = List.of();
  public Neighbour synonymOf;
  public Scope scope;
  public String definition = "";
  public String definitionSource = "";
  public Integer count;
  public int documents;
  public List<String> variants = List.of();
  public List<String> abbreviations = List.of();
  public List<Example> examples = List.of();
  public Example definingSentence;
  public List<Neighbour> nearest = List.of();

  /** Null unless another ontology has the class. */
  public Reuse reuse;

  /** A suggestion that does not come from the server, and so has no evidence. */
  public static Suggestion bare(Kind kind, String phrase) {
    var suggestion = new Suggestion();
    suggestion.kind = kind;
    suggestion.label = phrase;
    suggestion.phrase = phrase;
    return suggestion;
  }
}
