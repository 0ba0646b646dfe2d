-- Groups that sleep, with a player among them.
local meter = require "parts.meter"

meter.at_two_sizes({100, 1, 100}, {400, 1, 250}, function(counts)
  local world = unmoor.open{generator = "flat"}
  local before = meter.megabytes()
  meter.scatter(world, counts, {3, 0, 3}, "oak_planks")
  world:step(60)
  assert(meter.awake(world) == 0, "some are awake")
  local memory = meter.megabytes() - before
  world:join("watcher", {at = {152, 0, 152}})
  local figures = {groups = #world:groups(), tick_ms = meter.ticks(world, 400).mean, mb = memory}
  world:close()
  return figures
end)
