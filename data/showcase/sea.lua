-- Photographs the sea round a ship under way, into the folder arg[1]. arg[2] is the pictures' width, arg[3] the water's
-- quality, and arg[4] a Lua pattern for the names of those that are wanted. The film has ten frames a second.
local Site = require "site"
local harbour = require "harbour"
local ship = require "ship"

local width = math.tointeger(arg[2]) or 1280
local quality = math.tointeger(arg[3]) or 2
local wanted = arg[4] or "^%d"

local world = unmoor.open{seed = harbour.seed, mode = "creative"}
local site, vessel = harbour.build(world)
local camera = world:join("camera", {at = site:at(8.5, harbour.quay, -0.5)})
world:step(25)

---@param name string
---@param eye unmoor.Vector
---@param subject unmoor.Vector
---@param time number
local function shoot(name, eye, subject, time)
  world:time(time)
  camera:teleport({eye[1], eye[2] - 1.6, eye[3]})
  world:step(1)
  if not name:find(wanted) then return end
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

---@param wind unmoor.Vector
local function set_sail(wind)
  world:wind(wind)
  vessel:control{throttle = 1}
  world:step(32)
end

set_sail({14, 0, 2})
sail(700)
shoot("3-dawn", by_ship(-30, 5, 24), by_ship(8, 6, 0), 0.272)
shoot("4-noon", by_ship(24, 6, 20), by_ship(-2, 4, 0), 0.5)
shoot("5-wake", by_ship(-52, 24, 22), by_ship(-14, 0, 0), 0.56)
shoot("6-night", by_ship(-28, 5, 20), by_ship(6, 8, 0), 0.83)
shoot("7-under", by_ship(-12, -8, -16), by_ship(0, -3, 0), 0.5)

-- The nearest beach to the north of the ship.
local beach = by_ship(0, 0, 0)
repeat beach[3] = beach[3] - 1 until world:surface(math.floor(beach[1]), math.floor(beach[3])) >= 0
shoot("2-surf", {beach[1] + 14, 7, beach[3] + 17}, {beach[1] - 8, 0, beach[3]}, 0.42)
shoot("8-bed", {beach[1] + 8, -5, beach[3] + 42}, {beach[1] - 8, -5, beach[3]}, 0.5)
world:close()

-- A storm needs open water.
world = unmoor.open{generator = "ocean", mode = "creative"}
local slip = Site.new(world, {0, 0, 0})
ship.build(slip)
vessel = world:assemble(slip:at(table.unpack(ship.low)), slip:at(table.unpack(ship.high)), {trim = true})
camera = world:join("camera", {at = {0, 30, 25}})
world:step(200)
set_sail({19, 0, 5})
world:weather("storm")
sail(1000)
shoot("9-storm", by_ship(24, 4, 17), by_ship(0, 5, 0), 0.45)
world:weather("clear")
world:wind({24, 0, 6})
sail(100)
shoot("10-gale", by_ship(26, 5, -20), by_ship(0, 4, 0), 0.71)
for frame = 1, 48 do
  shoot(("film-%02d"):format(frame), by_ship(26, 5, -20), by_ship(0, 4, 0), 0.71)
  world:step(1)
end

world:wind({5, 0, 1})
vessel:control{throttle = 0}
sail(600)
for _, point in ipairs{{3, 10, 7}, {14, 5, 9}, {22, 7, 9}} do vessel:ignite_near(point, 2) end
sail(400)
shoot("11-fire", by_ship(12, 4, 24), by_ship(2, 7, 0), 0.77)
world:close()
