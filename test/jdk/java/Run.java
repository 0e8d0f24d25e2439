import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;

/** One scenario on one real executor. */
final class Run {
  final Scheduler scheduler = new Scheduler();
  final List<Task> tasks = new ArrayList<>();
  final Pool pool;
  int threadsCreated;

  private final Report report = new Report(this);
  private final Traffic traffic = new Traffic(this);

  Run(Line spec) throws ReflectiveOperationException {
    ThreadFactory threads = worker -> scheduler.new Actor(++threadsCreated, worker);
    // Tomcat's is found by name, so that the rest compiles without its jars.
    pool = spec.flag("eager")
        ? (Pool) Class.forName("TomcatPool").getDeclaredConstructor(Line.class, Scheduler.class, ThreadFactory.class)
            .newInstance(spec, scheduler, threads)
        : new JdkPool(spec, scheduler, threads);
    pool.allowCoreThreadTimeOut(spec.flag("allowCoreTimeout"));
    pool.setPolicy(spec.text("policy"));
  }

  /** Takes an action or a snapshot. They must come in order of time. */
  void take(Line step) {
    advanceTo(step.nanos("at"));
    switch (step.verb()) {
      case "execute", "submit" -> scheduler.new Actor(0, () -> {
        for (int i = 0; i < step.number("count"); i++) call(step);
      }).start();
      case "traffic" -> traffic.start(step);
      case "set" -> Setters.apply(step, pool, scheduler);
      case "prestart" -> pool.prestartCoreThread();
      case "prestartAll" -> pool.prestartAllCoreThreads();
      case "shutdown" -> pool.shutdown();
      case "shutdownNow" -> pool.shutdownNow().forEach(queued -> Task.of(queued).outcome = "drained");
      case "snapshot" -> report.snapshot();
      default -> throw new IllegalArgumentException(step.toString());
    }
    scheduler.settle();
  }

  /** Ends the run, and returns its report. */
  String finish() {
    String json = report.json();
    pool.shutdownNow();
    scheduler.close();
    return json;
  }

  /** Hands over one of an action's tasks, as a caller that catches what is thrown at it. */
  void call(Line action) {
    try {
      handOver(new Task.Spec(action), action.verb().equals("submit"), null);
    } catch (RejectedExecutionException | StackOverflowError | Task.Failure thrown) {
      // The task's outcome says what happened.
    }
  }

  /** Makes one call to the pool from the current thread, and throws what that throws. */
  Future<?> handOver(Task.Spec spec, boolean submit, Task parent) {
    scheduler.awaitTurn();
    Task task = new Task(this, tasks.size() + 1, spec, parent);
    tasks.add(task);
    try {
      if (submit) return pool.submit(task);
      pool.execute(task);
      return null;
    } catch (RejectedExecutionException | StackOverflowError thrown) {
      if (task.outcome == null) task.outcome = "rejected";
      throw thrown;
    } finally {
      task.beingHandedOver = false;
    }
  }

  private void advanceTo(long time) {
    while (Math.min(scheduler.nextTimer(), traffic.nextArrival()) <= time) {
      if (scheduler.nextTimer() <= traffic.nextArrival()) {
        scheduler.fireTimer();
      } else {
        scheduler.now = traffic.nextArrival();
        traffic.arrive();
      }
    }
    scheduler.now = time;
  }
}
