-- Moves light crates through the air, as dockers and a cargo hook do, and finds places to set them down.
local bearings = require "common.bearings"
local builds = require "common.builds"
local crates = require "trade.crates"
local quays = require "trade.quays"
local V = unmoor.vec
local hoisting = {}

---A place for a crate, in the grid of what it will stand on.
---@class game.Spot
---@field ship? unmoor.Group Nil for the world.
---@field corner unmoor.Vec
---@field kg? number Of the crate that is on its way there.

local CRATE_MIDDLE = V(0.5, 0.5, 0.5)
local FOOTPRINT = {{0.5, 0.5}, {0.04, 0.04}, {0.96, 0.04}, {0.04, 0.96}, {0.96, 0.96}}
local COLUMNS_TRIED = 150
-- Metres from a ship's centre of mass: to a place on deck, and to the point round which one is looked for.
local FURTHEST_COLUMN, MOST_OFFSET = 12, 3

-- Where the crates that are in the air will land, by the id of the group.
---@type table<integer, game.Spot>
local landing = {}

unmoor.on("world_opened", function() landing = {} end)

---@param group unmoor.Group
---@return boolean
function hoisting.is_in_the_air(group)
  return landing[group:id()] ~= nil
end

---@param ship unmoor.Group?
---@param p unmoor.Vec
---@return unmoor.Vec
local function to_world(ship, p)
  return ship and V(ship:to_world(p)) or p
end

---@param spot game.Spot
---@return boolean
local function is_promised(spot)
  for _, other in pairs(landing) do
    if other.ship == spot.ship and other.corner:distance(spot.corner) < 0.9 then return true end
  end
  return false
end

---The level, dry and empty floor of a column, looking down from a height.
---@param world unmoor.World
---@param ship unmoor.Group?
---@param top unmoor.Vec
---@param depth number
---@return game.Spot?
local function floor_under(world, ship, top, depth)
  local volume, height = ship or world, nil
  for _, offset in ipairs(FOOTPRINT) do
    local from = top + {offset[1], 0, offset[2]}
    local hit = world:raycast(to_world(ship, from), to_world(ship, from - {0, depth, 0}), {blocks = "solid"})
    if not hit or not hit.block or hit.volume ~= volume then return end
    if height and math.abs(top.y - hit.distance - height) > 0.05 then return end
    height = top.y - hit.distance
  end
  local spot = {ship = ship, corner = V(top.x, height + 0.02, top.z)}
  if top.y - height < 1 or is_promised(spot) or not ship and world:fluid(spot.corner) then return end
  -- A ray does not meet the block that it starts in.
  if ship and ship:get(top) ~= "air" then return end
  if not ship and world:raycast(top + {0.5, 1.2, 0.5}, top + {0.5, 0, 0.5}, {blocks = "solid"}) then return end
  return spot
end

---The ship that the player is aboard, or else their largest. It has a helm.
---@param world unmoor.World
---@param player unmoor.Player
---@param p unmoor.Vector
---@param reach number
---@param other_than? unmoor.Group
---@return unmoor.Group?
function hoisting.ship_of(world, player, p, reach, other_than)
  local largest, shared
  for _, group in ipairs(world:find_groups(p, reach)) do
    if group ~= other_than and builds.is_at_disposal(player, group) and builds.helm_of(group) then
      if group == player:standing_on() then return group end
      if group:owner() ~= player then
        shared = shared or group
      elseif not largest or group:block_count() > largest:block_count() then
        largest = group
      end
    end
  end
  return largest or shared
end

---Where a load would balance the crates that are on a ship, or in the air on their way to it.
---@param world unmoor.World
---@param ship unmoor.Group
---@param kg number
---@return unmoor.Vec place In its grid.
local function balance_point(world, ship, kg)
  local middle, moment = V(ship:to_local(ship:center())), V(0, 0, 0)
  for _, spot in pairs(landing) do
    if spot.ship == ship then moment = moment + (spot.corner + CRATE_MIDDLE - middle) * spot.kg end
  end
  for _, group in ipairs(world:find_groups(ship:center(), FURTHEST_COLUMN)) do
    local crate = crates.is_crate(group) and not landing[group:id()] and crates.within(group)[1]
    if crate and crates.support(world, crate) == ship then
      moment = moment + (V(ship:to_local(group:center())) - middle) * crate.goods.kg
    end
  end
  local offset = moment * {-1, 0, -1} / kg
  return middle + offset * math.min(1, MOST_OFFSET / math.max(offset:length(), 0.01))
end

---The free place on deck that best keeps the ship level, and is clear of its helm if it can be.
---@param world unmoor.World
---@param ship unmoor.Group
---@param kg number Of the crate.
---@return game.Spot?
function hoisting.spot_aboard(world, ship, kg)
  local helm, middle, a, b = builds.helm_of(ship), balance_point(world, ship, kg), ship:bounds()
  if not helm then return end
  local columns, near = {}, middle:floor()
  for x = math.max(a[1], near.x - FURTHEST_COLUMN), math.min(b[1], near.x + FURTHEST_COLUMN) do
    for z = math.max(a[3], near.z - FURTHEST_COLUMN), math.min(b[3], near.z + FURTHEST_COLUMN) do
      local top = V(x, helm.y + 1.9, z)
      local cost = bearings.distance(top + CRATE_MIDDLE, middle) + (bearings.distance(top, helm) < 1.1 and 3 or 0)
      columns[#columns + 1] = {top = top, cost = cost}
    end
  end
  table.sort(columns, function(first, second) return first.cost < second.cost end)
  for i = 1, math.min(#columns, COLUMNS_TRIED) do
    local spot = floor_under(world, ship, columns[i].top, columns[i].top.y - a[2])
    if spot and spot.corner.y < helm.y + 0.6 then return spot end
  end
end

---The free place that is nearest to a player's feet, on what they stand on, unless that is a stranger's.
---@param world unmoor.World
---@param player unmoor.Player
---@return game.Spot?
function hoisting.spot_beside(world, player)
  local ship, best, least = player:standing_on(), nil, math.huge
  local feet = V(ship and ship:to_local(player:position()) or player:position())
  local eye, ahead = player:eye()
  for x = -2, 2 do
    for z = -2, 2 do
      local top = V(math.floor(feet.x) + x, feet.y + 1.7, math.floor(feet.z) + z)
      local gap = bearings.distance(top + CRATE_MIDDLE, feet)
      local cost = gap - 0.2 * (to_world(ship, top + CRATE_MIDDLE) - eye):dot(ahead)
      local spot = gap > 0.9 and cost < least and floor_under(world, ship, top, 3)
      if spot and player:may("use", ship or world, spot.corner - {0, 0.5, 0}) then best, least = spot, cost end
    end
  end
  return best
end

---@param world unmoor.World
---@param quay game.Quay
---@return game.Spot?
function hoisting.spot_ashore(world, quay)
  for _, corner in ipairs(quays.free_places(world, quay)) do
    if not is_promised{corner = corner} then return {corner = corner} end
  end
end

---@param world unmoor.World
---@param crate game.Crate
---@return boolean is_covered Some group lies on it.
local function is_covered(world, crate)
  local middle = crates.position(world, crate)
  local ignore = {crate.volume ~= world and crate.volume or nil}
  for _, offset in ipairs(FOOTPRINT) do
    local from = middle + {offset[1] - 0.5, 0, offset[2] - 0.5}
    local hit = world:raycast(from, from + {0, 1.2, 0}, {blocks = "solid", actors = false, ignore = ignore})
    if hit and hit.volume ~= world then return true end
  end
  return false
end

---Carries a crate to a place in an arc. Where something is in the way, it waits and comes out on the other side.
---`Group:place` takes along all that is tied to a group or lies on it, so the crate is made anew first, and one that
---is covered goes straight there. `crate` then names its new group.
---@param world unmoor.World
---@param crate game.Crate
---@param spot game.Spot
---@param landed? fun(crate: game.Crate) Called if it got there.
function hoisting.swing(world, crate, spot, landed)
  local ship = spot.ship
  local start = is_covered(world, crate) and to_world(ship, spot.corner) or nil
  local group = crates.remake(world, crate, start, start and ship and ship:rotation())
  local id, from = group:id(), V(group:center())
  local span = from:distance(to_world(ship, spot.corner))
  local ticks, rise, tick = math.min(60, 10 + math.floor(2 * span)), math.min(6, 1 + span / 3), 0
  landing[id], spot.kg = spot, crate.goods.kg
  world:play_sound("creak", {at = from})
  ---Moves it on by a tick.
  local function step()
    tick, landing[id] = tick + 1, nil
    local carried = crates.is_crate(group) and crates.at(group, {0, 0, 0})
    if not carried or ship and not ship:alive() then return end
    local share = math.min(1, tick / ticks)
    local to = to_world(ship, spot.corner + CRATE_MIDDLE)
    local p = from:lerp(to, share * share * (3 - 2 * share)) + {0, rise * math.sqrt(4 * share * (1 - share)), 0}
    local is_placed = pcall(group.place, group, p, {rotation = ship and ship:rotation() or {0, 0, 0, 1}})
    group:set_velocity(ship and share == 1 and ship:velocity() or {0, 0, 0}, {0, 0, 0})
    -- It waits two seconds for whatever has come into its place to go.
    if tick < ticks or not is_placed and tick < ticks + 40 then
      landing[id] = spot
      world:after(1, step)
    elseif is_placed then
      world:play_sound("thud_wood", {at = group:center()})
      if landed then landed(carried) end
    end
  end
  world:after(1, step)
end

return hoisting
