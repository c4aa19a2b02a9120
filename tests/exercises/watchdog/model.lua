server = "redis"

local if_mine = [[
  if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
]]

function acquire(lock)
  while not redis.call("SET", lock.key, lock.id, "NX", "PX", lock.ttl) do
    sleep(lock.retry)
  end
  every(lock.ttl / 3, function()
    if redis.call("EVAL", if_mine, 1, lock.key, lock.id, "PEXPIRE", lock.ttl) == 0 then
      lost()
      return false
    end
  end)
  return true
end

function release(lock)
  redis.call("EVAL", if_mine, 1, lock.key, lock.id, "DEL")
end
