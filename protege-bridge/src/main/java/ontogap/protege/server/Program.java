package ontogap.protege.server;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Looks for the installed ontogap command. */
public final class Program {
  private Program() {}

  /**
   * @param chosen where the author said that it is, or empty
   */
  public static Optional<Path> find(String chosen) {
    String system = System.getProperty("os.name");
    String name = system.startsWith("Windows") ? "ontogap.exe" : "ontogap";
    List<String> folders =
        new ArrayList<>(
            List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)));
    // A program that is started from the desktop does not get the shell's PATH.
    folders.add(Path.of(System.getProperty("user.home"), ".local", "bin").toString());
    if (system.startsWith("Mac")) {
      folders.addAll(List.of("/opt/homebrew/bin", "/usr/local/bin"));
    }
    List<File> places = new ArrayList<>(List.of(new File(chosen)));
    folders.forEach(folder -> places.add(new File(folder, name)));
    return places.stream()
        .filter(place -> place.isAbsolute() && place.isFile() && place.canExecute())
        .findFirst()
        .map(File::toPath);
  }
}
