-- Open boats lie round a player, first in clear weather and then in a storm that keeps all of them awake.
local meter = require "parts.meter"

meter.at_two_sizes(200, 2000, function(boats)
  local world = unmoor.open{generator = "ocean", mode = "creative"}
  -- A fleet of 200 fits within the range of one player, so a larger one has more of them.
  for fleet = 0, boats // 200 - 1 do
    local east = fleet * 200
    for boat = 0, 199 do
      local x, z = east + boat // 17 * 14 - 82, boat % 17 * 10 - 82
      world:fill({x, 0, z}, {x + 8, 2, z + 4}, "oak_planks")
      world:fill({x + 1, 1, z + 1}, {x + 7, 2, z + 3}, "air")
      world:assemble({x, 0, z}, {x + 8, 2, z + 4}):trim()
    end
    world:fill({east, 9, 0}, {east, 9, 0}, "stone")
    world:join("watcher" .. fleet, {at = {east + 0.5, 10, 0.5}})
  end
  world:step(400)
  local calm, swaying = meter.ticks(world, 200), meter.awake(world)
  world:weather("storm")
  world:step(1000)
  local storm = meter.ticks(world, 400)
  assert(#world:groups() == boats, "boats are gone")
  local figures = {calm_tick_ms = calm.mean, calm_awake = swaying, tick_ms = storm.mean, p99_ms = storm.p99,
                   awake = meter.awake(world)}
  world:close()
  return figures
end)
