-- The pirate flagship and its escorts, which a pirate's chart leads to. Their lair is saved in `world.data.flagship`.
local bearings = require "common.bearings"
local danger = require "common.danger"
local marks = require "guide.marks"
local news = require "common.news"
local pirates = require "crews.pirates"
local prey = require "crews.prey"
local soundings = require "crews.soundings"
local waters = require "common.waters"

local T, V = unmoor.translate, unmoor.vec
local NAME = "Leviathan's Due"
local APPEARS_WITHIN = 320 -- metres
local ESCORTS = {1, 2, 3} -- by difficulty
local MOVES_BEYOND = 4000 -- metres from the reader of a chart
local MARK = "flagship"

---@class game.Lair
---@field site unmoor.Vector
---@field seekers string[] The players who have it on their map.
---@field ship? integer While a player is near.

---Open sea from 700 to 3,100 m away, and well clear of ports and the spawn.
---@param world unmoor.World
---@param from unmoor.Vector
---@return unmoor.Vec? site
local function find_site(world, from)
  local first = math.random(0, 359)
  for distance = 700, 3100, 300 do
    for bearing = first, first + 340, 20 do
      local site = (V(from[1], 0, from[3]) + bearings.direction(bearing) * distance):floor()
      if soundings.is_open_water(world, site, 70, 8) and soundings.is_open_water(world, site, 140, 5)
        and not prey.is_sheltered(world, site, 600, 350) then
        return site
      end
    end
  end
  return nil
end

---@param world unmoor.World
---@param lair game.Lair
---@param player unmoor.Player Online or not.
local function mark(world, lair, player)
  marks.set(world, player, MARK,
            {position = lair.site, text = T("Pirate flagship"), picture = "pirate_chart", shown = "compass"})
end

---Whether a lair may move nearer to a player, since it is far off and nobody in the game seeks it.
---@param world unmoor.World
---@param lair game.Lair
---@param player unmoor.Player
---@return boolean
local function is_forsaken(world, lair, player)
  for _, name in ipairs(lair.seekers) do
    local seeker = world:player(name)
    if seeker and seeker ~= player and seeker:online() then return false end
  end
  return not lair.ship and bearings.distance(player:position(), lair.site) > MOVES_BEYOND
end

unmoor.on("item_used", function(world, event)
  local player = event.player
  if event.item ~= "pirate_chart" or not player or player:count("pirate_chart") == 0 then return end
  if not danger.is_allowed(world) then
    player:tell(T("No pirates sail in this world while the rule raids is off or the difficulty is peaceful"))
    return
  end
  local lair = world.data.flagship ---@type game.Lair?
  if not lair or is_forsaken(world, lair, player) then
    local site = find_site(world, player:position())
    if not site then
      player:tell(T("The chart shows no sea that you know. Try it again on the coast."))
      return
    end
    lair = {site = site, seekers = lair and lair.seekers or {}}
    for _, name in ipairs(lair.seekers) do mark(world, lair, assert(world:player(name))) end
    world.data.flagship = lair
    world:start_timer("flagship", 40, {repeats = true})
    player:take("pirate_chart")
  end
  local is_known = false
  for _, name in ipairs(lair.seekers) do is_known = is_known or name == player:name() end
  if not is_known then table.insert(lair.seekers, player:name()) end
  player:chart(lair.site, 200)
  mark(world, lair, player)
  player:tell(T("The {} lies {} m from here, with twelve guns and her escorts. She is marked on your map.", NAME,
                math.floor(bearings.distance(player:position(), lair.site))))
end)

---The lair, or if a ship or a build is in the way there, open water beside it.
---@param world unmoor.World
---@param site unmoor.Vector
---@return unmoor.Vec?
local function find_anchorage(world, site)
  for index = 0, 6 do
    local place = V(site) + bearings.direction(60 * index) * (index > 0 and 70 or 0)
    if waters.is_clear(world, place, 30) then return place end
  end
  return nil
end

unmoor.register_timer("flagship", function(world)
  local lair = world.data.flagship ---@type game.Lair?
  if not lair or lair.ship then return end
  local comers = {}
  for _, player in ipairs(world:find_players(lair.site, APPEARS_WITHIN)) do
    if danger.may_attack(world, player) then comers[#comers + 1] = player end
  end
  local anchorage = comers[1] and find_anchorage(world, lair.site)
  if not anchorage then return end
  local heading = bearings.windward(world) + 90
  lair.ship = pirates.spawn(world, anchorage, {design = "flagship", name = NAME, heading = heading, guards = true}):id()
  for index = 1, ESCORTS[world:rule("difficulty")] do
    local place = anchorage + bearings.direction(heading + 120 * index - 60) * 55
    if waters.is_clear(world, place, 16) then
      pirates.spawn(world, place, {heading = heading, guards = true, leader = lair.ship})
    end
  end
  for _, player in ipairs(comers) do pirates.hail(player, T("Black sails ahead: the pirate flagship!")) end
end)

news.on("pirate_gone", function(world, event)
  local lair = world.data.flagship
  if lair and lair.ship == event.id then lair.ship = nil end
end)

news.on("pirate_defeated", function(world, event)
  local lair = world.data.flagship ---@type game.Lair?
  if not lair or lair.ship ~= event.id then return end
  world.data.flagship = nil
  world:stop_timer("flagship")
  for _, name in ipairs(lair.seekers) do
    local seeker = world:player(name)
    if seeker then marks.clear(world, seeker, MARK) end
  end
  for _, record in ipairs(world.data.pirates) do
    if record.leader == event.id then record.has_lost_heart = true end
  end
  for _, player in ipairs(event.players) do
    player:set_hud("crews:victory", {type = "text", anchor = "centre", offset = {0, -120}, size = "huge", lasts = 10,
                                     colour = "#ffe070", text = T("The pirate flagship is beaten!")})
  end
  news.tell(world, "flagship_defeated", {players = event.players, how = event.how})
end)
