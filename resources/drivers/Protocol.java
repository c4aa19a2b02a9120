import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Properties;

/** The driver's side of LockLab's lines, for the drivers in Java. All calls are on one thread. */
final class Protocol {
  interface Acquire {
    /** Returns what releases it, or null if it was refused. The patience is in ms, or -1. */
    AutoCloseable acquire(String name, boolean reads, long patience) throws Exception;
  }

  static final String ADDRESS = System.getenv("LOCKLAB_ADDRESS");
  static final String KIND = System.getenv("LOCKLAB_KIND");

  static int setting(String name) {
    return Integer.parseInt(System.getenv("LOCKLAB_" + name));
  }

  static void say(String words) {
    System.out.print("locklab " + words.replace('\n', ' ') + "\n");
  }

  /** As Maven has recorded it in the library's jar. */
  static String versionOf(String group, String artifact) throws Exception {
    Properties pom = new Properties();
    try (var file = Protocol.class.getResourceAsStream("/META-INF/maven/" + group + "/" + artifact + "/pom.properties")) {
      if (file != null) pom.load(file);
    }
    return pom.getProperty("version", "of unknown version");
  }

  static void serve(String library, Acquire locks) throws Exception {
    Deque<AutoCloseable> held = new ArrayDeque<>();
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
    say("ready " + library);
    for (String line; (line = lines.readLine()) != null; ) {
      String[] words = line.split(" ");
      try {
        if (words[0].equals("release")) {
          held.pop().close();
          say("released");
          continue;
        }
        long patience = Long.parseLong(words[3]);
        AutoCloseable hold = locks.acquire(words[1], words[2].equals("read"), patience > 0 ? patience : -1);
        if (hold != null) held.push(hold);
        say(hold != null ? "granted" : "refused");
      } catch (Exception error) {
        say("error " + error.getClass().getSimpleName() + ": " + error.getMessage());
      }
    }
    Runtime.getRuntime().halt(0);
  }
}
