-- fails: in the middle of the release.*deleted worker 2's lock
server = "redis"

function acquire(lock)
  while not redis.call("SET", lock.key, lock.id, "NX", "PX", lock.ttl) do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  if redis.call("GET", lock.key) == lock.id then
    redis.call("DEL", lock.key)
  end
end
