-- The places that a player has sighted, which stay on their map.
local news = require "common.news"
local ports = require "common.ports"
local watch = require "guide.watch"

local T = unmoor.translate

local sights = {}

---@class game.PlaceKind
---@field name string As `world:locate` knows it.
---@field title? string Without one, each has a name of its own.
---@field picture string
---@field by_eye number Metres from which it is sighted.
---@field by_glass number The same through a spyglass.

---@class game.Place
---@field kind game.PlaceKind
---@field origin unmoor.Vector

---@class game.Survey
---@field from unmoor.Vector
---@field places game.Place[]

---@class game.Session
---@field surveys? table<string, game.Survey> By kind.
---@field places_shown_from? unmoor.Vector
---@field has_compass? boolean

---@type game.PlaceKind[]
local KINDS = {
  {name = "port", picture = "lantern", by_eye = 200, by_glass = 700},
  {name = "wreck", title = T("Wreck"), picture = "chest", by_eye = 64, by_glass = 300},
  {name = "fort", picture = "cannon", by_eye = 160, by_glass = 600},
  {name = "ruin", title = T("Ruin"), picture = "mossy_stone_bricks", by_eye = 80, by_glass = 400},
  {name = "mine", title = T("Mine"), picture = "iron_pickaxe", by_eye = 48, by_glass = 250},
  {name = "sky_island", title = T("Sky island"), picture = "balloon", by_eye = 200, by_glass = 700},
}
-- Metres that a player travels before the places round them are looked up again.
local SURVEY_STRIDE = 128
local MOST_SURVEYED, MOST_KEPT, MOST_SHOWN = 5, 1000, 80
-- Metres. A place shows on the compass from this near, and on the map from any distance.
local COMPASS_REACH = 400

---@param place game.Place
---@return string
local function key_of(place)
  return ("%s %d %d %d"):format(place.kind.name, table.unpack(unmoor.vec(place.origin):floor()))
end

---@param key string
---@return game.Place?
local function place_of(key)
  local name, x, y, z = key:match("^(%S+) (%S+) (%S+) (%S+)$")
  for _, kind in ipairs(KINDS) do
    if kind.name == name then return {kind = kind, origin = {tonumber(x), tonumber(y), tonumber(z)}} end
  end
end

---@param world unmoor.World
---@param place game.Place
---@return string
local function title_of(world, place)
  local name = ports.at(world, place.origin).name
  if place.kind.name == "fort" then return T("Fort {}", name) end
  return place.kind.title or T("{}", name)
end

---@param world unmoor.World
---@param place game.Place
---@param shown "view"|"compass"|"map"
---@return string id
---@return unmoor.HudElement
function sights.marker(world, place, shown)
  return "place:" .. key_of(place), {
    type = "marker", text = title_of(world, place), picture = place.kind.picture, shown = shown,
    position = {place.origin[1], math.max(place.origin[2], 0), place.origin[3]},
  }
end

---The HUD has no room for all, so it gets the nearest, with ports counted as nearer than they are.
---@param world unmoor.World
---@param session game.Session
local function show(world, session)
  local here, ranked, markers = session.player:position(), {}, {}
  for _, key in ipairs(session.player.data.sighted or {}) do
    local place = place_of(key)
    if place then
      local distance = watch.distance(place.origin, here) / (place.kind.name == "port" and 4 or 1)
      ranked[#ranked + 1] = {place = place, distance = distance}
    end
  end
  table.sort(ranked, function(a, b) return a.distance < b.distance end)
  for index = 1, math.min(#ranked, MOST_SHOWN) do
    local id, marker = sights.marker(world, ranked[index].place,
                                     ranked[index].distance < COMPASS_REACH and "compass" or "map")
    markers[id] = marker
  end
  watch.show(session, "places", markers)
  session.places_shown_from = here
end

---Puts a place on the player's map, unless it is there.
---@param world unmoor.World
---@param session game.Session
---@param place game.Place
function sights.note(world, session, place)
  local player, key = session.player, key_of(place)
  local sighted = player.data.sighted or {}
  for index = #sighted, 1, -1 do
    if sighted[index] == key then return end
  end
  if #sighted >= MOST_KEPT then table.remove(sighted, 1) end
  sighted[#sighted + 1] = key
  player.data.sighted = sighted
  player:chart(place.origin, 96)
  show(world, session)
  local title = title_of(world, place)
  player:set_hud("place:sighted", {
    type = "picture", anchor = "top", order = 5, width = 28, lasts = 6, picture = place.kind.picture,
    text = place.kind.name == "port" and T("Sighted: the port of {}", title) or T("Sighted: {}", title),
  })
  news.tell(world, "place_sighted", {player = player, kind = place.kind.name, origin = place.origin})
end

---Looks up the places of at most one kind, the first that the player has travelled too far for.
---@param world unmoor.World
---@param session game.Session
local function survey(world, session)
  local here = session.player:position()
  session.surveys = session.surveys or {}
  local stalest, furthest = nil, SURVEY_STRIDE
  for _, kind in ipairs(KINDS) do
    local last = session.surveys[kind.name]
    local travelled = last and watch.distance(last.from, here) or math.huge
    if travelled > furthest then stalest, furthest = kind, travelled end
  end
  if not stalest then return end
  local places, beyond, from = {}, nil, unmoor.vec(here):floor()
  while #places < MOST_SURVEYED do
    local origin = world:locate(stalest.name, from, {beyond = beyond, within = stalest.by_glass + SURVEY_STRIDE})
    if not origin then break end
    beyond = watch.distance(origin, from) + 0.01
    places[#places + 1] = {kind = stalest, origin = origin}
  end
  session.surveys[stalest.name] = {from = here, places = places}
end

---The places that may be within sight. It takes six calls to know of every kind.
---@param world unmoor.World
---@param session game.Session
---@return game.Place[]
function sights.around(world, session)
  if not ports.exist(world) then return {} end
  survey(world, session)
  local places = {}
  for _, known in pairs(session.surveys) do table.move(known.places, 1, #known.places, #places + 1, places) end
  return places
end

watch.each_second(function(world, player, session)
  local here = player:position()
  if not session.places_shown_from or watch.distance(session.places_shown_from, here) > SURVEY_STRIDE then
    show(world, session)
  end
  if not (world:rule("map_fog") or world:rule("guidance") or session.has_compass) then return end
  for _, place in ipairs(sights.around(world, session)) do
    if watch.distance(place.origin, here) < place.kind.by_eye then sights.note(world, session, place) end
  end
end)

return sights
