package ontogap.protege.server;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import ontogap.protege.records.Problem;

/** An ontology's file with its catalog and imports, named relative to its folder. */
final class Bundle {
  private static final int HEAD_BYTES = 1 << 14;
  private static final Pattern ONTOLOGY_FILE =
      Pattern.compile("(?i).*\\.(owl|rdf|ttl|obo|ofn|omn|owx|nt|jsonld|json|xml)");

  private final File folder;
  private final String root;
  private final Map<String, Upload> files = new TreeMap<>();

  Bundle(Path file) {
    folder = file.toAbsolutePath().getParent().toFile();
    root = file.getFileName().toString();
    attach(root);
  }

  Input input() {
    List<Map<String, String>> named = new ArrayList<>();
    files.forEach((name, upload) -> named.add(Map.of("name", name, "digest", upload.digest)));
    return new Input(
        Map.of("kind", "bundle", "root", root, "files", named),
        List.copyOf(files.values()),
        List.of());
  }

  /** Adds those of the files that exist, and says whether any is new. */
  boolean add(List<String> names) {
    int before = files.size();
    for (String name : names) {
      if (!files.containsKey(name) && new File(folder, name).isFile()) {
        attach(name);
      }
    }
    return files.size() > before;
  }

  /** The files beside those in the bundle that may declare one of these IRIs as their own. */
  List<String> mentioning(List<String> iris) {
    var directories = new TreeSet<String>();
    if (!iris.isEmpty()) {
      files.keySet().forEach(name -> directories.add(name.substring(0, name.lastIndexOf('/') + 1)));
    }
    List<String> found = new ArrayList<>();
    for (String directory : directories) {
      String[] names = new File(folder, directory).list();
      for (String name : Objects.requireNonNullElse(names, new String[0])) {
        if (ONTOLOGY_FILE.matcher(name).matches() && mentions(directory + name, iris)) {
          found.add(directory + name);
        }
      }
    }
    return found;
  }

  private boolean mentions(String name, List<String> iris) {
    try (var in = new FileInputStream(new File(folder, name))) {
      String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
      return iris.stream().anyMatch(iri -> head.contains(iri.replaceFirst("[/#]+$", "")));
    } catch (IOException unreadable) {
      return false;
    }
  }

  private void attach(String name) {
    Path file = new File(folder, name).toPath();
    try {
      files.put(name, Upload.of(file));
    } catch (IOException error) {
      throw new Problem(
          file + " cannot be read. Choose the ontologies to reuse from again.", error);
    }
  }
}
