-- A weight on a rope swings with the right period, also across a reload.
local check = require "check"
local helpers = require "helpers"

local folder <close> = helpers.scratch()
local world = unmoor.open{generator = "void", path = folder.path}
local pivot = {0.5, 10.5, 0.5}
local weight = helpers.build(world, {0, 0, 0}, {0, 0, 0}, "stone")
world:link(weight, nil, {kind = "rope", at = {0.5, 0.5, 0.5}, to = pivot})
weight:set_velocity({2, 0, 0}, {0, 0, 0})
world:step(20)

local id = weight:id()
world:close()
world = unmoor.open{path = folder.path}
weight = world:group(id)
local ticks = 20
while weight:center()[1] > 0.5 and ticks < 200 do
  world:step(1)
  ticks = ticks + 1
  check.near(helpers.distance(weight:center(), pivot), 10, 0.05, "length of the rope")
end
check.near(ticks / 20, math.pi * math.sqrt(10 / 9.81), 0.15, "half a period")
world:close()
