package ontogap.protege.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ontogap.protege.records.Problem;

/** Finds the running server or starts one, and stops only one that it started. */
public final class Servers {
  private static final long START_SECONDS = 180;
  private static final long STOP_SECONDS = 10;
  private static final int OUTPUT_LINES = 3;

  private final Path home;
  private final Supplier<Optional<Path>> program;
  private Process started;
  private Path output;

  /**
   * @param home the folder of server.json
   */
  public Servers(Path home, Supplier<Optional<Path>> program) {
    this.home = home;
    this.program = program;
  }

  public static Path defaultHome() {
    String moved = System.getenv().getOrDefault("ONTOGAP_HOME", "");
    return moved.isEmpty() ? Path.of(System.getProperty("user.home"), ".ontogap") : Path.of(moved);
  }

  public Optional<Server> find() {
    return ServerFile.find(home.resolve("server.json"));
  }

  public Server findOrStart(Monitor monitor) {
    monitor.report("Looking for the server");
    return find().orElseGet(() -> awaitStart(monitor));
  }

  public synchronized void stopOwn() {
    if (started == null) {
      return;
    }
    // On Windows the command is a launcher, and the server is its child.
    List<ProcessHandle> children = started.descendants().collect(Collectors.toList());
    started.destroy();
    if (!endsWithin(started, STOP_SECONDS * 1000)) {
      started.destroyForcibly();
    }
    children.forEach(ProcessHandle::destroy);
    started = null;
  }

  private Server awaitStart(Monitor monitor) {
    Process process = start();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    while (System.nanoTime() < deadline) {
      monitor.report("Starting the server");
      boolean ended = endsWithin(process, 200);
      // Ours also ends when another has started in the meantime, and that one will do.
      Optional<Server> server = find();
      if (server.isPresent()) {
        return server.get();
      }
      if (ended) {
        throw new Problem(
            "The ontogap server stopped as it started. Run `ontogap serve` in a terminal, "
                + "and press Analyse once it is up.\n"
                + lastOutput());
      }
    }
    stopOwn();
    throw new Problem(
        "The ontogap server did not start within "
            + START_SECONDS
            + " seconds. Run `ontogap serve` in a terminal, and press Analyse once it is up.");
  }

  /** Protégé's windows share one server, which a cancelled analysis may have left starting. */
  private synchronized Process start() {
    if (started != null && started.isAlive()) {
      return started;
    }
    Path command = program.get().orElseThrow(NotInstalled::new);
    try {
      output = Files.createTempFile("ontogap-server", ".log");
      output.toFile().deleteOnExit();
      var builder =
          new ProcessBuilder(command.toString(), "serve", "--port", "0")
              .redirectErrorStream(true)
              .redirectOutput(output.toFile());
      builder.environment().put("ONTOGAP_HOME", home.toAbsolutePath().toString());
      started = builder.start();
      return started;
    } catch (IOException error) {
      throw new Problem(
          error.getMessage() + ". Run `ontogap serve` in a terminal, and press Analyse.", error);
    }
  }

  private synchronized String lastOutput() {
    try {
      String[] lines = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).split("\\R");
      return String.join(
          "\n", List.of(lines).subList(Math.max(0, lines.length - OUTPUT_LINES), lines.length));
    } catch (IOException unreadable) {
      return "";
    }
  }

  private static boolean endsWithin(Process process, long milliseconds) {
    try {
      return process.waitFor(milliseconds, TimeUnit.MILLISECONDS);
    } catch (InterruptedException error) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
