const { load, redis, serve, ttl } = require('./protocol.cjs');

const Redlock = load('redlock');

serve('redlock', async (name, patience) => {
  // It counts tries, which are 200 ms apart on average.
  const retryCount = patience === Infinity ? -1 : Math.round(patience / 200);
  try {
    const lock = await new Redlock([redis], { retryCount }).lock(name, ttl);
    return () => lock.unlock();
  } catch (error) {
    if (error instanceof Redlock.LockError) return null;
    throw error;
  }
});
