-- fails: may die at any step.*will wait for ever
server = "redis"

function acquire(lock)
  while redis.call("SETNX", lock.key, lock.id) ~= 1 do
    sleep(lock.retry)
  end
  redis.call("PEXPIRE", lock.key, lock.ttl)
  return true
end

function release(lock)
  redis.call("DEL", lock.key)
end
