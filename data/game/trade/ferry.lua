-- A port's boatman takes a player who has no ship there, as after a death at sea, out to the one that they have left.
local bearings = require "common.bearings"
local builds = require "common.builds"
local purse = require "trade.purse"
local quays = require "trade.quays"
local ships = require "guide.ships"
local ferry = {}

local FURTHEST = 4000 -- metres
local FARE, METRES_A_COIN = 10, 50
local SUNK_BELOW = -3.5 -- the y of a ship's centre of mass

---@class game.Crossing
---@field ship unmoor.Group
---@field name string
---@field metres integer
---@field coins integer No more than the player has.

---To the player's nearest ship. It loads nothing.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@return game.Crossing? crossing Nil if they have none, or one that is in this port.
function ferry.offer(world, quay, player)
  local best
  for id, entry in next, ships.register(world).afloat do
    local ship = entry.owner == player:name() and world:group(tonumber(id) --[[@as integer]])
    if ship and ship:center()[2] > SUNK_BELOW then
      local metres = math.floor(bearings.distance(ship:center(), quays.middle(quay)))
      if metres < (best and best.metres or FURTHEST) then best = {ship = ship, name = entry.name, metres = metres} end
    end
  end
  if not best or best.metres < 2 * quays.REACH then return nil end
  best.coins = math.min(purse.count(player), FARE + best.metres // METRES_A_COIN)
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

return ferry
