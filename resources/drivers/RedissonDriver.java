import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RReadWriteLock;
import org.redisson.api.RSemaphore;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

public final class RedissonDriver {
  private static RedissonClient client;

  private static RLock lockOf(String name, boolean reads) {
    if (Protocol.KIND.equals("mutex"))
      return System.getenv("LOCKLAB_REDISSON_FAIR") != null ? client.getFairLock(name) : client.getLock(name);
    RReadWriteLock both = client.getReadWriteLock(name);
    return reads ? both.readLock() : both.writeLock();
  }

  private static AutoCloseable acquire(String name, boolean reads, long patience) throws Exception {
    if (Protocol.KIND.equals("semaphore")) {
      RSemaphore semaphore = client.getSemaphore(name);
      semaphore.trySetPermits(Protocol.setting("PERMITS"));
      if (patience < 0) {
        semaphore.acquire();
      } else if (!semaphore.tryAcquire(java.time.Duration.ofMillis(patience))) {
        return null;
      }
      return semaphore::release;
    }
    RLock lock = lockOf(name, reads);
    if (patience < 0) {
      lock.lock();
    } else if (!lock.tryLock(patience, MILLISECONDS)) {
      return null;
    }
    return lock::unlock;
  }

  public static void main(String[] arguments) throws Exception {
    Config config = new Config().setCodec(StringCodec.INSTANCE).setLockWatchdogTimeout(Protocol.setting("TTL_MS"));
    config.useSingleServer().setAddress("redis://" + Protocol.ADDRESS);
    client = Redisson.create(config);
    Protocol.serve("Redisson " + Protocol.versionOf("org.redisson", "redisson"), RedissonDriver::acquire);
  }
}
