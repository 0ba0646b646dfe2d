-- This file runs once, as the world opens. After a change, type /reload in the game.

---@param world unmoor.World
---@param event unmoor.BlockEvent
local function poke(world, event)
  -- `world.data` is saved with the world. All mods share it, so the key has this mod's name.
  local pokes = (world.data["my_mod:pokes"] or 0) + 1
  world.data["my_mod:pokes"] = pokes
  event.player:tell(("Pokes so far: %d"):format(pokes))
end

unmoor.register_block("my_mod:button", {
  like = "stone",
  texture = "plain #3a8fd0 + bevel #3a8fd0",
  on_use = poke,
})

unmoor.register_recipe{makes = "my_mod:button", from = {"stone", "coal"}}
