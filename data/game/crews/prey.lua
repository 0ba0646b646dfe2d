-- Which ships pirates, forts and the kraken may attack, and where a ship is left alone.
local bearings = require "common.bearings"
local danger = require "common.danger"
local ports = require "common.ports"

local prey = {}

---Whether a ship shares a player's risks. A stranger brings nothing on a claimed ship, and nor does an operator, whom
---claims let do anything.
---@param player unmoor.Player
---@param ship unmoor.Group
---@return boolean
function prey.answers_for(player, ship)
  local owner, is_claimed = ship:owner()
  if is_claimed and owner ~= player and player:is_operator() then return false end
  return (player:may("use", ship, ship:to_local(ship:center())))
end

---@param world unmoor.World
---@param player unmoor.Player
---@return unmoor.Group? ship The one that they are aboard, if both may be attacked.
function prey.ship_of(world, player)
  local ship = danger.may_attack(world, player) and (player:seat() or player:standing_on())
  return ship and prey.answers_for(player, ship) and ship or nil
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param metres number
---@return boolean
function prey.is_near_port(world, p, metres)
  return ports.exist(world) and world:locate("port", p, {within = metres}) ~= nil
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param from_spawn number Metres.
---@param from_port number
---@return boolean
function prey.is_sheltered(world, p, from_spawn, from_port)
  return bearings.distance(p, world:spawn_point()) < from_spawn or prey.is_near_port(world, p, from_port)
end

return prey
