-- What the rod and the shears share.
local tools = {}

---Uses up the held item once, and breaks it at its last use. Creative mode wears nothing.
---@param world unmoor.World
---@param player unmoor.Player
function tools.wear_held(world, player)
  local stack = player:held_stack()
  local uses = stack and unmoor.definition("items", stack.item).durability
  if not stack or not uses or player:mode() == "creative" then return end
  stack.wear = (stack.wear or 0) + 1
  player:set_held_stack(stack.wear < uses and stack or nil)
  if stack.wear >= uses then world:play_sound("broken_wood", {on = player}) end
end

---Puts a stack in the player's inventory, or at their feet if it has no room.
---@param world unmoor.World
---@param player unmoor.Player
---@param stack unmoor.Stack
function tools.hand_over(world, player, stack)
  if player:inventory():room_for(stack) >= (stack.count or 1) then
    player:give(stack)
  else
    world:drop(stack, player:position())
  end
end

return tools
