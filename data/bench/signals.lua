-- Signal blocks at rest; then a tenth as many gates, of which each changes in every tick; then redstone clocks with as
-- many changes in a tick, over four times as many blocks. The world is saved, and a player watches.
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

-- Each row is a chain that passes on the beat of its first two gates, which are wired to each other.
---@param world unmoor.World
---@param count integer
---@return bench.Ticks
local function measure_gates(world, count)
  local last = {99, 0, -6 - count // 100}
  world:fill({0, 0, -7}, last, "logic_gate")
  for z = last[3], -7 do
    for x = 0, 99 do world:configure({x, 0, z}, {operation = "not"}) end
    world:wire(world, {1, 0, z}, world, {0, 0, z})
    for x = 1, 99 do world:wire(world, {x - 1, 0, z}, world, {x, 0, z}) end
  end
  world:step(120)
  local ticks = meter.ticks(world, 200)
  for _ = 1, 20 do
    local before = world:signal(last)
    world:step(1)
    assert(world:signal(last) ~= before, "the gates do not run at full speed")
  end
  world:fill({0, 0, -7}, last, "air")
  world:step(40)
  return ticks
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
  local gates = measure_gates(world, count // 10)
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
          gates_tick_ms = gates.mean, gates_p99_ms = gates.p99, clocks_tick_ms = busy.mean, clocks_p99_ms = busy.p99}
end)
