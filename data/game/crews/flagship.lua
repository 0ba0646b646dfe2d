-- The pirate flagship and its escorts, which a pirate's chart leads to. Their lair is saved in `world.data.flagship`.
local ports = require "common.ports"
local bearings = require "crews.bearings"
local danger = require "common.danger"
local marks = require "guide.marks"
local news = require "common.news"
local pirates = require "crews.pirates"
local ports = require "common.ports"
local soundings = require "crews.soundings"

local T, V = unmoor.translate, unmoor.vec
local NAME = "Leviathan's Due"
local APPEARS_WITHIN = 320 -- metres
local ESCORTS = {1, 2, 3} -- by difficulty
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
      if soundings.is_open_water(world, site, 70, 8) and soundings.is_open_water(world, site, 140, 5) then
        local port = ports.exist(world) and world:locate("port", site)
        if bearings.distance(site, world:spawn_point()) > 600
          and not (port and bearings.distance(site, port) < 350) then
          return site
        end
      end
    end
  end
  return nil
end

unmoor.on("item_used", function(world, event)
  local player = event.player
  if event.item ~= "pirate_chart" or not player or player:count("pirate_chart") == 0 then return end
  if not danger.is_allowed(world) then
    player:tell(T("No pirates sail in this world while the rule raids is off or the difficulty is peaceful"))
    return
  end
  local lair = world.data.flagship ---@type game.Lair?
  if not lair then
    local site = find_site(world, player:position())
    if not site then
      player:tell(T("The chart shows no sea that you know. Try it again on the coast."))
      return
    end
    lair = {site = site, seekers = {}}
    world.data.flagship = lair
    world:start_timer("flagship", 40, {repeats = true})
    player:take("pirate_chart")
  end
  local is_known = false
  for _, name in ipairs(lair.seekers) do is_known = is_known or name == player:name() end
  if not is_known then table.insert(lair.seekers, player:name()) end
  player:chart(lair.site, 200)
  marks.set(world, player, MARK,
            {position = lair.site, text = T("Pirate flagship"), picture = "pirate_chart", shown = "compass"})
  player:tell(T("The {} lies {} m from here, with twelve guns and her escorts. She is marked on your map.", NAME,
                math.floor(bearings.distance(player:position(), lair.site))))
end)

---@param world unmoor.World
---@param p unmoor.Vector
---@param radius number
---@return boolean is_free No ship is afloat there.
local function is_free(world, p, radius)
  for _, group in ipairs(world:find_groups(p, radius)) do
    if group:center()[2] > -5 and group:block_count() > 20 then return false end
  end
  return true
end

unmoor.register_timer("flagship", function(world)
  local lair = world.data.flagship ---@type game.Lair?
  if not lair or lair.ship then return end
  local player = world:find_players(lair.site, APPEARS_WITHIN)[1]
  if not player or not danger.may_attack(world, player) or not is_free(world, lair.site, 30) then return end
  local heading = bearings.windward(world) + 90
  lair.ship = pirates.spawn(world, lair.site, {design = "flagship", name = NAME, heading = heading, guards = true}):id()
  for index = 1, ESCORTS[world:rule("difficulty")] do
    local place = V(lair.site) + bearings.direction(heading + 120 * index - 60) * 55
    if is_free(world, place, 16) then
      pirates.spawn(world, place, {heading = heading, guards = true, leader = lair.ship})
    end
  end
  pirates.hail(player, T("Black sails ahead: the pirate flagship!"))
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
