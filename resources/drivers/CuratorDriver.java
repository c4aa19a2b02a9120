import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.HashMap;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.locks.InterProcessLock;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.curator.framework.recipes.locks.InterProcessReadWriteLock;
import org.apache.curator.framework.recipes.locks.InterProcessSemaphoreV2;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.retry.ExponentialBackoffRetry;

public final class CuratorDriver {
  private static CuratorFramework client;
  // Re-entry is counted in the lock's object.
  private static final Map<String, InterProcessLock> locks = new HashMap<>();

  private static InterProcessLock newLock(String name, boolean reads) {
    if (Protocol.KIND.equals("mutex")) return new InterProcessMutex(client, name);
    InterProcessReadWriteLock both = new InterProcessReadWriteLock(client, name);
    return reads ? both.readLock() : both.writeLock();
  }

  private static AutoCloseable acquire(String name, boolean reads, long patience) throws Exception {
    if (Protocol.KIND.equals("semaphore")) {
      var semaphore = new InterProcessSemaphoreV2(client, name, Protocol.setting("PERMITS"));
      return patience < 0 ? semaphore.acquire() : semaphore.acquire(patience, MILLISECONDS);
    }
    InterProcessLock lock = locks.computeIfAbsent(name, unused -> newLock(name, reads));
    if (patience < 0) {
      lock.acquire();
    } else if (!lock.acquire(patience, MILLISECONDS)) {
      return null;
    }
    return lock::release;
  }

  public static void main(String[] arguments) throws Exception {
    int session = Protocol.setting("SESSION_MS");
    client = CuratorFrameworkFactory.newClient(Protocol.ADDRESS, session, session, new ExponentialBackoffRetry(100, 10));
    client.getConnectionStateListenable().addListener((unused, state) -> {
      if (state == ConnectionState.LOST) Protocol.say("lost");
    });
    client.start();
    client.blockUntilConnected();
    Protocol.serve("Curator " + Protocol.versionOf("org.apache.curator", "curator-recipes"), CuratorDriver::acquire);
  }
}
