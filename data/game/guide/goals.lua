-- Shows each survival player their next goal, under the rule `guidance`.
local ports = require "common.ports"
local news = require "common.news"
local destinations = require "guide.destinations"
local list = require "guide.goal_list"
local ships = require "guide.ships"
local watch = require "guide.watch"

local T = unmoor.translate

local goals = {}

-- Metres. A marker goes when the player is this near.
local ARRIVED = 8
-- Metres from their goal, at which one whose helm holds is told how to stop.
local NEARLY_THERE = 70
-- Metres from their boat, beyond which a player who needs her is shown the way back.
local STRAYED = 24
-- The goals beyond the current one that are watched for. Later ones would be met by chance, or cost a search.
local LOOK_AHEAD = 7

---@param world unmoor.World
---@param player unmoor.Player
---@return game.Progress? progress Nil for a player who has no goals.
local function progress_of(world, player)
  if not world:rule("guidance") or player:mode() ~= "survival" or not ports.exist(world) then return end
  player.data.goals = player.data.goals or {done = {}, places = {}}
  return player.data.goals
end

---@param world unmoor.World
---@param player unmoor.Player
---@return game.Goal? goal Nil if they have none, or have done all.
---@return integer? number
function goals.current(world, player)
  local progress = progress_of(world, player)
  for number, goal in ipairs(progress and list or {}) do
    if progress and not progress.done[goal.id] and (not goal.applies or goal.applies(world)) then
      return goal, number
    end
  end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param id string
local function complete(world, player, id)
  local progress = progress_of(world, player)
  if not progress or progress.done[id] then return end
  local current = goals.current(world, player)
  for _, goal in ipairs(list) do
    if goal.id == id then
      progress.done[id] = true
      for _, earlier in ipairs(goal.implies and list or {}) do
        progress.done[earlier.id] = true
        if earlier.id == goal.implies then break end
      end
      if current and progress.done[current.id] and not progress.hidden then
        player:set_hud("goal:done", {type = "text", anchor = "top_right", order = 9, colour = "#90d870", lasts = 5,
                                     size = "small", text = T("Done: {}", goal.title)})
      end
      news.tell(world, "goal_reached", {player = player, goal = id})
    end
  end
end

---@param player unmoor.Player
---@param items string[]
---@param elements table<string, unmoor.HudElement>
local function suggest_recipes(player, items, elements)
  for _, item in ipairs(items) do
    if item ~= "planks" and item ~= "fence" then
      elements["goal:recipe " .. item] = {type = "recipe", item = item}
    else
      for _, stack in ipairs(player:inventory():stacks()) do
        local wood = stack and stack.item:match(item == "planks" and "^([%w_]+)_log$" or "^([%w_]+)_planks$")
        local made = wood and wood:gsub("^stripped_", "") .. "_" .. item
        if made then elements["goal:recipe " .. made] = {type = "recipe", item = made} end
      end
    end
  end
end

---@param now game.Situation
---@param goal game.Goal
---@return unmoor.HudElement?
local function marker_of(now, goal)
  local places = now.progress.places
  if not goal.find then return goal.follow and goal.follow(now) end
  if places[goal.id] == nil then places[goal.id] = goal.find(now) or false end
  local place = places[goal.id]
  if not place or now.progress.reached == goal.id then return end
  if now.here:distance(place) < (goal.arrived or ARRIVED) then
    if goal.is_marked_once then now.progress.reached = goal.id end
    return
  end
  -- A place on the sea bed is marked at the surface.
  return {type = "marker", text = goal.label(now, place), position = {place[1], math.max(place[2], 1), place[3]}}
end

---The nearest of their ships that still has a helm. It looks only at those that are near, and so loads none.
---@param now game.Situation
---@return game.Ship?
local function nearest_boat(now)
  local register, nearest, least = ships.register(now.world), nil, math.huge
  ---@param ship game.Ship
  local function consider(ship)
    local distance = now.here:distance(ship.position)
    if distance < least then nearest, least = ship, distance end
  end
  for id, ship in pairs(register.afloat) do
    local group = ship.owner == now.player:name() and now.world:group(math.tointeger(id) or 0)
    local is_near = group and now.here:distance(ship.position) < STRAYED
    if group and is_near and not (ship.helm and group:get(ship.helm) == "helm") then ships.adopt(now.world, group) end
    if group and ship.helm then consider(ship) end
  end
  for _, ship in ipairs(register.moored) do
    if ship.owner == now.player:name() then consider(ship) end
  end
  return nearest
end

---@param now game.Situation
---@param goal game.Goal
---@return table<string, unmoor.HudElement>
local function elements_of(now, goal)
  local elements, title, hint, recipes = {["goal:place"] = marker_of(now, goal)}, goal.title, goal.hint, goal.recipes
  for _, later in ipairs(list) do
    if later.id == goal.falls_back_on then elements["goal:later"] = marker_of(now, later) end
  end
  hint = goal.advise and goal.advise(now) or hint
  local mouth = goal.ends_in_port and now.ship and destinations.harbour_mouth(now.world, now.here)
  elements["goal:mouth"] = mouth and {type = "marker", position = mouth, text = T("Harbour mouth")} or nil
  local place = now.progress.places[goal.id]
  if goal.is_passage and now.ship and now.ship:control().heading then
    hint = place and watch.distance(place, now.here) < NEARLY_THERE and
           T("Nearly there. The helm minds no ships:\n{hold_helm} lets go of it, and stops her.") or
           T("Steer for what is adrift. While she holds\nher course, {sneak} gets you up\nto fish, craft or build.")
  end
  if goal.tally then title = T("{} ({}/{})", title, goal.tally(now)) end
  if goal.needs_boat then
    local boat = nearest_boat(now)
    if boat then now.progress.had_boat = true end
    if boat and not now.ship and now.here:distance(boat.position) > STRAYED then
      elements["goal:boat"] = {type = "marker", position = boat.position, picture = "helm", text = T("{}", boat.name)}
    elseif not boat and now.progress.had_boat and not (now.ship and now.ship:owner() ~= now.player) then
      hint = T("You have no boat with a helm. Put a new\nhelm on her, or build another raft:\n21 planks and a helm.")
      recipes = {"helm", "stick", "planks"}
    end
  end
  elements["goal:title"] = {type = "picture", anchor = "top_right", order = 6, picture = goal.picture, width = 24,
                            text = title, colour = "#f0c860"}
  elements["goal:hint"] = {type = "text", anchor = "top_right", order = 7, size = "small", text = hint}
  elements["goal:more"] = {type = "text", anchor = "top_right", order = 8, size = "small", colour = "#b8ac94",
                           text = T("{handbook}: handbook")}
  suggest_recipes(now.player, recipes or {}, elements)
  return elements
end

---@type game.Watcher
local function follow(world, player, session)
  local progress = progress_of(world, player)
  local _, number = goals.current(world, player)
  if not progress or not number then return watch.show(session, "goal", {}) end
  local aboard = watch.aboard(player)
  ---@type game.Situation
  local now = {world = world, player = player, progress = progress, here = unmoor.vec(player:position()),
               ship = aboard and ships.name_of(world, aboard) and aboard or nil}
  for index = number, math.min(#list, number + LOOK_AHEAD) do
    local goal = list[index]
    if not progress.done[goal.id] and goal.is_done and goal.is_done(now) then complete(world, player, goal.id) end
  end
  local goal = goals.current(world, player)
  -- Places are found for hidden goals too, so that going there counts.
  local elements = goal and elements_of(now, goal)
  watch.show(session, "goal", not progress.hidden and elements or {})
end

watch.each_second(follow)

---@param world unmoor.World
---@param player unmoor.Player
function goals.skip(world, player)
  local goal = goals.current(world, player)
  if goal then player.data.goals.done[goal.id] = true end
  follow(world, player, watch.session(player))
end

---@param world unmoor.World
---@param player unmoor.Player
---@param hidden boolean
function goals.set_hidden(world, player, hidden)
  local progress = progress_of(world, player)
  if progress then progress.hidden = hidden or nil end
  follow(world, player, watch.session(player))
end

---@param player unmoor.Player
---@return boolean
function goals.are_hidden(player)
  return (player.data.goals or {}).hidden == true
end

unmoor.register_command("goal", {
  usage = "[hide|show|skip]",
  help = "Tells your next goal, hides or shows your goals, or skips one",
  privileged = false,
  run = function(world, player, words)
    if not player or not progress_of(world, player) then
      return nil, T("Goals are for survival in a world with land, under the rule guidance.")
    end
    if words[1] == "hide" or words[1] == "show" then
      goals.set_hidden(world, player, words[1] == "hide")
      if words[1] == "hide" then return T("Your goals are hidden. /goal show brings them back.") end
    elseif words[1] == "skip" then
      goals.skip(world, player)
    elseif words[1] then
      return nil, T("Say hide, show or skip.")
    end
    local goal = goals.current(world, player)
    return goal and T("Next: {}", goal.title) or T("You have done it all. The sea is yours.")
  end,
})

-- A table or a helm may be made and placed between two looks at the inventory.
unmoor.on("block_placed", function(world, event)
  local id = event.block == "crafting_table" and "table" or event.block == "helm" and "helm"
  if id and event.player then complete(world, event.player, id) end
end)

news.on("place_sighted", function(world, event)
  local progress = progress_of(world, event.player)
  -- A wreck that they come upon will do as well as the one that they were sent to.
  if event.kind == "wreck" and progress and progress.places.wreck and not progress.done.wreck and
      watch.distance(event.origin, event.player:position()) <
      watch.distance(progress.places.wreck, event.player:position()) then
    progress.places.wreck = unmoor.vec(event.origin)
  end
end)

news.on("port_visited", function(world, event)
  local goal = goals.current(world, event.player)
  if goal and goal.id == "port" then complete(world, event.player, "port") end
end)

news.on("contract_taken", function(world, event)
  if event.player then complete(world, event.player, "contract") end
end)

news.on("contract_paid", function(world, event) complete(world, event.player, "delivery") end)

news.on("flagship_defeated", function(world, event)
  for _, player in ipairs(event.players or {}) do complete(world, player, "flagship") end
end)

return goals
