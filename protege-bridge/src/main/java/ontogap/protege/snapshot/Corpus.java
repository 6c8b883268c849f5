package ontogap.protege.snapshot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ontogap.protege.records.Problem;
import ontogap.protege.server.Input;
import ontogap.protege.server.Monitor;
import ontogap.protege.server.Upload;

/** The files and folders that the author chose as the ontology's texts. */
public final class Corpus {
  /**
   * What systems and editors leave beside a person's files. The command line passes over the same.
   */
  private static final Pattern HIDDEN =
      Pattern.compile("(?is)\\..*|~\\$.*|__MACOSX|thumbs\\.db|desktop\\.ini");

  public final List<Path> paths;

  /** The column or field that holds the text in tables and JSON Lines, or empty. */
  public final String field;

  public Corpus(List<Path> paths, String field) {
    this.paths = List.copyOf(paths);
    this.field = field;
  }

  public String name() {
    String first = nameOf(paths.get(0));
    return paths.size() == 1 ? first : first + " and " + (paths.size() - 1) + " more";
  }

  /**
   * Lists and fingerprints the files as they are now. The server decides which of them hold text.
   */
  public Input read(Monitor monitor) {
    var listing = new Listing(monitor);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new Problem(path + " does not exist. Choose the corpus again.");
      }
      listing.add(path, paths.size() == 1 && Files.isDirectory(path) ? "" : nameOf(path));
    }
    Map<String, Object> reference = new HashMap<>(Map.of("name", name(), "files", listing.files));
    reference.put("field", field.isEmpty() ? null : field);
    return new Input(reference, listing.uploads, listing.warnings);
  }

  private static String nameOf(Path path) {
    return (path.getFileName() == null ? path : path.getFileName()).toString();
  }

  private static final class Listing {
    final List<Map<String, String>> files = new ArrayList<>();
    final List<Upload> uploads = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    private final Set<Path> seen = new HashSet<>();
    private final Monitor monitor;

    Listing(Monitor monitor) {
      this.monitor = monitor;
    }

    /** Links are followed, but never in a circle. */
    void add(Path path, String name) {
      monitor.report("Reading the corpus");
      try {
        if (!seen.add(path.toRealPath())) {
          return;
        }
        if (Files.isDirectory(path)) {
          entriesOf(path)
              .forEach(entry -> add(entry, (name.isEmpty() ? "" : name + "/") + nameOf(entry)));
        } else if (Files.isRegularFile(path)) {
          Upload upload = Upload.of(path);
          uploads.add(upload);
          files.add(Map.of("name", name, "digest", upload.digest));
        }
      } catch (IOException unreadable) {
        warnings.add(
            path + " cannot be read, and was left out. Check the path and its permissions.");
      }
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
      try (var entries = Files.list(folder)) {
        return entries
            .filter(entry -> !HIDDEN.matcher(nameOf(entry)).matches())
            .sorted(Comparator.comparing(Corpus::nameOf))
            .collect(Collectors.toList());
      }
    }
  }
}
