-- The towing bitt, which runs a line to another ship or to a crate.
local crates = require "trade.crates"
local hoisting = require "trade.hoisting"
local T, V = unmoor.translate, unmoor.vec

-- Metres.
local LONGEST_THROW, SHORTEST_LINE = 24, 8
local MIDDLE = V(0.5, 0.5, 0.5)

---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param p unmoor.Vector
---@return unmoor.Group? other The nearest ship or crate that the player may take hold of, and that is not aboard.
local function nearest_tow(world, player, ship, p)
  for _, group in ipairs(world:find_groups(p, LONGEST_THROW)) do
    if group ~= ship and player:may("use", group, (group:bounds())) then
      local crate = crates.is_crate(group) and crates.within(group)[1]
      local support = crate and crates.support(world, crate)
      if crate and (not support or support == world) then return group end
      if not crate and (hoisting.helm_of(group) or group.data.derelict) then return group end
    end
  end
end

---@param group unmoor.Group
---@return unmoor.Vector p Its own bitt, or its helm, or its middle; in the world.
local function fastening_of(group)
  local a, b = group:bounds()
  local cell = group:find_blocks(a, b, "towing_bitt", 1)[1] or hoisting.helm_of(group)
  return cell and group:to_world(cell + MIDDLE) or group:center()
end

unmoor.on("block_used", function(world, event)
  local player, ship = event.player, event.volume --[[@as unmoor.Group]]
  if event.block ~= "towing_bitt" or not player then return end
  if event.volume == world then
    player:tell(T("A towing bitt works on a ship that is assembled"))
    return
  end
  if not ship:alive() or ship:get(event.cell) ~= "towing_bitt" then return end
  local data = ship:block_data(event.cell)
  local line = data.line and world:joint(data.line)
  if line then
    line:remove()
    data.line = nil
    player:tell(T("The tow line is cast off"))
    return
  end
  local p, other = V(ship:to_world(V(event.cell) + MIDDLE)), nil
  if not hoisting.is_at_disposal(player, ship) then
    other = hoisting.ship_of(world, player, p, LONGEST_THROW, ship)
  else
    other = nearest_tow(world, player, ship, p)
  end
  if not other then
    player:tell(T("There is no other ship within {} m to make fast to", LONGEST_THROW))
    return
  end
  local to = fastening_of(other)
  local length = math.max(p:distance(to), crates.is_crate(other) and 2 or SHORTEST_LINE)
  data.line = world:link(ship, other, {kind = "rope", at = p, to = to, length = length, collide = true}):id()
  world:play_sound("creak", {at = p})
  player:tell(T("The tow line is made fast"))
end)
