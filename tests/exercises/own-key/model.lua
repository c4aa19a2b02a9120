server = "redis"

local if_mine = [[
  if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
]]

function acquire(lock)
  while not redis.call("SET", lock.key, lock.id, "NX", "PX", lock.ttl) do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  redis.call("EVAL", if_mine, 1, lock.key, lock.id, "DEL")
end
