-- A port's boatman rows a player out to their ship: in the harbour, or wherever a death at sea has left her.
local bearings = require "common.bearings"
local builds = require "common.builds"
local news = require "common.news"
local purse = require "trade.purse"
local quays = require "trade.quays"
local ships = require "guide.ships"
local T = unmoor.translate
local ferry = {}

local FURTHEST = 4000 -- metres
local FARE, METRES_A_COIN = 10, 50
local SUNK_BELOW = -3.5 -- the y of a ship's centre of mass

---@class game.Crossing
---@field ship unmoor.Group
---@field name string
---@field metres integer
---@field is_in_port boolean
---@field coins integer None in the harbour, and no more than the player has.

---To the player's largest ship in the harbour, or else to their nearest. It loads nothing.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@return game.Crossing? crossing Nil if they have none.
function ferry.offer(world, quay, player)
  local best
  for id, entry in next, ships.register(world).afloat do
    local ship = entry.owner == player:name() and world:group(tonumber(id) --[[@as integer]])
    if ship and ship:center()[2] > SUNK_BELOW then
      local metres = math.floor(bearings.distance(ship:center(), quays.middle(quay)))
      local is_in_port = metres < 2 * quays.REACH
      local is_better = metres < (best and best.metres or FURTHEST)
      if is_in_port and best and best.is_in_port then is_better = ship:block_count() > best.ship:block_count() end
      if is_better then best = {ship = ship, name = entry.name, metres = metres, is_in_port = is_in_port} end
    end
  end
  if not best then return nil end
  best.coins = best.is_in_port and 0 or math.min(purse.count(player), FARE + best.metres // METRES_A_COIN)
  return best
end

---Takes the fare, and puts the player at her helm.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@return boolean has_crossed
function ferry.cross(world, quay, player)
  local crossing = ferry.offer(world, quay, player)
  return crossing ~= nil and builds.put_at_helm(player, crossing.ship) and purse.pay(player, crossing.coins)
end

news.on("port_visited", function(world, event)
  local quay = not event.player:standing_on() and quays.get(world, event.port.key)
  local crossing = quay and ferry.offer(world, quay, event.player)
  if crossing and not crossing.is_in_port then
    event.player:tell(T("The harbour master can have you rowed out to {}", crossing.name))
  end
end)

return ferry
