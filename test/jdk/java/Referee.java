import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Reads scenarios from standard input, runs each on a real executor, and prints a line of JSON for each. */
public final class Referee {
  private Referee() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    Run run = null;
    for (String text; (text = input.readLine()) != null; ) {
      Line line = Line.parse(text);
      switch (line.verb()) {
        case "pool" -> run = new Run(line);
        case "end" -> System.out.println(run.finish());
        default -> run.take(line);
      }
    }
  }
}
