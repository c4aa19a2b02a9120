-- fails: Worker \d overwrote worker \d's lock
server = "redis"

function acquire(lock)
  while redis.call("EXISTS", lock.key) == 1 do
    sleep(lock.retry)
  end
  redis.call("SET", lock.key, lock.id)
  return true
end

function release(lock)
  redis.call("DEL", lock.key)
end
