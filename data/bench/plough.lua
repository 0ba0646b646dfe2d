-- A heavy body ploughs through loose blocks. Then all comes to rest.
local meter = require "parts.meter"

meter.at_two_sizes(1, 10, function(lanes)
  local world = unmoor.open{generator = "flat"}
  meter.scatter(world, {25, 4, 10 * lanes}, {1.5, 1.01, 1.5}, "oak_planks")
  world:step(200)
  for lane = 0, lanes - 1 do
    local a, b = {-12, 0, 15 * lane + 3}, {-5, 5, 15 * lane + 10}
    world:fill(a, b, "iron_block")
    world:assemble(a, b):set_velocity({25, 0, 0})
  end
  local ticks = meter.ticks(world, 300)
  local figures = {tick_ms = ticks.mean, p99_ms = ticks.p99, slowest_ms = ticks.slowest,
                   asleep_after_s = (300 + meter.settle(world)) / 20, tick_after_ms = meter.ticks(world, 100).mean}
  world:close()
  return figures
end)
