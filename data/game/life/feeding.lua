-- A shoal that feeds at the surface, under gulls. It runs with a boat that sails through it, and takes any hook.
local flotsam = require "life.flotsam"
local tools = require "life.tools"
local water = require "life.water"

local T, vec = unmoor.translate, unmoor.vec

local feeding = {}

-- Metres: from a ship's side at which it joins her, from a float that it takes, and from all players at which it goes.
local JOINS_WITHIN, BITES_WITHIN, LOST_BEYOND = 6, 28, 110
-- Ticks for which it runs with a boat.
local RUNS_FOR = 900
local GULLS = 3

---@param world unmoor.World
---@param top unmoor.Vec On the sea.
---@return unmoor.Entity shoal
function feeding.start(world, top)
  local shoal = world:spawn("herring", top - {0, 1.2, 0})
  shoal:set_mind("feeding")
  for index = #world:find_entities(top, 96, "gull") + 1, GULLS do
    world:spawn("gull", top + water.bearing(index * 2) * 8 + {0, 9, 0}):keep(false)
  end
  for _, gull in ipairs(world:find_entities(top, 96, "gull")) do gull.data.bird = {home = top, is_feeding = true} end
  return shoal
end

---@param world unmoor.World
---@param p unmoor.Vector
---@return boolean
function feeding.is_near(world, p)
  for _, fish in ipairs(world:find_entities(p, BITES_WITHIN, "herring")) do
    if fish:mind() == "feeding" then return true end
  end
  return false
end

---@param world unmoor.World
---@param here unmoor.Vec
local function leap(world, here)
  local top = water.surface(world, here + water.bearing(math.random() * 2 * math.pi) * math.random() * 4)
  world:particles{name = "leap", texture = "herring", at = top, count = 3, size = 0.6, life = 0.9, area = {1.5, 0, 1.5},
                  velocity = {0, 5, 0}, spread = 1.5, gravity = 11, collide = false}
  water.splash(world, top, 0.3)
end

---@param world unmoor.World
---@param shoal unmoor.Entity
---@param player unmoor.Player
local function join(world, shoal, player)
  shoal.data.leaves_at = world:tick() + RUNS_FOR
  tools.hand_over(world, player, {item = "herring", count = 2})
  player:set_hud("life:adrift " .. shoal:id(), nil)
  player:set_hud("life:sighting", {type = "picture", anchor = "left", width = 28, lasts = 8, picture = "herring",
                                   text = T("Two herring leap aboard!\nThe shoal follows you: cast now.")})
  for _, gull in ipairs(world:find_entities(shoal:position(), 48, "gull")) do gull.data.bird = nil end
end

unmoor.register_mind("feeding", {
  interval = 10,
  on_think = function(world, shoal)
    local here = vec(shoal:position())
    local player = world:find_players(here, LOST_BEYOND)[1]
    if not player or world:tick() >= (shoal.data.leaves_at or math.huge) then return shoal:remove() end
    leap(world, here)
    if not shoal.data.leaves_at then
      if flotsam.gap(player, here) < JOINS_WITHIN then join(world, shoal, player) end
      return
    end
    -- No fish swims as fast as a ship, so it is put abreast of her, on the side where it is.
    local ship = player:seat() or player:standing_on()
    local ahead = vec(player:position()) + (ship and water.level((ship:velocity())) or {0, 0, 0})
    local place = water.level(ahead) + water.level(here - ahead):normalized() * 7 - {0, 1.5, 0}
    if ship and water.depth(world, place) >= 3 then shoal:teleport(place) end
  end,
})

return feeding
