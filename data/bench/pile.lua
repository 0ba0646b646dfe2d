-- Blocks that tumble into a heap, five deep, and are all awake.
local meter = require "parts.meter"

meter.at_two_sizes({20, 5, 10}, {50, 5, 40}, function(counts)
  local world = unmoor.open{generator = "flat"}
  local before = meter.megabytes()
  meter.scatter(world, counts, {1.15, 1.3, 1.15}, "oak_planks")
  world:step(10)
  local ticks = meter.ticks(world, 30)
  local figures = {awake = meter.awake(world), tick_ms = ticks.mean, times_jolt = ticks.mean / ticks.zones.Jolt,
                   mb = meter.megabytes() - before}
  world:close()
  return figures
end)
