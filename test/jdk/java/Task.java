import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A scenario's task: it sleeps on the virtual clock, and notes what became of it. */
final class Task implements Runnable {
  record Spec(long duration, boolean fails, boolean interruptible, int priority, int children, long childDuration) {
    Spec(Line line) {
      this(line.nanos("duration"), line.flag("throws"), line.flag("interruptible"), line.number("priority"),
          line.number("children"), line.nanos("childDuration"));
    }

    Spec child() {
      return new Spec(childDuration, false, true, 0, 0, 0);
    }
  }

  static final class Failure extends RuntimeException {}

  /** The future that submit() queues in this task's place. */
  final class Submitted<T> extends FutureTask<T> {
    final Task task = Task.this;

    Submitted(T result) {
      super(Task.this, result);
    }

    @Override
    protected void done() {
      if (parent != null) parent.childDone();
    }
  }

  static final Comparator<Runnable> BY_PRIORITY =
      Comparator.comparing(Task::of, Comparator.<Task>comparingInt(task -> task.spec.priority).thenComparingInt(task -> task.id));

  final int id;
  /** Null while the task has neither started nor been handed back. */
  String outcome;
  Long startedAt;
  Long endedAt;
  boolean byCaller;

  private final Run run;
  private final Spec spec;
  private final Task parent;
  private final Thread caller = Thread.currentThread();
  private final List<Future<?>> children = new ArrayList<>();
  private Scheduler.Actor thread;
  /** While true, the thread is inside the call that hands this task over. */
  boolean beingHandedOver = true;

  Task(Run run, int id, Spec spec, Task parent) {
    this.run = run;
    this.id = id;
    this.spec = spec;
    this.parent = parent;
  }

  /** The task behind an element of the queue. */
  static Task of(Runnable queued) {
    return queued instanceof Task.Submitted<?> future ? future.task : (Task) queued;
  }

  @Override
  public void run() {
    thread = Scheduler.current();
    if (thread.task == null) thread.task = this;
    byCaller = thread == caller && beingHandedOver;
    startedAt = run.scheduler.now;
    outcome = "running";
    String end = "failed";
    try {
      awaitChildren();
      sleep();
      if (spec.fails) throw new Failure();
      end = "completed";
    } catch (InterruptedException stopped) {
      end = "interrupted";
    } finally {
      outcome = end;
      endedAt = run.scheduler.now;
      if (thread.task == this) thread.task = null;
    }
  }

  private void awaitChildren() throws InterruptedException {
    if (spec.children == 0) return;
    for (int i = 0; i < spec.children; i++) children.add(run.handOver(spec.child(), true, this));
    run.scheduler.endTurn();
    if (!childrenDone()) run.scheduler.block(Scheduler.Wait.CHILDREN, Scheduler.NEVER);
  }

  private boolean childrenDone() {
    return children.stream().allMatch(Future::isDone);
  }

  private void childDone() {
    if (endedAt == null && thread.wait == Scheduler.Wait.CHILDREN && childrenDone()) run.scheduler.wake(thread);
  }

  private void sleep() throws InterruptedException {
    if (spec.duration == 0) return;
    Scheduler.Wait wait = spec.interruptible ? Scheduler.Wait.SLEEP : Scheduler.Wait.DEAF_SLEEP;
    run.scheduler.block(wait, run.scheduler.after(spec.duration));
  }
}
