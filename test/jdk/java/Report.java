import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** What a run shows, as JSON. Every count but threadsCreated is the executor's own. */
final class Report {
  private final Run run;
  private final List<String> snapshots = new ArrayList<>();
  private final List<String> places = new ArrayList<>();

  Report(Run run) {
    this.run = run;
  }

  void snapshot() {
    Pool pool = run.pool;
    snapshots.add(object(
        "now", millis(run.scheduler.now),
        "shutdown", pool.isShutdown(),
        "terminated", pool.isTerminated(),
        "poolSize", pool.getPoolSize(),
        "activeCount", pool.getActiveCount(),
        "queueSize", pool.getQueue().size(),
        "largestPoolSize", pool.getLargestPoolSize(),
        "completedTaskCount", pool.getCompletedTaskCount(),
        "threadsCreated", run.threadsCreated));
    places.add(object(
        "workers", run.scheduler.live.stream().filter(actor -> actor.number > 0).map(Report::worker).toList(),
        "head", pool.getQueue().isEmpty() ? null : Task.of(pool.getQueue().peek()).id));
  }

  String json() {
    Set<Task> queued = new HashSet<>();
    run.pool.getQueue().forEach(element -> queued.add(Task.of(element)));
    List<String> tasks = run.tasks.stream().map(task -> task(task, queued.contains(task))).toList();
    return object("snapshots", snapshots, "tasks", tasks, "places", places);
  }

  private static String worker(Scheduler.Actor worker) {
    boolean timed = worker.deadline != Scheduler.NEVER;
    String state = worker.wait != Scheduler.Wait.WORK ? "busy" : timed ? "poll" : "take";
    return object(
        "id", worker.number,
        "state", quote(state),
        "task", worker.task == null ? null : worker.task.id,
        "idleUntil", state.equals("poll") ? millis(worker.deadline) : null);
  }

  private static String task(Task task, boolean queued) {
    // A task that never ran, was not handed back and is not in the queue has been dropped.
    String outcome = task.outcome != null ? task.outcome : queued ? "queued" : "discarded";
    return object(
        "id", task.id,
        "outcome", quote(outcome),
        "startedAt", millis(task.startedAt),
        "endedAt", millis(task.endedAt),
        "byCaller", task.byCaller);
  }

  private static Double millis(Long nanos) {
    return nanos == null ? null : nanos / 1e6;
  }

  private static String quote(Object word) {
    return "\"" + word + "\"";
  }

  private static String object(Object... namesAndValues) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    for (int i = 0; i < namesAndValues.length; i += 2) json.add(quote(namesAndValues[i]) + ":" + namesAndValues[i + 1]);
    return json.toString();
  }
}
