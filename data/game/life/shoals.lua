-- Fish swim in shoals. The oldest of a kind within sight leads, and the others keep their places beside it.
local water = require "life.water"

local vec = unmoor.vec

-- Ticks between thoughts, and metres.
local INTERVAL = 40
local SHOAL_RADIUS, SHY_WITHIN, CURIOUS_BEYOND, LEG = 12, 3, 14, 9
-- The share of its speed at which a leader cruises.
local CRUISE = 0.4

---@type table<string, table>
local definitions = {}

---@param fish unmoor.Entity
---@return table definition
local function definition_of(fish)
  local kind = fish:kind()
  definitions[kind] = definitions[kind] or unmoor.definition("creatures", kind)
  return definitions[kind]
end

---Holds its course with small turns, at the depth of its kind. From afar it turns toward a player.
---@param world unmoor.World
---@param fish unmoor.Entity
---@param here unmoor.Vec
---@param player unmoor.Player?
local function lead(world, fish, here, player)
  local way = water.level(fish:velocity())
  local course = way:length() > 0.2 and math.atan(way.z, way.x) or math.random() * 2 * math.pi
  local toward = player and water.level(vec(player:position()) - here)
  if toward and toward:length() > CURIOUS_BEYOND then course = math.atan(toward.z, toward.x) end
  local depths = (definition_of(fish).spawns or {}).depth or {1, 8}
  for _, turn in ipairs{0, 1.2, -1.2, math.pi} do
    local goal = here + water.bearing(course + turn + math.random() - 0.5) * (turn == 0 and LEG or LEG / 2)
    local depth = water.depth(world, goal)
    if depth >= math.min(depths[1] + 1, -here.y) and depth >= 2 then
      goal.y = -math.min(depth - 0.7, depths[1] + 0.5 + math.random() * (depths[2] - depths[1]) / 2)
      water.head_for(fish, goal, CRUISE)
      return
    end
  end
  fish:wander{range = 4, pace = CRUISE}
end

---@param fish unmoor.Entity
---@param here unmoor.Vec
---@param leader unmoor.Entity
local function keep_place(fish, here, leader)
  local definition, id = definition_of(fish), fish:id()
  -- The golden angle spreads any run of ids evenly round the leader.
  local place = water.bearing(id * 2.4) * (1.2 + id % 2) + {0, id % 5 * 0.4 - 0.8, 0}
  local seconds = INTERVAL / 20 + 0.5
  local goal = place * definition.width + leader:position() + vec(leader:velocity()) * seconds
  goal.y = math.min(goal.y, math.max(here.y, -1))
  water.head_for(fish, goal, goal:distance(here) / seconds / definition.speed)
end

unmoor.register_mind("shoal", {
  interval = INTERVAL,
  on_think = function(world, fish)
    if fish:move() == "flee" or not fish:in_water() then return end
    local here = vec(fish:position())
    local player = world:find_players(here, 64)[1]
    if player and here:distance(player:position()) < SHY_WITHIN and player:in_water() then
      return fish:flee(player, {range = 6, timeout = 60})
    end
    local leader, oldest = nil, fish:id()
    for _, other in ipairs(world:find_entities(here, SHOAL_RADIUS, fish:kind())) do
      local id = other:id()
      if id < oldest then leader, oldest = other, id end
    end
    if leader then keep_place(fish, here, leader) else lead(world, fish, here, player) end
  end,
  on_hurt = function(world, fish, event)
    if not event.by then return end
    for _, other in ipairs(world:find_entities(fish:position(), SHOAL_RADIUS / 2, fish:kind())) do
      other:flee(event.by, {range = 12, timeout = 80})
    end
  end,
})
