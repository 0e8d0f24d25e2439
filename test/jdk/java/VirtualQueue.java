import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;

/** A real queue, with its waiting moved to the virtual clock. */
class VirtualQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
  /** A bound that can change, which no JDK queue has. */
  int resizableCapacity = Integer.MAX_VALUE;

  private final Scheduler scheduler;
  private final BlockingQueue<Runnable> real;
  private final boolean newestFirst;
  private final Deque<Waiter> waiters = new ArrayDeque<>();

  private static final class Waiter {
    final Scheduler.Actor thread = Scheduler.current();
    Runnable handed;
  }

  VirtualQueue(Scheduler scheduler, BlockingQueue<Runnable> real, boolean newestFirst) {
    this.scheduler = scheduler;
    this.real = real;
    this.newestFirst = newestFirst;
  }

  @Override
  public boolean offer(Runnable task) {
    if (real instanceof SynchronousQueue) {
      if (waiters.isEmpty()) return false;
      wakeOne().handed = task;
      return true;
    }
    return signalIf(size() < resizableCapacity && real.offer(task));
  }

  /** Wakes a waiter if a task was stored. */
  final boolean signalIf(boolean stored) {
    if (stored && !waiters.isEmpty()) wakeOne();
    return stored;
  }

  private Waiter wakeOne() {
    Waiter waiter = newestFirst ? waiters.removeLast() : waiters.removeFirst();
    scheduler.wake(waiter.thread);
    return waiter;
  }

  @Override
  public Runnable take() throws InterruptedException {
    return await(Scheduler.NEVER);
  }

  @Override
  public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
    return await(scheduler.after(unit.toNanos(timeout)));
  }

  private Runnable await(long deadline) throws InterruptedException {
    if (Thread.interrupted()) throw new InterruptedException();
    Runnable task = real.poll();
    while (task == null && scheduler.now < deadline) {
      Waiter waiter = new Waiter();
      waiters.add(waiter);
      try {
        scheduler.block(Scheduler.Wait.WORK, deadline);
      } finally {
        waiters.remove(waiter);
      }
      task = waiter.handed != null ? waiter.handed : real.poll();
    }
    return task;
  }

  @Override public Runnable poll() { return real.poll(); }
  @Override public Runnable peek() { return real.peek(); }
  @Override public int size() { return real.size(); }
  @Override public Iterator<Runnable> iterator() { return real.iterator(); }
  @Override public int drainTo(Collection<? super Runnable> sink) { return real.drainTo(sink); }

  // The executor calls none of these.
  @Override public int drainTo(Collection<? super Runnable> sink, int most) { throw new UnsupportedOperationException(); }
  @Override public int remainingCapacity() { throw new UnsupportedOperationException(); }
  @Override public void put(Runnable task) { throw new UnsupportedOperationException(); }
  @Override public boolean offer(Runnable task, long timeout, TimeUnit unit) { throw new UnsupportedOperationException(); }
}
