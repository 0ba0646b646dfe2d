-- Hand-to-hand fighting on deck, and swinging across to another ship.
local deck = require "crews.deck"

local boarding = {}

local V = unmoor.vec
local SWING_TICKS = 24
boarding.REACH = 16 -- metres that a boarder swings

---@type table<integer, integer> By the id of a hand, the tick at which its swing ends.
local swings = {}

unmoor.on("world_opened", function() swings = {} end)

---@param world unmoor.World
---@param hand unmoor.Entity
---@return boolean
function boarding.is_swinging(world, hand) return world:tick() <= (swings[hand:id()] or -1) end

---Swings a hand on a rope from the top of its own ship to the deck of another, both of which may be moving.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param from unmoor.Group
---@param to unmoor.Group
---@param landing unmoor.Vec In the grid of `to`.
function boarding.swing(world, hand, from, to, landing)
  local id, start, began = hand:id(), V(from:to_local(hand:position())), world:tick()
  swings[id] = began + SWING_TICKS + 10
  hand:stop()
  local masthead = from.data.crew and from.data.crew.masthead
  if masthead and from:get(masthead) ~= "air" then hand:tie(from, masthead, {length = 30}) end
  ---Moves it on by a tick.
  local function step()
    if not hand:alive() then return end
    local share = (world:tick() - began) / SWING_TICKS
    local can_go_on = from:alive() and to:alive() and hand:health() > 0
    if can_go_on then
      local goal = to:to_world(landing)
      hand:teleport(V(from:to_world(start)):lerp(goal, share) + {0, 0.1 + 10 * share * (1 - share), 0})
      hand:set_velocity((to:velocity()))
      hand:face(goal)
    end
    if can_go_on and share < 1 then
      world:after(1, step)
      return
    end
    hand:untie()
    world:after(10, function() swings[id] = nil end)
  end
  world:after(1, step)
end

---Where a boarder can land: on the enemy's deck, on the near side and within a swing.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param enemy unmoor.Group
---@return unmoor.Vec? feet In the enemy's grid.
function boarding.landing_on(world, hand, enemy)
  local theirs = deck.of(world, enemy)
  local feet, middle = V(enemy:to_local(hand:position())), V(enemy:to_local(enemy:center()))
  local along = math.max(-theirs.length / 4, math.min(theirs.length / 4, (feet - middle):dot(theirs.forward)))
  local spot = V(middle.x, feet.y, middle.z) + theirs.forward * along
  if spot:distance(feet) > boarding.REACH then return nil end
  local sea = enemy:to_local{enemy:center()[1], 0, enemy:center()[3]}[2]
  for y = math.floor(math.max(sea, feet.y - 1)), math.floor(sea), -2 do
    local landing = deck.place_near(enemy, {spot.x, y, spot.z}, 3, 3)
    if landing then return landing end
  end
  return nil
end

---Attacks the nearest foe who stands on the same deck.
---@param hand unmoor.Entity
---@param foes unmoor.Actor[]
---@param within number Metres.
---@return boolean is_fighting
function boarding.fight(hand, foes, within)
  local ship, at = hand:standing_on(), V(hand:position())
  local nearest
  for _, foe in ipairs(foes) do
    local distance = at:distance(foe:position())
    if distance < within and foe:standing_on() == ship then nearest, within = foe, distance end
  end
  if nearest then
    hand:attack(nearest)
  elseif hand:move() == "attack" then
    hand:stop()
  end
  return nearest ~= nil
end

return boarding
