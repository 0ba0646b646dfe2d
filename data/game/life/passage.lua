-- Puts something to steer for ahead of a survival player's boat, each time that she has come to new water.
local feeding = require "life.feeding"
local sites = require "common.sites"
local watch = require "guide.watch"
local water = require "life.water"

require "life.flotsam"

local T, vec = unmoor.translate, unmoor.vec

---@class game.PassageFind
---@field kind? string The creature. Without one it is a feeding shoal.
---@field picture string
---@field name string
---@field cry string

---Saved as `player.data.passage`.
---@class game.Passage
---@field count integer Of their sightings.
---@field places unmoor.Vec[] Where the latest were made from.
---@field next_at integer The tick before which there is none.

---@class game.Session
---@field seconds_under_way? integer

---@type game.PassageFind
local CASK = {kind = "drifting_cask", picture = "barrel", name = T("Cask"),
              cry = T("A cask is adrift ahead.\nSteer close to haul it in.")}
---@type game.PassageFind
local BOTTLE = {kind = "drifting_bottle", picture = "chart", name = T("Bottle"),
                cry = T("Something glints ahead: a bottle.\nSteer close to haul it in.")}
---@type game.PassageFind
local SHOAL = {picture = "herring", name = T("Shoal"), cry = T("Gulls have found a shoal.\nSail through it.")}
local ORDER = {CASK, SHOAL, BOTTLE, CASK, SHOAL, CASK, CASK, SHOAL}
-- Metres: between sightings, from the boat to one along her course and across it, and of water under it.
local APART, AHEAD, ASIDE, LEAST_DEPTH = 130, 76, {10, 18}, 4
-- The m/s that she must have made for so many seconds. A boat that drifts, or is being launched, sights nothing.
local LEAST_SPEED, LEAST_SECONDS = 1.5, 6
-- Radians a second. What is ahead of a boat that turns faster is soon abeam.
local MOST_TURN = 0.07
-- The seconds for which a marker outlasts the time that she needs to get there.
local MARKED_FOR = 10
-- The ticks between a player's first sightings, and between those that come after so many.
local EARLY_GAP, LATE_GAP, EARLY_COUNT = 800, 1800, 24
local PLACES_KEPT = 24

---@param world unmoor.World
---@param here unmoor.Vec
---@param way unmoor.Vec Level, and of length 1.
---@return unmoor.Vec? top Nil unless open water leads there.
local function place_ahead(world, here, way)
  local aside = math.random(ASIDE[1], ASIDE[2]) * (math.random(0, 1) * 2 - 1)
  local top = water.surface(world, here + way * AHEAD + way:cross{0, 1, 0} * aside)
  for share = 0.25, 1.25, 0.25 do
    if water.depth(world, here:lerp(top, share)) < LEAST_DEPTH then return end
  end
  local is_open = world:fluid{top.x, -1, top.z} and not world:find_groups(top, 8)[1]
  return is_open and top or nil
end

watch.each_second(function(world, player, session)
  local ship = watch.aboard(player)
  local velocity = ship and water.level((ship:velocity()))
  local is_under_way = velocity and velocity:length() >= LEAST_SPEED
  session.seconds_under_way = is_under_way and (session.seconds_under_way or 0) + 1 or 0
  if not ship or not velocity or session.seconds_under_way < LEAST_SECONDS or math.abs(ship:center()[2]) > 8 then
    return
  end
  if player:mode() ~= "survival" or not world:rule("mob_spawning") or not sites.exist(world) then return end
  ---@type game.Passage
  local passage, here = player.data.passage or {count = 0, places = {}, next_at = 0}, vec(player:position())
  if world:tick() < passage.next_at or math.abs(select(2, ship:velocity())[2]) > MOST_TURN then return end
  for _, place in ipairs(passage.places) do
    if watch.distance(place, here) < APART then return end
  end
  local top = place_ahead(world, here, velocity:normalized())
  if not top then return end

  local sighting = player.data.has_found_rod and ORDER[passage.count % #ORDER + 1] or CASK
  local thing = sighting.kind and world:spawn(sighting.kind, top - {0, 0.25, 0}) or feeding.start(world, top)
  thing:keep(false)
  -- Shipmates share one sighting.
  for _, mate in ipairs(world:find_players(here, 64)) do
    if watch.aboard(mate) == ship then
      local log = mate.data.passage or {count = 0, places = {}}
      log.count = mate.data.has_found_rod and log.count + 1 or 1
      log.next_at = world:tick() + (log.count < EARLY_COUNT and EARLY_GAP or LATE_GAP)
      table.insert(log.places, here:floor())
      if #log.places > PLACES_KEPT then table.remove(log.places, 1) end
      mate.data.passage = log
      mate:set_hud("life:adrift " .. thing:id(), {type = "marker", follow = thing, picture = sighting.picture,
                                                  text = sighting.name, lasts = AHEAD / velocity:length() + MARKED_FOR})
      mate:set_hud("life:sighting", {type = "picture", anchor = "left", width = 28, lasts = 8,
                                     picture = sighting.picture, text = sighting.cry})
    end
  end
end)
