-- Makes a guided world's first day long enough for a first voyage, and warns a beginner of night and of hunger.
local goals = require "guide.goals"
local watch = require "guide.watch"

local T = unmoor.translate

---@class game.Progress
---@field warned? table<string, boolean> Each warning is given once.

-- Times of day. The sun reaches the first 5 minutes into a new world.
local AFTERNOON, LATER, DUSK, NIGHT = 0.55, 0.56, 0.7, 0.8
-- The world's age in ticks, at which the sun goes on in any case.
local LAST_TICK = 25 * 60 * 20
-- Points of food. With 6, a player cannot sprint.
local HUNGRY = 8

---@type unmoor.Timer?
local holding

---@param world unmoor.World
---@param player unmoor.Player
---@return boolean
local function is_beginner(world, player)
  return goals.current(world, player) ~= nil and not goals.are_hidden(player) and not player.data.goals.done.delivery
end

---@param world unmoor.World
---@return boolean
local function should_sun_wait(world)
  local time = world:time()
  if world:tick() >= LAST_TICK or time < AFTERNOON or time >= LATER or not world:rule("day_cycle") then return false end
  for _, player in ipairs(world:players()) do
    if is_beginner(world, player) then return true end
  end
  return false
end

---@param world unmoor.World
local function hold_sun(world)
  if should_sun_wait(world) then
    world:time(AFTERNOON)
  elseif holding then
    holding:cancel()
    holding = nil
  end
end

---@param player unmoor.Player
---@param id string
---@param text string
local function warn(player, id, text)
  local progress = player.data.goals ---@type game.Progress
  progress.warned = progress.warned or {}
  if progress.warned[id] then return end
  progress.warned[id] = true
  player:set_hud("goal:warning", {type = "text", anchor = "top_left", colour = "#f0a060", lasts = 25, text = text})
end

watch.each_second(function(world, player)
  if not is_beginner(world, player) then return end
  -- The sun is put back every other tick, since a longer step would make the shadows shake.
  if not holding and should_sun_wait(world) then holding = world:every(2, hold_sun) end
  if world:time() >= DUSK and world:time() < NIGHT and world:rule("difficulty") > 0 and world:rule("mob_spawning") then
    warn(player, "night", T("Night is coming, and with it hunters.\nAt sea, keep well off the shore.\n\z
                             Ashore, find a port, a bed or four walls."))
  elseif player:food() <= HUNGRY then
    warn(player, "hunger", T("You are hungry. Hunt, fish or buy food,\nand hold the right button to eat it."))
  end
end)
