-- With the rule `world_load`, a block of flats of over 60,000 blocks that is part of the world is mined, and then loses
-- the ground floor of one corner. Last, natural ground is mined with the rule off and on.
local meter = require "parts.meter"

local world = unmoor.open{generator = "flat"}
world:rule("world_load", true)
world:fill({0, 0, 0}, {60, 39, 60}, "stone_bricks")
for y = 0, 35, 5 do
  for x = 1, 55, 6 do
    for z = 1, 55, 6 do world:fill({x, y, z}, {x + 4, y + 3, z + 4}, "air") end
  end
end
local function standing() return world:count({0, 0, 0}, {60, 39, 60}, "stone_bricks") end
local blocks = standing()
unmoor.report("blocks", blocks)
world:step(200)

local mining = meter.ticks(world, 100, function(tick)
  if tick % 10 == 1 then world:break_block{0, 1, tick // 2 + 1} end
end)
assert(standing() == blocks - 10, "it did not stand")
unmoor.report("mining_tick_ms", mining.mean)
unmoor.report("mining_slowest_ms", mining.slowest)

-- A row of its walls goes in each tick.
local falling = meter.ticks(world, 300, function(tick)
  for z = 0, tick <= 24 and 23 or -1 do
    for y = 0, 3 do world:break_block{tick - 1, y, z} end
  end
end)
assert(#world:groups() > 0, "nothing fell")
unmoor.report("fallen_blocks", blocks - standing())
unmoor.report("falling_tick_ms", falling.mean)
unmoor.report("falling_slowest_ms", falling.slowest)
world:close()

for _, rule in ipairs{false, true} do
  world = unmoor.open{generator = "flat"}
  world:rule("world_load", rule)
  world:rule("item_lifetime", 1)
  world:load({-32, -32, -32}, {131, 31, 131})
  local digging = meter.ticks(world, 100, function(tick)
    for z = 0, 99 do world:break_block{tick, -1, z} end
  end)
  unmoor.report(("ground_rule_%s_us_a_block"):format(rule and "on" or "off"), digging.mean * 10)
  world:close()
end
