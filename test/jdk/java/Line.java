import java.util.HashMap;
import java.util.Map;

/** One line of input, as encode.js writes it: a verb, then name=value pairs. Times are in nanoseconds. */
record Line(String verb, Map<String, String> fields) {
  static Line parse(String text) {
    String[] words = text.split("[ =]");
    Map<String, String> fields = new HashMap<>();
    for (int i = 1; i < words.length; i += 2) fields.put(words[i], words[i + 1]);
    return new Line(words[0], fields);
  }

  boolean has(String name) { return fields.containsKey(name); }
  String text(String name) { return fields.get(name); }
  boolean flag(String name) { return Boolean.parseBoolean(text(name)); }
  int number(String name) { return Integer.parseInt(text(name)); }
  long nanos(String name) { return Long.parseLong(text(name)); }
}
