-- What a mod's command does is the doing of the player who typed it.
local check = require "check"

unmoor.register_command("boom", {privileged = false, run = function(world) world:explode({105, 2, 105}, 3) end})
local world = unmoor.open{generator = "flat"}
local owner = world:join("owner", {at = {100.5, 0, 100.5}, operator = false})
local stranger = world:join("stranger", {at = {100.5, 0, 130.5}, operator = false})
owner:say("/claim")
world:fill({104, 0, 104}, {106, 1, 106}, "oak_planks")
local function planks() return world:count({104, 0, 104}, {106, 1, 106}, "oak_planks") end

stranger:say("/boom")
world:step(5)
check.equal(planks(), 18)
owner:say("/boom")
world:step(5)
assert(planks() < 18)
