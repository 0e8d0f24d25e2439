/** A stream of evenly spaced tasks, and the threads that hand them over. */
final class Traffic {
  private final Run run;
  private final Line action;
  private final double rate;
  private long arrived;
  private long taken;
  private int busyCallers;

  Traffic(Run run, Line action) {
    this.run = run;
    this.action = action;
    rate = Double.parseDouble(action.text("rate"));
  }

  long nextArrival() {
    return rate == 0 ? Scheduler.NEVER : action.nanos("at") + Math.round(arrived * 1e9 / rate);
  }

  void arrive() {
    arrived++;
    if (busyCallers == action.number("callers")) return;
    busyCallers++;
    run.scheduler.new Actor(0, () -> {
      while (taken < arrived) {
        taken++;
        run.call(action);
      }
      busyCallers--;
    }).start();
  }
}
