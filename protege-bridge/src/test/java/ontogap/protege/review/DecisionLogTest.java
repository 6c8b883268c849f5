package ontogap.protege.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ontogap.protege.records.Decision;
import ontogap.protege.records.Kind;
import ontogap.protege.records.Problem;
import ontogap.protege.records.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionLogTest {
  private static final List<Decision> KALE =
      List.of(Decision.of("kale", Kind.CLASS, Verdict.REJECT));

  @TempDir Path folder;

  @Test
  void itWaitsForTheFirstSaveAndFollowsLaterOnes() throws IOException {
    var log = new DecisionLog(null);
    log.append(KALE);
    assertFalse(log.isSaved());
    String text = log.text();
    for (String name : List.of("a.ttl", "a.ttl", "b.owl")) {
      log.moveBeside(folder.resolve(name));
      assertEquals(text, Files.readString(folder.resolve(name + ".decisions.jsonl")));
    }
    assertTrue(log.isSaved());
  }

  @Test
  void itAddsToALogAsATextEditorLeftIt() throws IOException {
    Files.writeString(
        folder.resolve("a.ttl.decisions.jsonl"),
        "\uFEFF{\"phrase\": \"a\", \"decision\": \"accept\"}\r\n\r\n{\"phrase\": \"b\", \"decision\": \"reject\"}");
    var log = new DecisionLog(folder.resolve("a.ttl"));
    log.append(KALE);
    assertEquals(3, log.read().size());
  }

  @Test
  void aBrokenLineIsNamed() throws IOException {
    Files.writeString(folder.resolve("a.ttl.decisions.jsonl"), "\n<<<<<<< HEAD\n");
    Problem problem = assertThrows(Problem.class, new DecisionLog(folder.resolve("a.ttl"))::read);
    assertTrue(problem.getMessage().contains("a.ttl.decisions.jsonl, line 2"));
  }
}
