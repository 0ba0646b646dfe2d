-- A slide across a section seam is the same at the origin and ten million blocks out.
local check = require "check"
local helpers = require "helpers"

local world = unmoor.open{generator = "flat"}
local sleds, starts, moved = {}, {}, {}
for i, offset in ipairs{0, 10000000} do
  sleds[i] = helpers.build(world, {offset + 28, 0, offset}, {offset + 30, 0, offset + 2}, "oak_planks")
end
world:step(100)
for i, sled in ipairs(sleds) do starts[i] = sled:center(); sled:set_velocity({6, 0, 0}, {0, 0, 0}) end
world:step(100)
for i, sled in ipairs(sleds) do moved[i] = helpers.distance(sled:center(), starts[i]) end
check.near(moved[1], 2.9, 0.4, "slide at the origin")
check.near(moved[2], moved[1], 0.01, "slide far out")
