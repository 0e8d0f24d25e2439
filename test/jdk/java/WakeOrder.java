import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** Prints the order in which each real queue wakes three parked threads: the one thing that VirtualQueue assumes. */
public final class WakeOrder {
  private WakeOrder() {}

  public static void main(String[] args) throws InterruptedException {
    print("linked", new LinkedBlockingQueue<>());
    print("array", new ArrayBlockingQueue<>(1));
    print("priority", new PriorityBlockingQueue<>());
    print("fair synchronous", new SynchronousQueue<>(true));
    print("synchronous", new SynchronousQueue<>());
  }

  private static void print(String name, BlockingQueue<String> queue) throws InterruptedException {
    BlockingQueue<Integer> woken = new LinkedBlockingQueue<>();
    List<Integer> waiters = List.of(1, 2, 3);
    for (int number : waiters) {
      Thread waiter = new Thread(() -> {
        try {
          queue.take();
          woken.add(number);
        } catch (InterruptedException impossible) {
          throw new AssertionError(impossible);
        }
      });
      waiter.start();
      while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
    }
    List<Integer> order = new ArrayList<>();
    while (order.size() < waiters.size()) {
      queue.put("task");
      order.add(woken.take());
    }
    System.out.println("[\"" + name + "\", " + order + "]");
  }
}
