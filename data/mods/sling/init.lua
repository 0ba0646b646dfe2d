-- Left-click earth or stone to scoop it up. Then left-click a creature or a player to club them, or the air to hurl it.

local damage_of = {dirt = 3, grass_block = 3, sand = 3, gravel = 4, cobblestone = 6, stone = 6}
local speed = 18

---The load belongs to this one sling, and stays with it in a chest or in other hands.
---@param player unmoor.Player
---@param sling unmoor.Stack
---@param block string?
local function set_load(player, sling, block)
  sling.data.load = block
  sling.title = block and "Loaded sling"
  sling.description = block and "It holds a block of " .. block:gsub("_", " ")
  player:set_held_stack(sling)
end

unmoor.register_item("sling:sling", {
  texture = "stick #b07840",
  max_stack = 1,
  ---@param world unmoor.World
  ---@param event unmoor.AttackEvent
  on_attack = function(world, event)
    local player, sling, victim = event.player, event.stack, event.entity or event.target
    local load = sling.data.load
    if not load and not damage_of[event.block] then
      player:tell("Scoop up earth or stone first")
    elseif not load and not player:may("dig", event.volume, event.cell) then
      player:tell("You may not dig here")
    elseif not load then
      event.volume:set(event.cell, "air")
      set_load(player, sling, event.block)
    elseif victim then
      if victim:hurt(damage_of[load], player) then set_load(player, sling, nil) end
    elseif not event.block then
      local eye, ahead = player:eye()
      world:spawn_group({{{0, 0, 0}, load}}, {at = eye + ahead * 2 - {0.5, 0.5, 0.5}, velocity = ahead * speed})
      set_load(player, sling, nil)
    end
  end,
})

unmoor.register_recipe{makes = "sling:sling", from = {"string", "string", "stick"}}
