-- What the benchmarks share. Given the word `zones`, as in `sim data/bench/pile.lua -- zones`, they say where ticks go;
-- given `small` or `large`, they run at that size alone.
local meter = {}

local asked = {}
for _, word in ipairs(arg) do asked[word] = true end

---@class bench.Ticks The wall time of the server's ticks, in milliseconds.
---@field mean number
---@field p99 number
---@field slowest number
---@field zones table<string, number> The mean of each.

---@param world unmoor.World
---@param count integer
---@param before? fun(tick: integer) Its time counts toward the tick that follows.
---@return bench.Ticks
function meter.ticks(world, count, before)
  local times, zones, sum = {}, {}, 0
  for tick = 1, count do
    local extra = before and meter.time(before, tick) or 0
    unmoor.zones()
    world:step(1)
    local spent = unmoor.zones()
    times[tick] = extra + 1000 * spent["server tick"]
    sum = sum + times[tick]
    for name, seconds in pairs(spent) do
      zones[name] = (zones[name] or 0) + 1000 * seconds / count
      if asked.zones and times[tick] > 50 and seconds > 0.015 then print(tick, times[tick], name, 1000 * seconds) end
    end
  end
  table.sort(times)
  for name, mean in pairs(asked.zones and zones or {}) do
    if mean > sum / count / 50 then print(("  %-28s %10.3f ms"):format(name, mean)) end
  end
  return {mean = sum / count, p99 = times[math.ceil(count * 0.99)], slowest = times[count], zones = zones}
end

---@param work function
---@param ... any Its arguments.
---@return number milliseconds
function meter.time(work, ...)
  local start = unmoor.clock()
  work(...)
  return 1000 * (unmoor.clock() - start)
end

---@return number
function meter.megabytes()
  collectgarbage()
  return unmoor.heap() / 1e6
end

---Runs a scene at two sizes, of which the second is ten times the work, and reports each figure of both.
---@generic Size
---@param small Size
---@param large Size
---@param scene fun(size: Size): table<string, number>
function meter.at_two_sizes(small, large, scene)
  for _, run in ipairs{{"small", small, "large"}, {"large", large, "small"}} do
    local figures, labels = asked[run[3]] and {} or scene(run[2]), {}
    for label in pairs(figures) do labels[#labels + 1] = label end
    table.sort(labels)
    for _, label in ipairs(labels) do unmoor.report(run[1] .. "_" .. label, figures[label]) end
  end
end

---Opens a world in a new temporary folder.
---@param options unmoor.OpenOptions
---@return unmoor.World
---@return fun(): integer discard Closes and deletes it, and returns the size that its file had.
function meter.saved_world(options)
  local folder = os.tmpname()
  os.remove(folder)
  options.path = folder
  local world = unmoor.open(options)
  return world, function()
    world:close()
    local file <close> = assert(io.open(folder .. "/world.sqlite"))
    local size = file:seek("end")
    os.remove(folder .. "/world.sqlite")
    os.remove(folder)
    return size
  end
end

---Loose blocks in a lattice, which starts at the origin.
---@param world unmoor.World
---@param counts integer[] Along each axis.
---@param pitch number[] The same.
---@param block string
---@param east? number How far east of that it starts instead.
function meter.scatter(world, counts, pitch, block, east)
  for y = 0, counts[2] - 1 do
    for z = 0, counts[3] - 1 do
      for x = 0, counts[1] - 1 do
        -- Each layer is out of line with the one below, so that they tumble.
        local at = {(east or 0) + x * pitch[1] + y % 2 * 0.45, y * pitch[2] + 0.01, z * pitch[3] + y % 3 * 0.3}
        world:spawn_group({{{0, 0, 0}, block}}, {at = at})
      end
    end
  end
end

---@param world unmoor.World
---@return integer
function meter.awake(world)
  local count = 0
  for _, group in ipairs(world:groups()) do count = count + (group:asleep() and 0 or 1) end
  return count
end

---Steps until all groups sleep, and stay so for five ticks: a ruin is judged as it falls asleep, and may break further.
---It fails if that takes five minutes, or if Jolt is stepped in a tick with nothing awake.
---@param world unmoor.World
---@return integer ticks
function meter.settle(world)
  local start, quiet = world:tick(), 0
  while quiet < 5 do
    assert(world:tick() - start < 6000, "some groups never sleep")
    if meter.awake(world) > 0 then
      quiet = 0
      world:step(20)
    else
      local groups = #world:groups()
      local stepped = meter.ticks(world, 1).zones.Jolt
      assert(not stepped or meter.awake(world) > 0 or #world:groups() ~= groups, "sleeping groups are still stepped")
      quiet = quiet + 1
    end
  end
  return world:tick() - start - quiet
end

return meter
