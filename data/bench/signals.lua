-- Signal blocks at rest, and a tenth as many that change in each tick, in a saved world with a player who watches.
local meter = require "parts.meter"

-- A row is a clock of eight ticks that drives 40 blocks, so a quarter of them change in each tick.
local row_length = 40

---@param world unmoor.World
---@param x integer
---@param z integer
local function build_row(world, x, z)
  world:fill({x + 2, 0, z}, {x + 35, 0, z}, "redstone_wire")
  for at = 5, 29, 8 do
    world:set({x + at, 0, z}, "repeater[facing=west]")
    world:set({x + at + 1, 0, z}, "redstone_lamp")
    world:set({x + at + 2, 0, z}, "redstone_wall_torch[facing=east]")
  end
  for at = 36, 39 do
    world:set({x + at, 0, z}, "logic_gate")
    world:configure({x + at, 0, z}, {operation = "not"})
    if at > 36 then world:wire(world, {x + at - 1, 0, z}, world, {x + at, 0, z}) end
  end
  world:set({x + 1, 0, z}, "redstone_wire")
  world:set({x, 0, z}, "timer")
  world:wire(world, {x, 0, z}, world, {x + 1, 0, z})
  world:configure({x, 0, z}, {seconds = 0.2})
end

meter.at_two_sizes(10000, 100000, function(count)
  local world, discard = meter.saved_world{generator = "flat"}
  world:join("watcher", {at = {100, 0, -3}})
  world:step(100)
  local empty = meter.ticks(world, 100)
  local rows = {}
  for i = 0, count // row_length - 1 do rows[i + 1] = {i % 5 * (row_length + 2), 0, i // 5 * 2} end
  for _, row in ipairs(rows) do build_row(world, row[1], row[3]) end
  world:step(100)
  -- Reading light brings it up to date with the torches that have gone out.
  world:light{0, 0, 0}
  local idle = meter.ticks(world, 100)
  -- Two rows in five run, and they start in different ticks.
  local running = #rows * 2 // 5
  for phase = 1, 4 do
    for i = phase, running, 4 do world:configure(rows[i], {on = true}) end
    world:step(1)
  end
  world:step(60)
  local busy = meter.ticks(world, 200)
  local last, changes, before = rows[running], 0, nil
  for _ = 0, 40 do
    local now = world:signal{last[1] + row_length - 1, 0, last[3]}
    changes, before = changes + (before and now ~= before and 1 or 0), now
    world:step(1)
  end
  assert(changes == 10, "the circuits do not run at full speed")
  discard()
  return {blocks = count, empty_tick_ms = empty.mean, idle_tick_ms = idle.mean, changes_per_tick = running * row_length / 4,
          tick_ms = busy.mean, p99_ms = busy.p99}
end)
