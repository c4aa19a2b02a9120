-- fails: No lost call.*script let worker
server = "redis"

local if_mine = [[
  if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
]]

function acquire(lock)
  while redis.call("SET", lock.key, lock.id, "NX", "PX", lock.ttl) == false do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  repeat until redis.call("EVAL", if_mine, 1, lock.key, lock.id, "DEL")
end
