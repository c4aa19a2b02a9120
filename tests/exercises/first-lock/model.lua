server = "redis"

function acquire(lock)
  while redis.call("SETNX", lock.key, lock.id) ~= 1 do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  redis.call("DEL", lock.key)
end
