-- A player's saved markers, which show on the map, on the compass or in the view.
local marks = {}

---@class game.Mark
---@field position unmoor.Vector In the world.
---@field text? string
---@field picture? string An item or a texture. Default: a diamond of `colour`.
---@field colour? string
---@field shown? "view"|"compass"|"map" Default: "view".
---@field follow? unmoor.Group The marker goes with it, and stays at `position` once it is gone.

---@class game.SavedMark: game.Mark
---@field id string
---@field group? integer

-- Of the HUD's 256 elements, the rest are left for ships, places and mods.
local MOST = 96

---@param world unmoor.World
---@param player unmoor.Player
---@param mark game.SavedMark
local function show(world, player, mark)
  local group = mark.group and world:group(mark.group)
  player:set_hud("mark:" .. mark.id, {
    type = "marker", text = mark.text, picture = mark.picture, colour = mark.colour, shown = mark.shown,
    follow = group, position = not group and mark.position or nil,
  })
end

---Oldest first. Change them only through `marks.set`.
---@param player unmoor.Player
---@return game.SavedMark[]
function marks.all(player)
  return player.data.marks or {}
end

---@param player unmoor.Player
---@param id string
---@return game.SavedMark? mark
---@return integer? index
function marks.get(player, id)
  for index, mark in ipairs(marks.all(player)) do
    if mark.id == id then return mark, index end
  end
end

---@param _ unmoor.World
---@param player unmoor.Player Online or not.
---@param id string
function marks.clear(_, player, id)
  local _, index = marks.get(player, id)
  if not index then return end
  table.remove(player.data.marks, index)
  if #player.data.marks == 0 then player.data.marks = nil end
  player:set_hud("mark:" .. id, nil)
end

---The mark that gives way to a new one: the oldest that is only on the map, or else the oldest that is no waypoint.
---@param all game.SavedMark[]
---@return game.SavedMark
local function least_wanted(all)
  local oldest
  for _, mark in ipairs(all) do
    if not mark.id:find("^waypoint ") then
      if mark.shown == "map" then return mark end
      oldest = oldest or mark
    end
  end
  return oldest or all[1]
end

---Adds a mark, or replaces the one with that id.
---@param world unmoor.World
---@param player unmoor.Player Online or not.
---@param id string Up to 59 bytes.
---@param mark game.Mark
function marks.set(world, player, id, mark)
  local saved = {
    id = id, position = unmoor.vec(mark.position or mark.follow:center()), text = mark.text, picture = mark.picture,
    colour = mark.colour, shown = mark.shown, group = mark.follow and mark.follow:id(),
  }
  show(world, player, saved)
  local _, index = marks.get(player, id)
  if not index and #marks.all(player) >= MOST then marks.clear(world, player, least_wanted(marks.all(player)).id) end
  local all = marks.all(player)
  all[index or #all + 1] = saved
  player.data.marks = all
end

unmoor.on("player_joined", function(world, event)
  for _, mark in ipairs(marks.all(event.player)) do show(world, event.player, mark) end
end)

return marks
