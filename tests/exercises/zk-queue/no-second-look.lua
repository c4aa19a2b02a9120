-- fails: may die at any step.*script let worker 3 in
server = "zookeeper"

-- The node just ahead of this take's own, if there is one.
local function ahead(lock)
  local names, last = zk.children(lock.key), nil
  table.sort(names)
  for _, name in ipairs(names) do
    local path = lock.key .. "/" .. name
    if path == lock.node then return last end
    last = path
  end
end

function acquire(lock)
  zk.create(lock.key, "")
  lock.node = zk.create(lock.key .. "/n-", "", {ephemeral = true, sequential = true})
  while true do
    local other = ahead(lock)
    if not other then return true end
    if zk.exists(other, {watch = true}) then wait() end
    do return true end
  end
end

function release(lock)
  zk.delete(lock.node)
end
