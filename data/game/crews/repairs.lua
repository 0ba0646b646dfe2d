-- A hand patches the holes that shot has made near the waterline, and works the pump.
local deck = require "crews.deck"

local repairs = {}

local V = unmoor.vec
local PATCH_TICKS = 70
local SEARCH_TICKS = 100 -- from one vain search of the chests to the next
local PIPE = 16 -- blocks under a pump that it lifts from
local MOST_HOLES = 48
local HIGHEST_HOLE = 1.2 -- metres over the sea
local AROUND = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

-- `ship.data.holes` exists only on a ship that has a hand to patch them.
unmoor.on("group_cells_removed", function(_, event)
  if event.cause ~= "impact" and event.cause ~= "blast" or not event.group:alive() then return end
  local holes = event.group.data.holes
  for _, cell in ipairs(holes and event.cells or {}) do
    if #holes < MOST_HOLES and event.group:to_world(V(cell) + {0.5, 0.5, 0.5})[2] < HIGHEST_HOLE then
      table.insert(holes, V(cell))
    end
  end
end)

---The planks that a hand has. One who has run out fetches more from the ship's chests.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return string? item
local function planks_for(world, hand, known)
  local post = hand.data.crew
  if post.planks and hand:count(post.planks) > 0 then return post.planks end
  post.planks = nil
  if world:tick() < (known.notes.no_planks_until or 0) then return nil end
  for _, cell in ipairs(known.stores) do
    local block = known.ship:get(cell)
    local store = (block == "chest" or block == "barrel") and known.ship:inventory(cell)
    for _, stack in ipairs(store and store:stacks() or {}) do
      if store and stack and stack.item:find("_planks$") and unmoor.definition("blocks", stack.item) then
        local count = math.min(4, stack.count)
        store:take(stack.item, count)
        hand:give(stack.item, count)
        post.planks = stack.item
        return stack.item
      end
    end
  end
  known.notes.no_planks_until = world:tick() + SEARCH_TICKS
  return nil
end

---The lowest hole that still has a block to nail a plank to. Those that someone else has filled are forgotten.
---@param ship unmoor.Group
---@param skip integer The number of hands who are at work on lower ones.
---@return unmoor.Vec?
local function worst_hole(ship, skip)
  local holes = ship.data.holes
  for index = #holes, 1, -1 do
    if ship:get(holes[index]) ~= "air" then table.remove(holes, index) end
  end
  table.sort(holes, function(a, b) return a[2] < b[2] end)
  for _, hole in ipairs(holes) do
    for _, step in ipairs(AROUND) do
      if ship:get(V(hole) + step) ~= "air" then
        if skip == 0 then return V(hole) end
        skip = skip - 1
        break
      end
    end
  end
  return nil
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy
local function patch(world, hand, known)
  local ship, post = known.ship, hand.data.crew
  if post.hole and ship:get(post.hole) ~= "air" then post.hole, post.patched_by = nil, nil end
  if not post.hole and not ship.data.holes[1] then return false end
  local planks = planks_for(world, hand, known)
  post.hole = planks and (post.hole or worst_hole(ship, post.rank or 0))
  if not planks or not post.hole then return false end
  local hole = V(post.hole)
  -- It works from the deck over the hole, and so keeps out of the flooded hold.
  local level = math.floor(ship:to_local(hand:position())[2] + 0.3)
  local place = deck.place_near(ship, {hole.x, math.max(level, hole.y + 2), hole.z}, 3)
  if place and not deck.walk(world, hand, ship, place) then return true end
  post.patched_by = post.patched_by or world:tick() + PATCH_TICKS
  hand:face(ship:to_world(hole))
  ship:play_sound("hit_wood", {at = hole + {0.5, 0.5, 0.5}})
  if world:tick() >= post.patched_by then
    hand:take(planks)
    ship:set(hole, planks)
    post.hole, post.patched_by = nil, nil
  end
  return true
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy
local function pump(world, hand, known)
  local ship, post = known.ship, hand.data.crew
  if ship:flooded() < 0.5 then return false end
  local wet = {}
  for _, cell in ipairs(known.pumps) do
    if ship:get(cell) == "pump" and ship:count_fluid(cell - {0, PIPE, 0}, cell) > 0 then wet[#wet + 1] = cell end
  end
  local cell = wet[1] and wet[(post.rank or 0) % #wet + 1]
  local place = cell and deck.place_near(ship, cell, 1, 0)
  if not cell or not place then return false end
  if deck.walk(world, hand, ship, place) and select(2, ship:get(cell)).running ~= "true" then
    hand:use(ship, cell, {timeout = 5})
  end
  return true
end

---Holes come first, since one lets in more than a pump lifts.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy
function repairs.think(world, hand, known)
  known.ship.data.holes = known.ship.data.holes or {}
  return patch(world, hand, known) or pump(world, hand, known)
end

return repairs
