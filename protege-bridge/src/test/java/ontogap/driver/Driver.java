package ontogap.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.model.OWLEditorKitHook;

/**
 * Lets tests/plugin call the methods of {@link Author} inside a running Protégé. It is a bundle of
 * its own, and is never shipped. A call is one line: the method and its arguments, URL-encoded and
 * set apart by spaces.
 */
public final class Driver extends OWLEditorKitHook {
  @Override
  public void initialise() {
    var thread = new Thread(this::serve, "driver");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void dispose() {}

  private void serve() {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(
          new InetSocketAddress(
              InetAddress.getLoopbackAddress(), Integer.getInteger("driver.port")));
      var calls = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      var answers = new PrintWriter(socket.getOutputStream(), true, UTF_8);
      var author = new Author(getEditorKit());
      calls.lines().forEach(call -> answers.println(answer(author, call.split(" ", -1))));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static String answer(Author author, String[] call) {
    try {
      Method method =
          Arrays.stream(Author.class.getMethods())
              .filter(each -> each.getName().equals(call[0]))
              .findAny()
              .orElseThrow();
      Object[] arguments =
          Arrays.stream(call).skip(1).map(each -> URLDecoder.decode(each, UTF_8)).toArray();
      var task = new FutureTask<>(() -> method.invoke(author, arguments));
      SwingUtilities.invokeLater(task);
      return "ok " + URLEncoder.encode(String.valueOf(task.get()), UTF_8);
    } catch (Exception failure) {
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      return "failed " + URLEncoder.encode(trace.toString(), UTF_8);
    }
  }
}
