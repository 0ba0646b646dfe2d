-- The marks that players make themselves, and the mark of where they died.
local marks = require "guide.marks"
local watch = require "guide.watch"
local words = require "guide.words"

local T = unmoor.translate

local MOST, LONGEST_NAME = 48, 32
-- Blocks from the middle of the world to its edge.
local WORLD_REACH = 30000000
local COLOURS = {"#f0c040", "#60c8f0", "#80d860", "#f08860", "#d890f0", "#f4f2ea"}
-- Metres within which a player has come back to where they died.
local RETURNED = 4

---@param player unmoor.Player
---@return game.SavedMark[]
local function waypoints_of(player)
  local found = {}
  for _, mark in ipairs(marks.all(player)) do
    if mark.id:find("^waypoint ") then found[#found + 1] = mark end
  end
  return found
end

---@param player unmoor.Player
---@param name string
---@return game.SavedMark?
local function waypoint_called(player, name)
  for _, mark in ipairs(waypoints_of(player)) do
    if unmoor.untranslated(mark.text):lower() == name:lower() then return mark end
  end
end

---A waypoint that has that name already is moved.
---@param world unmoor.World
---@param player unmoor.Player
---@param p unmoor.Vector
---@param name? string Default: its number.
---@return string? reply
---@return string? why_not
local function add(world, player, p, name)
  local old = name and waypoint_called(player, name)
  if not old and #waypoints_of(player) >= MOST then return nil, T("You have {} marks. Take one away first.", MOST) end
  local number = 1
  while marks.get(player, "waypoint " .. number) do number = number + 1 end
  local text = name and T("{}", name) or T("Mark {}", number)
  marks.set(world, player, old and old.id or "waypoint " .. number, {
    position = p, text = text, shown = old and old.shown or "compass",
    colour = old and old.colour or COLOURS[(number - 1) % #COLOURS + 1],
  })
  return T("{} is on your map. /marks lists your marks.", text)
end

---What a right click on the map does.
---@param world unmoor.World
---@param player unmoor.Player
---@param x number
---@param z number
---@param reach number
---@return string? reply
---@return string? why_not
local function toggle(world, player, x, z, reach)
  if not (math.abs(x) < WORLD_REACH and math.abs(z) < WORLD_REACH) then return nil, T("That is outside the world.") end
  local nearest
  for _, mark in ipairs(marks.all(player)) do
    local distance = watch.distance(mark.position, {x, 0, z})
    if distance <= reach and (mark.id == "death" or mark.id:find("^waypoint ")) then nearest, reach = mark, distance end
  end
  if nearest then
    marks.clear(world, player, nearest.id)
    return T("{} is off your map.", nearest.text)
  end
  -- The height would give away land that has not been seen.
  local is_known = not world:rule("map_fog") or player:has_charted{x, 0, z}
  return add(world, player, {x, is_known and math.max(0, (world:surface(math.floor(x), math.floor(z)))) or 0, z})
end

---@param world unmoor.World
---@param player unmoor.Player
---@param chosen_id? string
local function show_list(world, player, chosen_id)
  local waypoints, entries, here = waypoints_of(player), {}, player:position()
  local chosen, place = waypoints[1], 1
  for index, mark in ipairs(waypoints) do
    entries[index] = T("{}, {} m away", mark.text, math.floor(watch.distance(mark.position, here)))
    if mark.id == chosen_id then chosen, place = mark, index end
  end
  ---@param change fun(mark: game.SavedMark, event: unmoor.FormEvent)
  ---@return unmoor.FormCallback
  local function changing(change)
    return function(_, event)
      local mark = marks.get(player, chosen.id)
      if mark then change(mark, event) end
      show_list(world, player, chosen.id)
    end
  end
  local rename = changing(function(mark, event)
    local name = words.name(event.values.name or "", LONGEST_NAME)
    mark.text = name and T("{}", name) or mark.text
    marks.set(world, player, mark.id, mark)
  end)
  player:show_form{
    name = "marks",
    title = T("Your marks"),
    {type = "label", size = "small", width = 400,
     text = T("Right-click the map to add a mark, or type /mark NAME where you stand.")},
    chosen and {type = "column",
      {type = "list", id = "marks", entries = entries, value = place, rows = 8,
       on_change = function(_, event) show_list(world, player, (waypoints[event.value] or chosen).id) end},
      {type = "row",
        {type = "field", id = "name", value = "", hint = T("A new name"), max_length = LONGEST_NAME, grow = true,
         on_press = rename},
        {type = "button", id = "rename", text = T("Rename"), on_press = rename},
        {type = "button", id = "remove", text = T("Remove"),
         on_press = changing(function(mark) marks.clear(world, player, mark.id) end)},
      },
      {type = "switch", id = "in_view", text = T("Show it in the view too"), value = chosen.shown == "view",
       on_change = changing(function(mark, event)
         mark.shown = event.value and "view" or "compass"
         marks.set(world, player, mark.id, mark)
       end)},
    } or false,
  }
end

unmoor.register_command("mark", {
  usage = "[<name>]",
  help = "Marks where you stand on your map and compass",
  privileged = false,
  run = function(world, player, said)
    if not player then return nil, T("Only a player has a map.") end
    local x, z = tonumber(said[2] or ""), tonumber(said[3] or "")
    if said[1] == "at" and x and z then return toggle(world, player, x, z, tonumber(said[4] or "") or 0) end
    return add(world, player, player:position(), words.name(table.concat(said, " "), LONGEST_NAME))
  end,
})

unmoor.register_command("unmark", {
  usage = "<name>",
  help = "Takes one of your marks away",
  privileged = false,
  run = function(world, player, said)
    if not player then return nil, T("Only a player has a map.") end
    local mark = waypoint_called(player, table.concat(said, " "))
    if not mark then return nil, T("You have no such mark. /marks lists them.") end
    marks.clear(world, player, mark.id)
    return T("{} is off your map.", mark.text)
  end,
})

unmoor.register_command("marks", {
  help = "Lists your marks, to rename or remove them",
  privileged = false,
  run = function(world, player)
    if not player then return nil, T("Only a player has a map.") end
    show_list(world, player)
  end,
})

---@class game.Session
---@field has_died? boolean They may have a mark of where; nil until that has been looked up.

unmoor.on("player_died", function(world, event)
  local p = event.player:position()
  marks.set(world, event.player, "death", {position = {p[1], math.max(p[2], -256), p[3]}, picture = "bone",
                                           text = T("Where you died"), shown = "view"})
  if event.player:online() then watch.session(event.player).has_died = true end
end)

watch.each_second(function(world, player, session)
  if session.has_died == false or player:health() == 0 then return end
  local mark = marks.get(player, "death")
  session.has_died = mark ~= nil
  if mark and unmoor.vec(mark.position):distance(player:position()) < RETURNED then
    marks.clear(world, player, "death")
  end
end)
