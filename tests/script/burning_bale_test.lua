-- Wool burns away block by block; stone and wet wood do not catch.
local helpers = require "helpers"

local world = unmoor.open{generator = "flat"}
local bale = helpers.build(world, {0, 0, 0}, {4, 2, 4}, "white_wool")
local rock = helpers.build(world, {20, 0, 0}, {20, 0, 0}, "stone")
assert(not rock:ignite({0, 0, 0}), "stone caught")
assert(bale:ignite({0, 2, 0}), "wool did not catch")
for x = 0, 4 do for z = 0, 4 do bale:ignite({x, 2, z}) end end
world:step(10)
assert(helpers.blocks_in_groups(world) > 55, "it burnt at once")
world:step(6000)
assert(helpers.blocks_in_groups(world) < 38, "over half is left")
world:close()

world = unmoor.open{generator = "ocean"}
local plank = helpers.build(world, {0, 0, 0}, {0, 0, 0}, "oak_planks")
plank:drive({0, -2, 0}, {0, 0, 0})
world:step(60)
assert(not plank:ignite({0, 0, 0}), "wood caught under water")
