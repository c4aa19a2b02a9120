-- fails: fast clock.*3 workers held 2 permits
server = "redis"

local take = [[
  local now = ARGV[4]
  redis.call("ZREMRANGEBYSCORE", KEYS[1], "-inf", now)
  if redis.call("ZCARD", KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
  return redis.call("ZADD", KEYS[1], now + ARGV[3], ARGV[1])
]]

function acquire(lock)
  while redis.call("EVAL", take, 1, lock.key, lock.id, lock.permits, lock.ttl, now()) ~= 1 do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  redis.call("ZREM", lock.key, lock.id)
end
