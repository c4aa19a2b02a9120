const { load, redis, serve, ttl } = require('./protocol.cjs');

const { Mutex, Semaphore } = load('redis-semaphore');
const permits = Number(process.env.LOCKLAB_PERMITS);

serve('redis-semaphore', async (name, patience) => {
  // With no onLockLost, as by default, a renewal that finds the lock gone ends the process.
  const options = { lockTimeout: ttl, acquireTimeout: patience };
  const lock = permits > 1 ? new Semaphore(redis, name, permits, options) : new Mutex(redis, name, options);
  return (await lock.tryAcquire()) ? () => lock.release() : null;
});
