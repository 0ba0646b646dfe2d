-- A source spreads seven blocks across section borders, and drains when it is removed.
local check = require "check"

local world = unmoor.open{generator = "flat"}
world:set_fluid({0, 0, 0}, "water_source", 8)
world:step(100)
for x = 1, 8 do check.equal(select(2, world:fluid({-x, 0, 0})), 8 - x, "level " .. x .. " away") end
check.equal(world:count_fluid({-10, 0, -10}, {10, 2, 10}), 113, "wet cells")
world:set_fluid({0, 0, 0}, "water_source", 0)
world:step(200)
check.equal(world:count_fluid({-10, 0, -10}, {10, 2, 10}), 0, "wet cells after draining")
