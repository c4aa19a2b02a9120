-- fails: Expected sold == 15
server = "redis"

function acquire(lock)
  return redis.call("SETNX", lock.key, lock.id) == 1
end

function release(lock)
  redis.call("DEL", lock.key)
end
