server = "redis"

local take = [[
  local time = redis.call("TIME")
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  redis.call("ZREMRANGEBYSCORE", KEYS[1], "-inf", now)
  if redis.call("ZCARD", KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
  return redis.call("ZADD", KEYS[1], now + ARGV[3], ARGV[1])
]]

function acquire(lock)
  while redis.call("EVAL", take, 1, lock.key, lock.id, lock.permits, lock.ttl) ~= 1 do
    sleep(lock.retry)
  end
  return true
end

function release(lock)
  redis.call("ZREM", lock.key, lock.id)
end
