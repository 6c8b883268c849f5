package ontogap.protege.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Json;
import ontogap.protege.records.Problem;

/**
 * The log that the command line keeps beside an ontology. It waits in memory while there is no
 * file.
 */
public final class DecisionLog {
  private Path path;
  private String unsaved = "";

  /**
   * @param ontologyFile null if the ontology has none
   */
  public DecisionLog(Path ontologyFile) {
    path = ontologyFile == null ? null : beside(ontologyFile);
  }

  /** Follows the ontology when it is first saved, or saved under another name. */
  public synchronized void moveBeside(Path ontologyFile) {
    Path target = beside(ontologyFile);
    if (!target.equals(path)) {
      String text = text();
      if (!text.isEmpty()) {
        write(target, text);
      }
      path = target;
      unsaved = "";
    }
  }

  public synchronized boolean isSaved() {
    return unsaved.isEmpty();
  }

  /** Read anew each time, since other programs append to it too. */
  public synchronized String text() {
    if (path == null || Files.notExists(path)) {
      return unsaved;
    }
    try {
      return new String(Files.readAllBytes(path), UTF_8).replaceFirst("^\uFEFF", "");
    } catch (IOException error) {
      throw new Problem(path + " cannot be read. Check its permissions.", error);
    }
  }

  public synchronized void append(Collection<Decision> decisions) {
    var lines = new StringBuilder();
    for (Decision decision : decisions) {
      decision.time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
      lines.append(Json.GSON.toJson(decision)).append('\n');
    }
    if (path == null) {
      unsaved += lines;
    } else if (lines.length() > 0) {
      write(path, lines.toString());
    }
  }

  /** Oldest first. */
  public synchronized List<Decision> read() {
    List<Decision> decisions = new ArrayList<>();
    String[] lines = text().split("\n");
    for (int index = 0; index < lines.length; index++) {
      if (!lines[index].isBlank()) {
        decisions.add(parse(lines[index], index + 1));
      }
    }
    return decisions;
  }

  private Decision parse(String line, int number) {
    Decision decision;
    try {
      decision = Json.GSON.fromJson(line, Decision.class);
    } catch (JsonParseException error) {
      decision = null;
    }
    if (decision == null || decision.phrase == null || decision.decision == null) {
      throw new Problem(
          path + ", line " + number + " is not a decision. Mend or delete that line.");
    }
    return decision;
  }

  /** One write in append mode, so that several programs can share the log. */
  private static void write(Path file, String lines) {
    try (var log = FileChannel.open(file, CREATE, APPEND)) {
      long size = log.size();
      ByteBuffer bytes = UTF_8.encode(size == 0 || endsItsLine(file) ? lines : "\n" + lines);
      log.write(bytes);
      if (bytes.hasRemaining()) {
        log.truncate(size);
        throw new IOException("The disk is full");
      }
      log.force(false);
    } catch (IOException error) {
      throw new Problem(
          "The decision could not be saved in "
              + file
              + ". Check the folder's permissions "
              + "and free space, or save the ontology in another folder.",
          error);
    }
  }

  private static boolean endsItsLine(Path file) throws IOException {
    try (var log = new RandomAccessFile(file.toFile(), "r")) {
      log.seek(log.length() - 1);
      return log.read() == '\n';
    }
  }

  private static Path beside(Path ontologyFile) {
    return ontologyFile.resolveSibling(ontologyFile.getFileName() + ".decisions.jsonl");
  }
}
