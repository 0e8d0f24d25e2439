import java.util.ArrayDeque;
import java.util.Deque;

/** Evenly spaced tasks, and the threads that hand them over. The threads and their backlog outlast a stream. */
final class Traffic {
  private final Run run;
  private final Deque<Line> backlog = new ArrayDeque<>();
  private Line stream;
  private double rate;
  private long arrivals;
  private int callers;
  private int busyCallers;

  Traffic(Run run) {
    this.run = run;
  }

  void start(Line action) {
    stream = action;
    rate = Double.parseDouble(action.text("rate"));
    arrivals = 0;
    if (rate > 0) callers = action.number("callers");
    startCallers();
  }

  long nextArrival() {
    return rate == 0 ? Scheduler.NEVER : stream.nanos("at") + Math.round(arrivals * 1e9 / rate);
  }

  void arrive() {
    arrivals++;
    backlog.add(stream);
    startCallers();
  }

  private void startCallers() {
    while (!backlog.isEmpty() && busyCallers < callers) {
      busyCallers++;
      run.scheduler.new Actor(0, this::handOverBacklog).start();
      run.scheduler.settle();
    }
  }

  private void handOverBacklog() {
    while (!backlog.isEmpty() && busyCallers <= callers) run.call(backlog.remove());
    busyCallers--;
  }
}
