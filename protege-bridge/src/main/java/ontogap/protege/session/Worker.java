package ontogap.protege.session;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.SwingUtilities;
import ontogap.protege.records.Problem;
import ontogap.protege.server.Monitor;
import org.slf4j.LoggerFactory;

/**
 * Runs one task at a time off the event thread. A task that was cancelled or replaced is never
 * heard from.
 */
final class Worker {
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          task -> {
            var worker = new Thread(task, "ontogap");
            worker.setDaemon(true);
            return worker;
          });
  private final Runnable onProgress;
  private final Consumer<Problem> onFailure;

  private volatile Object current;
  private Progress progress;

  Worker(Runnable onProgress, Consumer<Problem> onFailure) {
    this.onProgress = onProgress;
    this.onFailure = onFailure;
  }

  /** Null while nothing runs. */
  Progress progress() {
    return progress;
  }

  <T> void start(Function<Monitor, T> work, Consumer<T> onResult) {
    var task = new Object();
    current = task;
    progress = new Progress("Starting", 0, 0);
    Monitor monitor =
        (stage, done, total) -> {
          if (current != task) {
            throw new CancellationException();
          }
          tell(
              task,
              () -> {
                progress = new Progress(stage, done, total);
                onProgress.run();
              });
        };
    thread.execute(
        () -> {
          try {
            T result = work.apply(monitor);
            end(task, () -> onResult.accept(result));
          } catch (CancellationException cancelled) {
            end(task, onProgress);
          } catch (Problem problem) {
            end(task, () -> onFailure.accept(problem));
          } catch (RuntimeException | OutOfMemoryError fault) {
            LoggerFactory.getLogger(Worker.class).error("ontogap failed", fault);
            end(
                task,
                () ->
                    onFailure.accept(
                        new Problem(
                            "The plugin failed (" + fault + "). Window > Show log has the details.",
                            fault)));
          }
        });
  }

  void cancel() {
    current = null;
    progress = null;
  }

  void dispose() {
    cancel();
    thread.shutdown();
  }

  private void end(Object task, Runnable news) {
    tell(
        task,
        () -> {
          cancel();
          news.run();
        });
  }

  private void tell(Object task, Runnable news) {
    SwingUtilities.invokeLater(
        () -> {
          if (current == task) {
            news.run();
          }
        });
  }
}
