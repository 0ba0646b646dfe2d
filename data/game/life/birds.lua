-- Gulls wheel over ships, wrecks and coasts, and parrots over the trees. Both come down to perch.
local water = require "life.water"

local vec = unmoor.vec

-- Metres. Any ship whose centre is below the last height counts as a wreck.
local SHIP_RANGE, WRECK_RANGE, SHY_WITHIN, SUNKEN = 60, 64, 2.5, -4
-- Gulls pass over a group with fewer blocks.
local LEAST_SHIP = 20
-- The chance in each second that a bird looks for a perch.
local PERCH_CHANCE = 0.08

---@class game.Bird
---@field home unmoor.Vec What it wheels over when no ship is near, at the height of the ground or the sea.
---@field perch? {p: unmoor.Vec, ship: integer?} Where it is coming down, in the grid of that ship or of the world.
---@field leaves_at? integer The tick until which it sits.
---@field ship? integer The group that it wheels over.
---@field has_boarded? boolean
---@field is_feeding? boolean It keeps to its home, where a shoal is.

---@param bird unmoor.Entity
---@return game.Bird?
local function state_of(bird) return bird.data.bird end

---@param world unmoor.World
---@param bird unmoor.Entity
---@return unmoor.Vec
local function find_home(world, bird)
  local home = vec(bird:position())
  -- It appears far off, and comes near enough to be seen.
  local player = world:find_players(home, 96)[1]
  if player then home = home:lerp(player:position(), 0.6) end
  for _, group in ipairs(bird:kind() == "gull" and world:find_groups(home, WRECK_RANGE) or {}) do
    if group:block_count() >= LEAST_SHIP and (group:center()[2] < SUNKEN or group.data.wreck) then
      home = vec(group:center())
      break
    end
  end
  home.y = math.max(0, -water.depth(world, home))
  return home
end

---The ship of the nearest player who is aboard one.
---@param world unmoor.World
---@param here unmoor.Vec
---@return integer? id
local function find_ship(world, here)
  for _, player in ipairs(world:find_players(here, SHIP_RANGE)) do
    local ship = player:standing_on()
    if ship and ship:block_count() >= LEAST_SHIP and ship:center()[2] < 10 then return ship:id() end
  end
end

---@param bird unmoor.Entity
---@param state game.Bird
local function take_off(bird, state)
  state.perch, state.leaves_at = nil, nil
  bird:set_velocity(vec(bird:velocity()) + {0, 5, 0})
  water.head_for(bird, vec(bird:position()) + water.bearing(math.random() * 2 * math.pi) * 4 + {0, 5, 0}, 0.8)
end

---Looks straight down on a place near the middle of its circle, for a dry top with nobody beside it.
---@param world unmoor.World
---@param bird unmoor.Entity
---@param state game.Bird
---@param middle unmoor.Vec
---@param ship unmoor.Group?
local function seek_perch(world, bird, state, middle, ship)
  local above = middle + water.bearing(math.random() * 2 * math.pi) * math.random(0, 10)
  if ship then
    local a, b = ship:bounds()
    above = vec(ship:to_world{math.random(a[1], b[1]) + 0.5, a[2], math.random(a[3], b[3]) + 0.5})
  end
  above = vec(above.x, middle.y + 28, above.z)
  local hit = world:raycast(above, above - {0, 34, 0}, {blocks = "solid", actors = false, fluids = true})
  if not hit or not hit.block or hit.normal.y < 0.9 or #world:find_players(hit.position, SHY_WITHIN + 1) > 0 then
    return
  end
  local group = hit.volume ~= world and hit.volume --[[@as unmoor.Group]] or nil
  local top = group and vec(group:to_local(hit.position)) or hit.position
  -- A fence stops a ray above its own cell, where a bird would stand on air.
  if top.y > hit.cell.y + 1.01 then return end
  state.perch = {p = top, ship = group and group:id()}
  bird:go_to(top + {0, 0.5, 0}, {on = group, pace = group and 1 or 0.6, range = 0.4, timeout = 160})
end

---Flies anticlockwise, each bird at a radius and a height of its own.
---@param bird unmoor.Entity
---@param here unmoor.Vec
---@param middle unmoor.Vec
---@param drift unmoor.Vec The velocity of the middle.
local function wheel(bird, here, middle, drift)
  local id, out = bird:id(), here - middle
  local radius = 10 + id % 4 * 2
  local ahead = water.bearing(math.atan(out.z, out.x) - 8 / radius) * radius + {0, 9 + id % 5 * 1.5, 0}
  water.head_for(bird, middle + drift * 1.5 + ahead, 0.6 + drift:length() / 10)
end

unmoor.register_mind("bird", {
  on_think = function(world, bird)
    bird.data.bird = state_of(bird) or {home = find_home(world, bird)}
    local state, here = bird.data.bird, vec(bird:position())
    -- The engine keeps an animal that has been aboard, and a bird is only a visitor.
    if bird:standing_on() then state.has_boarded = true end
    if state.has_boarded then bird:keep(false) end
    if state.leaves_at then
      if world:tick() >= state.leaves_at or #world:find_players(here, SHY_WITHIN) > 0 or bird:in_water() then
        take_off(bird, state)
      end
      return
    end
    if state.perch and bird:move() == "go_to" then return end
    state.perch = nil
    if bird:kind() == "gull" and not state.is_feeding and math.random() < 0.3 then
      state.ship = find_ship(world, here)
    end
    local ship = state.ship and world:group(state.ship)
    local middle = ship and vec(ship:center()) or state.home
    if ship then state.home = water.level(middle) end
    wheel(bird, here, middle, ship and water.level((ship:velocity())) or vec(0, 0, 0))
    if math.random() < PERCH_CHANCE and here:distance(middle) < 26 then seek_perch(world, bird, state, middle, ship) end
  end,
  on_arrived = function(world, bird)
    local state = state_of(bird)
    if not state or not state.perch then return end
    local ship = state.perch.ship and world:group(state.perch.ship)
    if state.perch.ship and not ship then return end
    bird:teleport(vec(ship and ship:to_world(state.perch.p) or state.perch.p) + {0, 0.03, 0})
    bird:set_velocity(vec(ship and ship:velocity() or {0, 0, 0}) - {0, 3, 0})
    state.perch, state.leaves_at = nil, world:tick() + math.random(200, 600)
  end,
  on_hurt = function(_, bird)
    local state = state_of(bird)
    if state then take_off(bird, state) end
  end,
})
