-- fails: No lost call.*will wait for ever
-- A reader waits for the last writer ahead of it, and a writer for the node just ahead.
server = "zookeeper"

local function sequence(name)
  return tonumber(name:sub(-10))
end

-- Gives this take's node and the one it waits for: false if it has no node,
-- and nil if the list was lost.
local function look(lock)
  local names, why = zk.children(lock.key)
  if why == "no-node" then return false end
  if not names then return nil end
  table.sort(names, function(a, b) return sequence(a) < sequence(b) end)
  local ahead
  for _, name in ipairs(names) do
    if name:sub(1, -12) == lock.mode .. "-" .. lock.id then
      return lock.key .. "/" .. name, ahead
    end
    if lock.mode == "write" or name:find("^write") then ahead = name end
  end
  return false
end

local function join(lock)
  local node, why = zk.create(lock.key .. "/" .. lock.mode .. "-" .. lock.id .. "-", "",
                              {ephemeral = true, sequential = true})
  if why == "no-node" then zk.create(lock.key, "") end
end

function acquire(lock)
  join(lock)
  while true do
    -- It looks for its id, since a create whose answer was lost may have been applied.
    local node, ahead = look(lock)
    if node == false then
      join(lock)
    elseif node then
      lock.node = node
      if not ahead then return true end
      if lock.deadline and now() >= lock.deadline then
        release(lock)
        return false
      end
      if zk.get(lock.key .. "/" .. ahead, {watch = true}) then
        wait(lock.deadline and lock.deadline - now())
      end
    end
  end
end

function release(lock)
  repeat
    local _, why = zk.delete(lock.node)
  until true
end
