package ontogap.protege.edits;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The ways in which an IRI's last part spells several words. */
enum Naming {
  UPPER_CAMEL("(\\p{Lu}\\p{Ll}+){2,}", "", Naming::capitalise, Naming::capitalise),
  LOWER_CAMEL("\\p{Ll}+(\\p{Lu}\\p{Ll}+)+", "", word -> word, Naming::capitalise),
  SNAKE("\\p{Ll}+(_\\p{Ll}+)+", "_", word -> word, word -> word),
  SENTENCE_SNAKE("\\p{Lu}\\p{Ll}+(_\\p{Ll}+)+", "_", Naming::capitalise, word -> word),
  TITLE_SNAKE("\\p{Lu}\\p{Ll}+(_\\p{Lu}\\p{Ll}+)+", "_", Naming::capitalise, Naming::capitalise),
  KEBAB("\\p{Ll}+(-\\p{Ll}+)+", "-", word -> word, word -> word);

  private final Pattern pattern;
  private final String separator;
  private final UnaryOperator<String> firstWord;
  private final UnaryOperator<String> laterWord;

  Naming(
      String pattern,
      String separator,
      UnaryOperator<String> firstWord,
      UnaryOperator<String> laterWord) {
    this.pattern = Pattern.compile(pattern);
    this.separator = separator;
    this.firstWord = firstWord;
    this.laterWord = laterWord;
  }

  static Optional<Naming> of(String name) {
    return Arrays.stream(values())
        .filter(naming -> naming.pattern.matcher(name).matches())
        .findFirst();
  }

  /** Letters and digits only, so that any label gives a valid IRI. */
  String spell(String label) {
    String plain = Normalizer.normalize(label, Normalizer.Form.NFKD).replaceAll("[\\p{M}'’]", "");
    String[] words = plain.replaceAll("[^\\p{L}\\p{Nd}]+", " ").strip().split(" ");
    String first = firstWord.apply(words[0].isEmpty() ? "term" : words[0]);
    return first
        + Arrays.stream(words)
            .skip(1)
            .map(word -> separator + laterWord.apply(word))
            .collect(Collectors.joining());
  }

  private static String capitalise(String word) {
    int cut = word.offsetByCodePoints(0, 1);
    return word.substring(0, cut).toUpperCase(Locale.ROOT) + word.substring(cut);
  }
}
