import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays a load on a plain ThreadPoolExecutor in real time.
 *
 * <p>Arguments: core, max, keep-alive in ms, queue capacity. Input: a line for each task, with its arrival and its
 * duration in ns. Output: a JSON array of when each task ended, in ms; null for one that was rejected.
 */
public final class RealTime {
  public static void main(String[] args) throws InterruptedException {
    int[] settings = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
    List<long[]> tasks = new BufferedReader(new InputStreamReader(System.in)).lines()
        .map(line -> Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray()).toList();
    ThreadPoolExecutor pool = new ThreadPoolExecutor(
        settings[0], settings[1], settings[2], TimeUnit.MILLISECONDS, new ArrayBlockingQueue<>(settings[3]));

    Double[] endedAt = new Double[tasks.size()];
    long start = System.nanoTime();
    for (int i = 0; i < endedAt.length; i++) {
      int index = i;
      long duration = tasks.get(i)[1];
      sleepUntil(start + tasks.get(i)[0]);
      try {
        pool.execute(() -> {
          sleepUntil(System.nanoTime() + duration);
          endedAt[index] = (System.nanoTime() - start) / 1e6;
        });
      } catch (RejectedExecutionException rejected) {
        // Its end stays null.
      }
    }
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.HOURS);
    System.out.println(Arrays.toString(endedAt));
  }

  private static void sleepUntil(long time) {
    for (long left; (left = time - System.nanoTime()) > 0; ) LockSupport.parkNanos(left);
  }
}
