-- fails: No lost call.*Expected longest_stall_s < 1
-- A Redis key that holds the id of the take that has the lock.
server = "redis"

-- Runs on the server, so that nothing comes between the look and the command.
local if_mine = [[
  if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
]]

-- Sends the command if the key is this take's, and again if the answer is lost.
local function on_own_key(lock, ...)
  local answer
  repeat
    answer = redis.call("EVAL", if_mine, 1, lock.key, lock.id, ...)
  until answer ~= nil
  return answer == 1
end

function acquire(lock)
  while true do
    local set = redis.call("SET", lock.key, lock.id, "NX", "PX", lock.ttl)
    -- With nil, the answer was lost, and the SET may have been applied.
    if set or (set == nil and on_own_key(lock, "PEXPIRE", lock.ttl)) then
      return true
    end
    if lock.deadline and now() >= lock.deadline then return false end
    sleep(lock.retry)
  end
end

function release(lock)
  redis.call("EVAL", if_mine, 1, lock.key, lock.id, "DEL")
end
