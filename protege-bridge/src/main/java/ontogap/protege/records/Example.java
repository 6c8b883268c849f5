package ontogap.protege.records;

/** A sentence of the corpus. Offsets count code points from the start of the document. */
public final class Example {
  public String document;
  public int start;
  public int end;
  public String sentence;
  public int sentenceStart;

  public String before() {
    return sentence.substring(0, index(start));
  }

  public String phrase() {
    return sentence.substring(index(start), index(end));
  }

  public String after() {
    return sentence.substring(index(end));
  }

  private int index(int offset) {
    int length = sentence.codePointCount(0, sentence.length());
    return sentence.offsetByCodePoints(0, Math.max(0, Math.min(offset - sentenceStart, length)));
  }
}
