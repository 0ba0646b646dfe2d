-- A gunner walks to a gun that bears on the enemy, lays it and fires it.
local aiming = require "crews.aiming"
local bearings = require "common.bearings"
local deck = require "crews.deck"
local stray_shot = require "crews.stray_shot"

local gunner = {}

local V = unmoor.vec
gunner.RANGE = 90 -- metres
local MONSTER_RANGE = 60 -- metres from the ship's side

---@class game.Skill
---@field scatter number Degrees, as for `aiming.lay`.
---@field ticks integer From one of a gunner's shots to the next.
---@field height number Metres over the sea that it aims at. A small ship that is holed low sinks in seconds, so it
---aims lower only at large ones.
---@field short number The share of its shots that fall well short, at 40 m.

---A place on the near side of the enemy's hull, or among the balloons of one that flies.
---@param world unmoor.World
---@param from unmoor.Vector
---@param enemy unmoor.Group
---@param along number From -1 at the stern to 1 at the bow.
---@param height number
---@return unmoor.Vec
local function mark_on(world, from, enemy, along, height)
  local theirs, middle = deck.of(world, enemy), V(enemy:center())
  local ahead = bearings.direction(enemy:heading())
  local mark = middle + ahead * (along * theirs.length * 0.33)
  if enemy:to_world(theirs.keel)[2] > 1 then return mark + {0, 3 + 8 * math.random(), 0} end
  mark = mark + bearings.direction(bearings.between(mark, from)) * (theirs.beam * 0.35)
  local floor = theirs.helm and enemy:to_world(theirs.helm)[2] or 1
  local lower = math.max(0, math.min(0.6, (theirs.length - 28) / 20))
  return V(mark.x, math.min(height - lower, floor - 0.5), mark.z)
end

---@param world unmoor.World
---@param ship unmoor.Group
---@param muzzle unmoor.Vec
---@param mark unmoor.Vec
---@param enemy? unmoor.Group
---@return boolean is_clear No land and no other ship is in the way.
local function is_clear(world, ship, muzzle, mark, enemy)
  local hit = world:raycast(muzzle, mark + {0, 1, 0}, {blocks = "solid", actors = false, ignore = {ship}})
  local other = hit and hit.volume --[[@as unmoor.Group?]]
  return not other or other == enemy or other ~= world and other:block_count() < 30
end

---The gun to go to: one that faces the enemy, has a round, and is nobody else's. Loaded and near ones come first.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param enemy unmoor.Vector Where it is.
---@param traverse number The most degrees by which that may be off a gun's line, as seen from the gun.
---@return game.Gun?
local function choose_gun(world, hand, known, enemy, traverse)
  local ship, id, now = known.ship, hand:id(), world:tick()
  local taken = known.notes.guns_taken or {}
  known.notes.guns_taken = taken
  local feet, there = V(ship:to_local(hand:position())), V(ship:to_local(enemy))
  local best, best_claim, least = nil, 0, math.huge
  for index, gun in ipairs(known.guns) do
    local bearing, claim = bearings.between(gun.cell + {0.5, 0, 0.5}, there), taken[index]
    local off = math.abs(bearings.turn(bearings.between({0, 0, 0}, gun.outward), bearing))
    local is_free = not claim or now > claim.till or claim.by == id and not claim.is_useless
    if off < traverse and is_free and ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then
      local cost = feet:distance(gun.cell) + math.max(0, off - 30) + (ship:signal(gun.cell, "ready") > 0 and 0 or 6)
      if cost < least then best, best_claim, least = gun, index, cost end
    end
  end
  if best then taken[best_claim], hand.data.crew.gun = {by = id, till = now + 15}, best_claim end
  return best
end

---Leaves alone for a while the gun that would not fire, such as one whose muzzle is under water.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
function gunner.give_up_gun(world, hand, known)
  local taken, post = known.notes.guns_taken, hand.data.crew
  if taken and post.gun then taken[post.gun] = {by = hand:id(), till = world:tick() + 60, is_useless = true} end
  post.fired_at = nil
end

---Takes the hand to the best gun for an enemy at that place.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param enemy unmoor.Vector
---@param traverse number As for `choose_gun`.
---@return game.Gun? gun Nil if there is none.
---@return boolean? is_there
local function man_gun(world, hand, known, enemy, traverse)
  local gun = choose_gun(world, hand, known, enemy, traverse)
  local place = gun and deck.place_near(known.ship, gun.cell - gun.outward, 1)
  if place then return gun, deck.walk(world, hand, known.ship, place) end
  if gun then gunner.give_up_gun(world, hand, known) end
  return nil
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param ship unmoor.Group
---@param gun game.Gun
---@param skill game.Skill
---@return boolean
local function is_ready(world, hand, ship, gun, skill)
  return world:tick() - (hand.data.crew.fired_at or -skill.ticks) >= skill.ticks and ship:signal(gun.cell, "ready") > 0
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param ship unmoor.Group
---@param gun game.Gun
---@param mark unmoor.Vec
---@param options game.AimOptions
---@param enemy? unmoor.Group
---@return boolean has_fired
local function fire(world, hand, ship, gun, mark, options, enemy)
  local _, shot = aiming.lay(world, ship, gun.cell, mark, options)
  if not shot or not is_clear(world, ship, shot.muzzle, mark, enemy) then return false end
  if stray_shot.is_risky(world, shot, ship, enemy) then return false end
  hand:use(ship, gun.cell, {timeout = 4})
  hand.data.crew.fired_at = world:tick()
  return true
end

---Fires at the head of a kraken that has hold of this ship, or of one nearby.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param skill game.Skill
---@return boolean is_busy
function gunner.fight_kraken(world, hand, known, skill)
  local ship = known.ship
  local head = known.guns[1] and world:find_entities(ship:center(), known.beam / 2 + MONSTER_RANGE, "kraken")[1]
  if not head or not head.data.attack or head.data.attack.phase ~= "holding" then return false end
  local middle = V(head:position()) + {0, 4.5, 0}
  local gun, is_there = man_gun(world, hand, known, middle, 28)
  if not gun or not is_there then return gun ~= nil end
  hand:face(middle)
  if not is_ready(world, hand, ship, gun, skill) then return true end
  -- The head is 5 m wide and lies so close that a gun may bear on no more than its nearer edge.
  local along = V(ship:to_world(gun.cell + {-gun.outward.z, 0, gun.outward.x})) - ship:to_world(gun.cell)
  local aside = along:dot(V(ship:to_world(gun.cell + {0.5, 0.5, 0.5})) - middle)
  fire(world, hand, ship, gun, middle + along * math.max(-2, math.min(2, aside)), {scatter = skill.scatter})
  return true
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param enemy unmoor.Group
---@param skill game.Skill
---@return boolean is_busy
function gunner.think(world, hand, known, enemy, skill)
  local ship = known.ship
  local distance = V(ship:center()):distance(enemy:center())
  local orders = ship.data.crew
  local range = orders and orders.range or gunner.RANGE
  if distance > 1.5 * range then return false end
  local gun, is_there = man_gun(world, hand, known, enemy:center(), 100)
  if not gun or not is_there then return gun ~= nil end
  local practice = orders and orders.practice or 0
  local height = skill.height - 0.8 * practice + 0.7 * (math.random() - 0.7)
  local mark = mark_on(world, ship:center(), enemy, 2 * math.random() - 1, height)
  hand:face(mark)
  if distance > range or not is_ready(world, hand, ship, gun, skill) then return true end
  -- The first shot of a raid is a warning, and falls short.
  local is_warning = orders and orders.warns
  if distance > 24 and (is_warning or math.random() < skill.short * (1 - practice) * distance / 40) then
    mark = V(mark.x, 0, mark.z) + bearings.direction(bearings.between(mark, ship:center())) * (14 + 6 * math.random())
  end
  local options = {velocity = enemy:velocity(), scatter = skill.scatter * (1 - practice / 2), rise = 0}
  if fire(world, hand, ship, gun, mark, options, enemy) and is_warning then
    orders.warns, orders.holds_fire_until = nil, world:tick() + 100
  end
  return true
end

return gunner
