-- fails: within a TTL.*had not finished
server = "redis"

function acquire(lock)
  while not redis.call("SET", lock.key, lock.id, "NX", "EX", lock.ttl) do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  redis.call("DEL", lock.key)
end
