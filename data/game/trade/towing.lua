-- The towing bitt, which runs a line to another ship or to a crate.
local builds = require "common.builds"
local crates = require "trade.crates"
local hoisting = require "trade.hoisting"
local T, V = unmoor.translate, unmoor.vec

-- Metres.
local LONGEST_THROW, SHORTEST_LINE, LONGEST_LINE = 24, 8, 128
local WATCH_TICKS = 40
local MIDDLE = V(0.5, 0.5, 0.5)

---@param player unmoor.Player
---@param group unmoor.Group
---@return boolean
local function may_tow(player, group)
  return (player:may("use", group, group:to_local(group:center())))
end

---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param p unmoor.Vector
---@return unmoor.Group? other The nearest ship or crate that the player may take hold of, and that is not aboard.
local function nearest_tow(world, player, ship, p)
  for _, group in ipairs(world:find_groups(p, LONGEST_THROW)) do
    if group ~= ship and may_tow(player, group) then
      local crate = crates.is_crate(group) and crates.within(group)[1]
      local support = crate and crates.support(world, crate)
      if crate and (not support or support == world) and not hoisting.is_in_the_air(group) then return group end
      if not crate and (builds.helm_of(group) or group.data.derelict) then return group end
    end
  end
end

---@param group unmoor.Group
---@return unmoor.Vector p Its own bitt, or its helm, or its middle; in the world.
local function fastening_of(group)
  local cell = builds.find(group, "towing_bitt", 1)[1] or builds.helm_of(group)
  return cell and group:to_world(cell + MIDDLE) or group:center()
end

---@param world unmoor.World
---@param event unmoor.BlockEvent
---@return table? data Of the bitt, if it is still there, and aboard.
---@return unmoor.Joint? line
local function bitt_of(world, event)
  local ship = event.volume --[[@as unmoor.Group]]
  if event.volume == world or not ship:alive() or ship:get(event.cell) ~= "towing_bitt" then return end
  local data = ship:block_data(event.cell)
  return data, data.line and world:joint(data.line)
end

---@param world unmoor.World
---@param event unmoor.BlockEvent
local function on_use(world, event)
  local player, ship = event.player, event.volume --[[@as unmoor.Group]]
  local data, line = bitt_of(world, event)
  if not player then return end
  if not data then
    player:tell(T("A towing bitt works on a ship that is assembled"))
    return
  end
  if line then
    line:remove()
    data.line, data.made_fast_by = nil, nil
    player:tell(T("The tow line is cast off"))
    return
  end
  local p, other = V(ship:to_world(V(event.cell) + MIDDLE)), nil
  if ship.data.derelict or not builds.is_at_disposal(player, ship) then
    other = hoisting.ship_of(world, player, p, LONGEST_THROW, ship)
  else
    other = nearest_tow(world, player, ship, p)
  end
  local to = other and fastening_of(other)
  if not other or not to or p:distance(to) > LONGEST_LINE then
    player:tell(T("There is no other ship within {} m to make fast to", LONGEST_THROW))
    return
  end
  local length = math.max(p:distance(to), crates.is_crate(other) and 2 or SHORTEST_LINE)
  data.line = world:link(ship, other, {kind = "rope", at = p, to = to, length = length, collide = true}):id()
  data.made_fast_by = player:name()
  ship:schedule(event.cell, WATCH_TICKS)
  world:play_sound("creak", {at = p})
  player:tell(T("The tow line is made fast"))
end

---Casts a line off once either end is kept from the player who made it fast, as when it is no longer shared.
---@param world unmoor.World
---@param event unmoor.BlockEvent
local function on_tick(world, event)
  local data, line = bitt_of(world, event)
  local player = data and line and world:player(data.made_fast_by)
  if not data or not line or not player then return end
  local a, b = line:groups()
  if a and b and may_tow(player, a) and may_tow(player, b) then
    event.volume:schedule(event.cell, WATCH_TICKS)
    return
  end
  line:remove()
  data.line, data.made_fast_by = nil, nil
  if player:online() then player:tell(T("The tow line is cast off")) end
end

unmoor.override("blocks", "towing_bitt", {on_use = on_use, on_tick = on_tick})
