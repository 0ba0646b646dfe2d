-- A building of 20 blocks each way, which stands as a group, is blown up by nine charges. Then all comes to rest.
local meter = require "parts.meter"

meter.at_two_sizes(1, 10, function(buildings)
  local world = unmoor.open{generator = "flat"}
  for left = 0, 60 * buildings - 1, 60 do
    world:fill({left, 0, 0}, {left + 19, 19, 19}, "bricks")
    for room = 0, 44 do
      local x, y, z = left + 1 + room % 3 * 6, room // 9 * 4, 1 + room // 3 % 3 * 6
      world:fill({x, y, z}, {x + 4, y + 2, z + 4}, "air")
    end
    world:assemble({left, 0, 0}, {left + 19, 19, 19})
  end
  world:step(100)
  for left = 0, 60 * buildings - 1, 60 do
    for room = 0, 8 do world:spawn("tnt", {left + 3.5 + room % 3 * 6, 0.5, 3.5 + room // 3 * 6}) end
  end
  local ticks = meter.ticks(world, 400)
  local figures = {tick_ms = ticks.mean, p99_ms = ticks.p99, slowest_ms = ticks.slowest, pieces = #world:groups(),
                   asleep_after_s = (400 + meter.settle(world)) / 20, tick_after_ms = meter.ticks(world, 100).mean}
  world:close()
  return figures
end)
