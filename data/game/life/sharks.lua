-- A shark circles a swimmer in deep water with its fin showing, bites, and sheers off before it comes again.
local danger = require "common.danger"
local water = require "life.water"

local T, vec = unmoor.translate, unmoor.vec

-- Metres. No shark hunts nearer to the spawn, or in shallower water.
local SAFE_FROM_SPAWN, LEAST_DEPTH = 250, 12
local CIRCLE_RADIUS = 7
-- Ticks of circling, before the first bite and between bites.
local WARNING, PAUSE = 160, 80
local FLEES_BELOW_HEALTH = 10

---@param world unmoor.World
---@param shark unmoor.Entity
---@return unmoor.Player?
local function find_prey(world, shark)
  for _, player in ipairs(world:find_players(shark:position(), 36)) do
    local p = player:position()
    if danger.may_attack(world, player) and player:in_water() and not player:standing_on()
      and water.depth(world, p) >= LEAST_DEPTH and water.from_spawn(world, p) >= SAFE_FROM_SPAWN then
      return player
    end
  end
end

---@param shark unmoor.Entity
---@param prey unmoor.Player
local function circle(shark, prey)
  local middle = vec(prey:position())
  local out = vec(shark:position()) - middle
  local goal = middle + water.bearing(math.atan(out.z, out.x) + 0.9) * CIRCLE_RADIUS
  goal.y = middle.y > -3 and -1.02 or middle.y
  water.head_for(shark, goal, 0.75)
end

---@param world unmoor.World
---@param shark unmoor.Entity
---@param prey unmoor.Player
local function hunt(world, shark, prey)
  local data, now = shark.data, world:tick()
  local distance = vec(shark:position()):distance(prey:position())
  if data.prey ~= prey:name() and distance <= 2 * CIRCLE_RADIUS then
    data.prey, data.bites_at = prey:name(), now + WARNING
    prey:set_hud("life:shark", {type = "text", anchor = "centre", offset = {0, -90}, colour = "#ffb070", lasts = 4,
                                text = T("A shark is circling you!")})
  end
  if data.prey == prey:name() and now >= data.bites_at then
    shark:go_to(prey, {range = 0.5})
  else
    circle(shark, prey)
  end
end

unmoor.register_mind("shark", {
  on_spawn = function(world, shark)
    if not shark:keep() and water.from_spawn(world, shark:position()) < SAFE_FROM_SPAWN then shark:remove() end
  end,
  on_think = function(world, shark)
    if shark:move() == "flee" or shark:move() == "attack" then return end
    local prey = shark:health() >= FLEES_BELOW_HEALTH and find_prey(world, shark)
    if prey then return hunt(world, shark, prey) end
    if shark.data.prey then
      shark.data.prey = nil
      shark:stop()
    end
    if shark:move() and math.random() > 0.1 then return end
    local goal = vec(shark:position()) + water.bearing(math.random() * 2 * math.pi) * 14
    if water.depth(world, goal) < LEAST_DEPTH then goal = vec(shark:position()) end
    shark:wander{around = {goal.x, math.random() < 0.5 and -1 or -7, goal.z}, range = 8}
  end,
  on_arrived = function(world, shark, event)
    local prey = event.move == "go_to" and shark.data.prey and find_prey(world, shark)
    if not prey then return end
    shark.data.bites_at = world:tick() + PAUSE
    shark:attack(prey, {timeout = 10})
  end,
  on_hurt = function(world, shark, event)
    shark.data.bites_at = world:tick() + PAUSE
    if event.by then
      shark:flee(event.by, {range = shark:health() < FLEES_BELOW_HEALTH and 40 or CIRCLE_RADIUS, timeout = 200})
    end
  end,
})
