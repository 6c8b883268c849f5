package ontogap.protege.snapshot;

import static ontogap.protege.server.Uploads.UNWATCHED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ontogap.protege.records.Problem;
import ontogap.protege.server.Input;
import ontogap.protege.server.Uploads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorpusTest {
  @TempDir Path folder;

  @Test
  void namesFilesWithinTheFolderAndPassesOverHiddenOnes() throws IOException {
    for (String name : List.of("b.txt", "a/c.md", ".git/config", "~$b.docx", "a/Thumbs.db")) {
      write(name);
    }
    assertEquals(List.of("a/c.md", "b.txt"), names(read(folder)));
    assertEquals(
        List.of("a/c.md", "b.txt"), names(read(folder.resolve("a"), folder.resolve("b.txt"))));
    assertEquals(List.of("c.md"), names(read(folder.resolve("a/c.md"))));
  }

  @Test
  void aMissingCorpusIsNamed() {
    Problem problem = assertThrows(Problem.class, () -> read(folder.resolve("gone")));
    assertTrue(problem.getMessage().contains("gone does not exist"));
  }

  @Test
  void aFileThatChangedSinceItWasListedIsNotSent() throws IOException {
    write("a.txt");
    Input input = read(folder);
    Files.writeString(folder.resolve("a.txt"), "Other words.");
    assertThrows(Problem.class, () -> Uploads.contentOf(input.uploads.get(0)));
  }

  private void write(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), name);
  }

  private static Input read(Path... paths) {
    return new Corpus(List.of(paths), "").read(UNWATCHED);
  }

  private static List<Object> names(Input input) {
    return ((List<?>) input.reference.get("files"))
        .stream().map(file -> ((Map<?, ?>) file).get("name")).collect(Collectors.toList());
  }
}
