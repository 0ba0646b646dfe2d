-- Photographs the sea round a ship under way, into the folder arg[1]. arg[2] is the pictures' width, arg[3] the water's
-- quality, and arg[4] a Lua pattern for the names of those that are wanted.
local harbour = require "harbour"

local width = math.tointeger(arg[2]) or 1280
local quality = math.tointeger(arg[3]) or 2
local wanted = arg[4] or ""

local world = unmoor.open{seed = harbour.seed, mode = "creative"}
local site, vessel = harbour.build(world)
local sailor = world:join("sailor", {at = vessel:to_world({8, 4, 7.5})})
local camera = world:join("camera", {at = site:at(8.5, harbour.quay, -0.5)})
world:step(25)

---@param name string
---@param eye unmoor.Vector
---@param subject unmoor.Vector
---@param time number
local function shoot(name, eye, subject, time)
  if not name:find(wanted) then return end
  world:time(time)
  camera:teleport({eye[1], eye[2] - 1.6, eye[3]})
  world:step(1)
  camera:look_at(subject)
  camera:screenshot(("%s/%s.png"):format(arg[1], name), {
    width = width, height = width * 9 // 16, hud = false, distance = quality > 0 and 176 or 112, water = quality,
    shadows = quality, lod = quality > 0,
  })
end

---A place by the ship's middle, in the world's axes and over the still sea.
---@param east number
---@param height number
---@param south number
---@return unmoor.Vector
local function by_ship(east, height, south)
  local middle = vessel:center()
  return {middle[1] + east, height, middle[3] + south}
end

---Keeps the camera beside the ship, so that it sees the wake being made.
---@param ticks integer
local function sail(ticks)
  for _ = 1, ticks // 20 do
    camera:teleport(by_ship(0, 30, 25))
    world:step(20)
  end
end

shoot("1-harbour", site:at(52, 4, 34), site:at(22, 6, 0), 0.37)
shoot("2-surf", site:at(14, 7, 62), site:at(-2, 0, 34), 0.42)

world:wind({14, 0, 2})
sailor:teleport(vessel:to_world({8, 4, 7.5}))
sailor:look_at(vessel:to_world({9.5, 4.5, 7.5}))
world:step(5)
sailor:input{use = true}
world:step(2)
sailor:input{forward = 1}
sail(700)
shoot("3-dawn", by_ship(-30, 5, 24), by_ship(8, 6, 0), 0.272)
shoot("4-noon", by_ship(24, 6, 20), by_ship(-2, 4, 0), 0.5)
shoot("5-wake", by_ship(-52, 24, 22), by_ship(-14, 0, 0), 0.56)
shoot("6-night", by_ship(-28, 5, 20), by_ship(6, 8, 0), 0.83)
shoot("7-under", by_ship(-12, -8, -16), by_ship(0, -3, 0), 0.5)

world:weather("storm")
world:wind({22, 0, 4})
sail(900)
shoot("8-storm", by_ship(26, 5, 18), by_ship(0, 5, 0), 0.45)
world:weather("clear")
sail(40)
shoot("9-clearing", by_ship(24, 4, -20), by_ship(0, 5, 0), 0.68)
world:close()
