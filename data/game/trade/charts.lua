-- Charts, which uncover the map and mark a place. One with no data picks its subject when it is first read.
local bearings = require "common.bearings"
local marks = require "guide.marks"
local news = require "common.news"
local ports = require "common.ports"
local quays = require "trade.quays"
local sites = require "common.sites"
local work = require "common.work"
local T, V = unmoor.translate, unmoor.vec
local charts = {}

---@class game.Subject
---@field kind string What `world:locate` knows it by, or "waters" for all that is round a place.
---@field title string Of the chart.
---@field about string
---@field mark? string
---@field picture string
---@field coins integer

---@type game.Subject[]
charts.subjects = {
  {kind = "waters", title = T("Chart of these waters"), picture = "chart", coins = 20,
   about = T("Uncovers 1,000 m all round, with the ports there.")},
  {kind = "port", title = T("Chart to a port"), mark = T("Port"), picture = "lantern", coins = 10,
   about = T("Other prices, and other work.")},
  {kind = "wreck", title = T("Chart to a wreck"), mark = T("Wreck"), picture = "anchor", coins = 15,
   about = T("Dive for its strongbox, or raise it and keep it.")},
  {kind = "mine", title = T("Chart to a mine"), mark = T("Mine"), picture = "iron_pickaxe", coins = 25,
   about = T("Rails, coal and ore for an engine.")},
  {kind = "ruin", title = T("Chart to a ruin"), mark = T("Ruin"), picture = "mossy_stone_bricks", coins = 45,
   about = T("Its treasure weighs tonnes. Bring a winch.")},
  {kind = "fort", title = T("Chart to a fort"), mark = T("Fort"), picture = "cannon", coins = 45,
   about = T("Well stocked, and its guns fire back.")},
  {kind = "sky_island", title = T("Chart to a sky island"), mark = T("Sky island"), picture = "balloon", coins = 90,
   about = T("Only an airship gets there.")},
}

-- Metres.
local WATERS_RADIUS, PLACE_RADIUS, ARRIVAL, FURTHEST = 1000, 220, 32, 5000
local PLACES_TRIED = 6

---@param p unmoor.Vector
---@return string
local function mark_id(p)
  return "chart " .. sites.key(p)
end

---@param player unmoor.Player
---@return table<string, boolean> ids Of the marks of the charts that they carry.
local function carried(player)
  local ids = {}
  for _, stack in ipairs(player:inventory():stacks()) do
    if stack and stack.item == "chart" and stack.data.place then ids[mark_id(stack.data.place)] = true end
  end
  return ids
end

---A chart of the nearest such place that is new to the player. It is for a task of `common/work.lua` to call.
---@param world unmoor.World
---@param player unmoor.Player
---@param subject game.Subject
---@param near unmoor.Vector
---@return unmoor.Stack? chart Nil if there is no such place.
function charts.draw(world, player, subject, near)
  local place, known = subject.kind == "waters" and V(near):floor() or nil, carried(player)
  for origin in sites.near(world, subject.kind, near, place and 0 or PLACES_TRIED, FURTHEST) do
    if not (known[mark_id(origin)] or marks.get(player, mark_id(origin)) or player:has_charted(origin)) then
      place = origin
      break
    end
  end
  return place and {item = "chart", title = subject.title, data = {subject = subject.kind, place = place},
                    description = T("It shows the place at {}, {}. Right-click to read it.", place.x, place.z)}
end

---@param world unmoor.World
---@param player unmoor.Player
---@return unmoor.Stack
local function draw_any(world, player)
  local at, places = player:position(), #charts.subjects - 1
  local start = ports.hash(world, at, "chart")
  for i = start % places, start % places + places - 1 do
    local chart = charts.draw(world, player, charts.subjects[i % places + 2], at)
    if chart then return chart end
  end
  return assert(charts.draw(world, player, charts.subjects[1], at))
end

---Takes the marks of charts out of the view: those that have been reached, or with no place all of them.
---@param world unmoor.World
---@param player unmoor.Player
---@param reached? unmoor.Vector
function charts.retire_marks(world, player, reached)
  for _, mark in ipairs(marks.all(player)) do
    if mark.shown ~= "map" and mark.id:find("^chart ") then
      local is_there = reached and V(reached):distance(mark.position) < ARRIVAL
      if is_there or not reached then
        marks.set(world, player, mark.id, {position = mark.position, text = mark.text, picture = mark.picture,
                                           shown = is_there and "map" or "compass"})
      end
    end
  end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param subject game.Subject
---@param place unmoor.Vector
local function read(world, player, subject, place)
  if subject.kind == "waters" then
    player:chart(place, WATERS_RADIUS)
    work.start(world, mark_id(place) .. " of " .. player:name(), function()
      for _, port in ipairs(ports.near(world, place, 5, WATERS_RADIUS)) do
        if not quays.get(world, port.key) then
          marks.set(world, player, mark_id(port.origin),
                    {position = port.origin, text = T("{}", port.name), picture = "lantern", shown = "map"})
        end
      end
    end)
    player:tell(T("Your map now shows these waters. M opens it."))
    return
  end
  local text = subject.kind == "port" and T("{}", ports.at(world, place).name) or subject.mark
  player:chart(place, PLACE_RADIUS)
  charts.retire_marks(world, player)
  marks.set(world, player, mark_id(place), {position = place, text = text, picture = subject.picture, shown = "view"})
  player:tell(T("{} is now on your map, {} m from here", text, math.floor(bearings.distance(place, player:position()))))
end

---@param world unmoor.World
---@param player unmoor.Player
---@param chart unmoor.Stack One that has a subject.
local function unroll(world, player, chart)
  for _, subject in ipairs(charts.subjects) do
    if subject.kind == chart.data.subject then read(world, player, subject, chart.data.place) end
  end
  news.tell(world, "chart_read", {player = player, subject = chart.data.subject, position = chart.data.place})
end

---Puts a chart in the place of one that the player carries and that has no subject, by choice the one in their hand.
---@param world unmoor.World
---@param player unmoor.Player
---@param chart unmoor.Stack
---@return boolean done
local function replace_unread(world, player, chart)
  local pockets, slot, rest = player:inventory(), nil, nil
  for each, stack in ipairs(pockets:stacks()) do
    if stack and stack.item == "chart" and not stack.data.place and (not slot or each == player:held_slot()) then
      slot, rest = each, stack
    end
  end
  if not slot or not rest then return false end
  pockets:set_stack(slot, chart)
  rest.count = rest.count - 1
  if rest.count == 0 then return true end
  if pockets:room_for(rest) >= rest.count then pockets:add(rest) else world:drop(rest, player:position()) end
  return true
end

unmoor.on("item_used", function(world, event)
  local player, held = event.player, event.stack
  if event.item ~= "chart" or not player or not held or not player:online() then return end
  if held.data.place then
    unroll(world, player, held)
    return
  end
  player:tell(T("You study the chart"))
  work.start(world, "chart for " .. player:name(), function()
    local chart = draw_any(world, player)
    if player:online() and replace_unread(world, player, chart) then unroll(world, player, chart) end
  end)
end)

return charts
