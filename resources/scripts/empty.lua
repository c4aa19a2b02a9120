server = "redis"    -- or "zookeeper"

-- Return true once this worker has the lock, or false to give up.
-- lock.key is the key, lock.id names this take, and lock.ttl is in ms.
function acquire(lock)
  return true
end

function release(lock)
end
