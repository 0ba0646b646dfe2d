-- Whom the game may attack.
local danger = {}

---Whether pirates, forts and monsters may attack anything in this world.
---@param world unmoor.World
---@return boolean
function danger.is_allowed(world)
  return world:rule("raids") == true and world:rule("difficulty") > 0
end

---Whether they may come for this player, and for the ship that the player is aboard.
---@param world unmoor.World
---@param player unmoor.Player
---@return boolean
function danger.may_attack(world, player)
  return danger.is_allowed(world) and player:online() and player:mode() == "survival" and player:health() > 0
end

return danger
