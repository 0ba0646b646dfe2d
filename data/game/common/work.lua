-- Slow searches, which take turns, so that together they have one share of each tick however many there are.
-- None of it is saved.
local work = {}

local MOST_RESULTS = 512

---@type {key: string, thread: thread}[]
local queue = {}
---@type table<string, boolean>
local queued = {}
---@type table<string, table>
local results, result_count = {}, 0
---@type thread?
local running
local is_due = false

unmoor.on("world_opened", function() queue, queued, results, result_count, is_due = {}, {}, {}, 0, false end)

---@param world unmoor.World
local function take_turns(world)
  is_due = queue[1] ~= nil
  if is_due then world:after(1, take_turns) end
  local used = 0
  for _ = 1, #queue do
    local task = table.remove(queue, 1)
    running = task.thread
    local has_run, share = coroutine.resume(task.thread)
    running = nil
    if coroutine.status(task.thread) == "dead" then queued[task.key] = nil else table.insert(queue, task) end
    if not has_run then error(share, 0) end
    used = used + (share or 0.25)
    if used >= 1 then return end
  end
end

---Has a task run from the next tick on, unless one with that key has yet to end.
---@param world unmoor.World
---@param key string
---@param task fun()
function work.start(world, key, task)
  if queued[key] then return end
  queued[key] = true
  table.insert(queue, {key = key, thread = coroutine.create(task)})
  if not is_due then world:after(1, take_turns) end
  is_due = true
end

---@param prefix string
---@return integer tasks Those that have yet to end, and whose keys begin so.
function work.count(prefix)
  local count = 0
  for _, task in ipairs(queue) do count = count + (task.key:sub(1, #prefix) == prefix and 1 or 0) end
  return count
end

---@return boolean
function work.is_in_task() return running ~= nil and running == coroutine.running() end

---Ends a task's turn.
---@param share number Of a tick's work that the turn has taken, where 1 is about 10 ms.
function work.pause(share) coroutine.yield(share) end

---What a search has found. The first call begins it, and so does one after its result has been forgotten.
---@param world unmoor.World
---@param key string
---@param search fun(): table
---@return table? result Nil until the search has ended.
function work.result(world, key, search)
  if results[key] then return results[key] end
  work.start(world, key, function()
    local result = search()
    if result_count == MOST_RESULTS then results, result_count = {}, 0 end
    results[key], result_count = result, result_count + 1
  end)
  return nil
end

return work
