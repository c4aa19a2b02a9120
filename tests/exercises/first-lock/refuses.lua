-- fails: refused a worker while it was free
server = "redis"

function acquire(lock)
  return false
end

function release(lock)
end
