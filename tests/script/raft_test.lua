-- Wood floats at the depth that its density gives; stone sinks to the sea bed.
local check = require "check"
local helpers = require "helpers"

local world = unmoor.open{generator = "ocean"}
local raft = helpers.build(world, {0, 2, 0}, {4, 2, 4}, "oak_planks")
local rock = helpers.build(world, {20, 2, 0}, {20, 2, 0}, "stone")
world:step(800)
check.near(raft:mass(), 25 * 600, 1, "mass of the raft")
check.near(raft:center()[2], -0.21, 0.12, "height of the raft")
check.near(helpers.tilt(raft), 0, 3, "tilt of the raft")
check.near(rock:center()[2], -31.5, 0.1, "height of the rock")
