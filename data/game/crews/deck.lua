-- What a crew knows of its ship, which may be any build: where its fittings are, and how to get to them.
local deck = {}

local V = unmoor.vec
local SURVEY_TICKS = 200
local SURVEY_REACH = 199 -- blocks from the middle of the ship, which is as much as one search may cover
local CLIMB_TICKS = 60
local SIDES = {north = V(0, 0, -1), east = V(1, 0, 0), south = V(0, 0, 1), west = V(-1, 0, 0)}
local FLOORS = {cube = true, slab = true, stairs = true, pillar = true}
local ENGINES = {"propeller", "air_propeller", "thruster"}
local MOST_GUNS, MOST_PUMPS, MOST_STORES = 64, 16, 48

---@class game.Gun
---@field cell unmoor.Vec
---@field bearing number Degrees to the right of the bow.
---@field outward unmoor.Vec In the ship's grid.

---None of it is saved.
---@class game.Deck
---@field ship unmoor.Group
---@field surveyed integer The tick.
---@field helm? unmoor.Vec
---@field guns game.Gun[]
---@field pumps unmoor.Vec[]
---@field stores unmoor.Vec[]
---@field has_engines boolean
---@field forward unmoor.Vec In its grid.
---@field keel unmoor.Vec The middle of the bottom of its bounds, in its grid.
---@field length number Metres.
---@field beam number
---@field notes table What the crew keeps in mind from one thought to the next.

---@type table<integer, game.Deck>
local decks = {}
---@type table<string, boolean>
local is_floor = {air = false}

unmoor.on("world_opened", function() decks = {} end)

---@param known game.Deck
local function survey(known)
  local ship = known.ship
  local low, high = ship:bounds()
  local middle, reach = V(ship:to_local(ship:center())):floor(), SURVEY_REACH
  local a, b = {}, {}
  for axis = 1, 3 do
    a[axis], b[axis] = math.max(low[axis], middle[axis] - reach), math.min(high[axis], middle[axis] + reach)
  end
  known.helm, known.guns = ship:find_blocks(a, b, "helm", 1)[1], {}
  if known.helm then known.forward = SIDES[select(2, ship:get(known.helm)).facing] end
  for index, cell in ipairs(ship:find_blocks(a, b, "cannon", MOST_GUNS)) do
    known.guns[index] = {cell = cell, outward = SIDES[select(2, ship:get(cell)).facing], bearing = 0}
  end
  known.pumps = ship:find_blocks(a, b, "pump", MOST_PUMPS)
  known.stores = ship:find_blocks(a, b, {"chest", "barrel"}, MOST_STORES)
  known.has_engines = ship:find_blocks(a, b, ENGINES, 1)[1] ~= nil
  local forward, size = known.forward, V(b) - a + {1, 1, 1}
  for _, gun in ipairs(known.guns) do
    gun.bearing = math.deg(math.atan(gun.outward:dot{-forward.z, 0, forward.x}, gun.outward:dot(forward)))
  end
  known.length, known.beam = forward.x == 0 and size.z or size.x, forward.x == 0 and size.x or size.z
  known.keel = V(a) + {size.x / 2, 0, size.z / 2}
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return game.Deck
function deck.of(world, ship)
  local id, now = ship:id(), world:tick()
  local known = decks[id]
  if not known or known.ship ~= ship then
    for other, old in pairs(decks) do
      if now - old.surveyed > 10 * SURVEY_TICKS then decks[other] = nil end
    end
    known = {ship = ship, surveyed = -SURVEY_TICKS, guns = {}, pumps = {}, stores = {}, has_engines = false,
             forward = SIDES.north, keel = V(0, 0, 0), length = 1, beam = 1, notes = {}}
    decks[id] = known
  end
  if now - known.surveyed >= SURVEY_TICKS then
    known.surveyed = now
    survey(known)
  end
  return known
end

---@param volume unmoor.Volume
---@param cell unmoor.Vec
---@return boolean
function deck.can_stand(volume, cell)
  if volume:get(cell) ~= "air" or volume:get(cell + {0, 1, 0}) ~= "air" then return false end
  local floor = volume:get(cell - {0, 1, 0})
  if is_floor[floor] == nil then
    local definition = unmoor.definition("blocks", floor)
    is_floor[floor] = definition ~= nil and FLOORS[definition.shape or "cube"] == true
  end
  return is_floor[floor]
end

---The nearest place to stand, ring by ring, and in each ring on the nearest level.
---@param volume unmoor.Volume
---@param near unmoor.Vector In its grid.
---@param radius integer
---@param rise? integer How many levels up it looks. Default: 1, as it does down.
---@return unmoor.Vec? feet In its grid.
function deck.place_near(volume, near, radius, rise)
  local middle = V(near):floor()
  for ring = 0, radius do
    for level = 0, (rise or 1) + 1 do
      local y = level > (rise or 1) and -1 or level
      for x = -ring, ring do
        for _, z in ipairs(math.abs(x) == ring and {0} or {math.abs(x) - ring, ring - math.abs(x)}) do
          local cell = middle + {x, y, z}
          if deck.can_stand(volume, cell) then return cell + {0.5, 0, 0.5} end
        end
      end
    end
  end
  return nil
end

---Has a hand walk to a place aboard. Paths take no ladder or hatch, so one who finds none climbs there in 3 s.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param ship unmoor.Group
---@param feet unmoor.Vec In the ship's grid.
---@return boolean is_there
function deck.walk(world, hand, ship, feet)
  local post = hand.data.crew
  if feet:distance(ship:to_local(hand:position())) < 0.8 then
    post.blocked_since = nil
    return true
  end
  if post.blocked_since and world:tick() - post.blocked_since >= CLIMB_TICKS then
    post.blocked_since = nil
    hand:stop()
    hand:teleport(ship:to_world(feet + {0, 0.05, 0}))
  else
    hand:go_to(feet, {on = ship, range = 0.1})
  end
  return false
end

return deck
