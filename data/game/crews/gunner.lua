-- A gunner walks to a gun that bears on the enemy, lays it and fires it.
local aiming = require "crews.aiming"
local bearings = require "crews.bearings"
local deck = require "crews.deck"

local gunner = {}

local V = unmoor.vec
gunner.RANGE = 90 -- metres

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
---@param enemy unmoor.Group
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
---@param enemy unmoor.Group
---@return game.Gun?
local function choose_gun(world, hand, known, enemy)
  local ship, id, now = known.ship, hand:id(), world:tick()
  local taken = known.notes.guns_taken or {}
  known.notes.guns_taken = taken
  local bearing = bearings.turn(ship:heading(), bearings.between(ship:center(), enemy:center()))
  local feet = V(ship:to_local(hand:position()))
  local best, best_claim, least = nil, 0, math.huge
  for index, gun in ipairs(known.guns) do
    local off, claim = math.abs(bearings.turn(gun.bearing, bearing)), taken[index]
    local is_free = not claim or now > claim.till or claim.by == id and not claim.is_useless
    if off < 100 and is_free and ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then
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

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param enemy unmoor.Group
---@param skill game.Skill
---@return boolean is_busy
function gunner.think(world, hand, known, enemy, skill)
  local ship, post, now = known.ship, hand.data.crew, world:tick()
  local distance = V(ship:center()):distance(enemy:center())
  if distance > 1.5 * gunner.RANGE then return false end
  local gun = choose_gun(world, hand, known, enemy)
  local place = gun and deck.place_near(ship, gun.cell - gun.outward, 1)
  if not gun then return false end
  if not place then
    gunner.give_up_gun(world, hand, known)
    return false
  end
  if not deck.walk(world, hand, ship, place) then return true end
  local orders = ship.data.crew
  local practice = orders and orders.practice or 0
  local height = skill.height - 0.8 * practice + 0.7 * (math.random() - 0.7)
  local mark = mark_on(world, ship:center(), enemy, 2 * math.random() - 1, height)
  hand:face(mark)
  if distance > gunner.RANGE or now - (post.fired_at or -skill.ticks) < skill.ticks
    or ship:signal(gun.cell, "ready") == 0 then
    return true
  end
  -- The first shot of a raid is a warning, and falls short.
  local is_warning = orders and orders.warns
  if distance > 24 and (is_warning or math.random() < skill.short * (1 - practice) * distance / 40) then
    mark = V(mark.x, 0, mark.z) + bearings.direction(bearings.between(mark, ship:center())) * (14 + 6 * math.random())
  end
  local options = {velocity = enemy:velocity(), scatter = skill.scatter * (1 - practice / 2), rise = 0}
  local aim = aiming.solve(world, ship, gun.cell, mark, options)
  if aim and aim.bears and is_clear(world, ship, aim.muzzle, mark, enemy) then
    aiming.lay(world, ship, gun.cell, mark, options)
    hand:use(ship, gun.cell, {timeout = 4})
    post.fired_at = now
    if is_warning then orders.warns, orders.holds_fire_until = nil, now + 100 end
  end
  return true
end

return gunner
