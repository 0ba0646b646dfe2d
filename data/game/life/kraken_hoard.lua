-- The chest that floats up when the kraken is beaten, and its end.
local hoard = {}

-- It goes after so many ticks, once no player is within so many metres, unless it has been claimed or built on.
local LASTS, LOOKED_AT_EVERY, WATCHED_WITHIN = 24000, 1200, 260
local MOST_BLOCKS = 16

---@param world unmoor.World
---@param flotsam unmoor.Group
---@param ticks integer
local function look_again(world, flotsam, ticks)
  world:start_timer("kraken_hoard", ticks, {key = tostring(flotsam:id()), data = {id = flotsam:id()}})
end

---@param world unmoor.World
---@param top unmoor.Vec On the sea.
---@return unmoor.Group flotsam Its chest is at 0, 1, 0.
function hoard.set_adrift(world, top)
  local cells = {{{0, 1, 0}, "chest"}, {{1, 1, 1}, "lantern"}}
  for x = -1, 1 do
    for z = -2, 1 + x % 2 do cells[#cells + 1] = {{x, 0, z}, "spruce_planks"} end
  end
  local flotsam = world:spawn_group(cells, {at = top - {0.5, 1, 0.5}})
  flotsam:fill_loot({0, 1, 0}, "kraken_hoard", world:tick())
  look_again(world, flotsam, LASTS)
  return flotsam
end

unmoor.register_timer("kraken_hoard", function(world, event)
  local flotsam = world:group(event.data.id)
  if not flotsam or select(2, flotsam:owner()) or flotsam:block_count() > MOST_BLOCKS then return end
  if world:find_players(flotsam:center(), WATCHED_WITHIN)[1] then return look_again(world, flotsam, LOOKED_AT_EVERY) end
  flotsam:remove()
end)

return hoard
