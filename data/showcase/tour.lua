-- Plays the showcase, and writes its pictures into the folder arg[1].
local harbour = require "harbour"

local world = unmoor.open{seed = harbour.seed, mode = "creative"}
local site, vessel = harbour.build(world)
local player = world:join("visitor", {at = site:at(8.5, harbour.quay, -0.5)})

---@param name string
---@param hud boolean
local function shoot(name, hud)
  player:screenshot(("%s/%s.png"):format(arg[1], name), {hud = hud, distance = 256})
end

---@param name string
---@param feet unmoor.Vector
---@param subject unmoor.Vector
local function shoot_from(name, feet, subject)
  player:teleport(feet)
  player:look_at(subject)
  shoot(name, false)
end

shoot_from("1-harbour", site:at(49, 5, 32), site:at(22, 9, 0))

-- Aboard, and out to sea: the deck carries the player through the turn.
player:teleport(vessel:to_world({3.5, 6.6, 5.3}))
world:step(20)
vessel:drive({4, 0, 1.5}, {0, -0.2, 0})
world:step(200)
player:look_at(vessel:to_world({24, 6, 13}))
world:step(1)
shoot("2-aboard", true)
vessel:drive()

-- The lighthouse comes loose above its plinth, and a shove does the rest.
local tower = world:assemble(site:at(-6, harbour.quay + 3, -16), site:at(2, harbour.quay + 25, -8))
tower:set_velocity({4.2, 0, 0}, {0, 0, -0.42})
world:step(50)
shoot_from("3-lighthouse", site:at(18, 3, 14), site:at(4, 10, -12))
world:step(200)

shoot_from("4-coast", site:at(40, 46, 60), site:at(-30, 8, -10))
world:close()
