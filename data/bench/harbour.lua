-- A player flies 500 blocks from a harbour and back at 50 m/s, ten times, while the world streams and saves.
local meter = require "parts.meter"

meter.at_two_sizes(200, 2000, function(boats)
  local world, discard = meter.saved_world{generator = "ocean", unload = true, mode = "creative"}
  for boat = 0, boats - 1 do
    local x, z = -(boat // 20) * 12, boat % 20 * 8 - 80
    world:fill({x, 0, z}, {x + 8, 2, z + 4}, "oak_planks")
    world:fill({x + 1, 1, z + 1}, {x + 7, 2, z + 3}, "air")
    world:assemble({x, 0, z}, {x + 8, 2, z + 4}):trim()
  end
  local flier = world:join("flier", {at = {-50, 20, 0}})
  world:step(600)
  local trips, memory = {}, {}
  for trip = 1, 10 do
    trips[trip] = meter.ticks(world, 400, function(tick) flier:teleport{450 - 2.5 * math.abs(tick - 200), 20, 0} end)
    memory[trip] = meter.megabytes()
  end
  local figures = {tick_ms = 0, p99_ms = 0, slowest_ms = 0, mb_after_second = memory[2], mb_after_tenth = memory[10]}
  for _, ticks in ipairs(trips) do
    figures.tick_ms = figures.tick_ms + ticks.mean / #trips
    figures.p99_ms, figures.slowest_ms = math.max(figures.p99_ms, ticks.p99), math.max(figures.slowest_ms, ticks.slowest)
  end
  assert(#world:groups() == boats, "boats are gone")
  assert(memory[10] <= 1.02 * memory[2], "memory grows")
  discard()
  return figures
end)
