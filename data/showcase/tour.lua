-- Plays the showcase, and writes its pictures into the folder arg[1].
local guide = require "guide"
local harbour = require "harbour"

local world = unmoor.open{seed = harbour.seed, mode = "creative"}
local site, vessel = harbour.build(world)
local player = world:join("visitor", {at = site:at(8.5, harbour.quay, -0.5)})
world:time(0.37)
world:step(25)

---@param name string
---@param options? unmoor.ShotOptions
local function shoot(name, options)
  options = options or {hud = false}
  options.distance, options.shadows, options.lod = 224, 2, true
  player:screenshot(("%s/%s.png"):format(arg[1], name), options)
end

---@param feet unmoor.Vector
---@param subject unmoor.Vector
local function stand(feet, subject)
  player:teleport(feet)
  player:look_at(subject)
end

---Presses a button once, from some way off a block of the quay.
---@param button "attack"|"use"
---@param cell unmoor.Vector
---@param offset unmoor.Vector
local function press(button, cell, offset)
  local x, y, z = cell[1] + 0.5, harbour.quay + cell[2] + 0.5, cell[3] + 0.5
  stand(site:at(x + offset[1], harbour.quay, z + offset[3]), site:at(x + offset[1] / 7, y, z + offset[3] / 7))
  world:step(4)
  player:input{[button] = true}
  world:step(2)
  player:input{}
end

stand(site:at(49, 5, 32), site:at(22, 9, 0))
shoot("1-harbour")

press("attack", guide.trees[1], {-2, 0, 0})
stand(site:at(-7, harbour.quay, 2.5), site:at(-8, 6, -6))
world:step(16)
shoot("2-felling")

-- To the helm, and out to sea.
stand(vessel:to_world({8, 4, 7.5}), vessel:to_world({9.5, 4.5, 7.5}))
world:step(5)
player:input{use = true}
world:step(2)
player:input{forward = 1}
world:step(260)
player:look_at(vessel:to_world({20, 1, 30}))
world:step(1)
shoot("3-aboard", {view = "behind"})
player:input{}

player:give("flint_and_steel", 1)
player:hold("flint_and_steel")
press("use", guide.charge, {3, 0, 0})
stand(site:at(36.5, harbour.quay, 0.5), site:at(guide.charge[1], 10, guide.charge[3]))
world:step(128)
shoot("4-lighthouse")
world:step(200)

stand(site:at(70, 62, 70), site:at(-60, 14, -10))
shoot("5-coast")
shoot("6-map", {map = 1.5})
stand(site:at(30, 9, 84), site:at(2, 4, 54))
shoot("7-vehicles")
world:close()
