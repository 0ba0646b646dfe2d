-- Groups that sleep, with a player among them.
local meter = require "parts.meter"

meter.at_two_sizes(1, 10, function(fields)
  local world = unmoor.open{generator = "flat"}
  local before = meter.megabytes()
  for field = 0, fields - 1 do
    meter.scatter(world, {100, 1, 100}, {3, 0, 3}, "oak_planks", 300 * field)
    world:step(60)
  end
  assert(meter.awake(world) == 0, "some are awake")
  local memory = meter.megabytes() - before
  world:join("watcher", {at = {152, 0, 152}})
  local figures = {groups = #world:groups(), tick_ms = meter.ticks(world, 400).mean, mb = memory}
  world:close()
  return figures
end)
