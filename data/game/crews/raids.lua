-- Sends pirates over the horizon at players who are at sea.
local ambush = require "crews.ambush"
local bearings = require "common.bearings"
local captain = require "crews.captain"
local crates = require "trade.crates"
local crew = require "crews.crew"
local danger = require "common.danger"
local deck = require "crews.deck"
local news = require "common.news"
local pirates = require "crews.pirates"
local prey = require "crews.prey"
local soundings = require "crews.soundings"
local waters = require "common.waters"

local raids = {}

local T, V = unmoor.translate, unmoor.vec
local CHECK_SECONDS = 10
local NEWCOMER_SECONDS = 900 -- under way on the open sea before the first raid
local CALM_SECONDS = 480 -- the same, after each raid
local MEAN_SECONDS = {1200, 660, 360} -- and from then until the next, by difficulty and with no cargo
local HORIZON = 220 -- metres
local SEA_ROOM = 14 -- metres round a pirate where it appears
local SAFE_FROM_SPAWN, SAFE_FROM_PORT = 400, 250 -- metres
local LEAST_PRIZE = 60 -- blocks
local MOST_AT_LARGE = 12 -- in the whole world
-- Once a player has been paid, the seconds under way on the open sea before they first see pirates and, with a gun,
-- before they first fight them; and the metres from the spawn and from ports at which that may happen.
local SIGHTING_SECONDS, FIRST_FIGHT_SECONDS, FIRST_SAFE_WITHIN = 30, 60, 180

---Saved as `player.data.raids`.
---@class game.RaidLog
---@field seconds integer Under way on the open sea, in a ship that is worth a raid.
---@field calm_until? integer Of those, before which no raid comes by chance.
---@field waited? integer Seconds toward their first sighting or fight. Nil until they are paid, and after the fight.
---@field has_seen? boolean They have seen pirates.
---@field has_fought? boolean Pirates have come for them while they had a gun.

---@param degrees number
---@return string
local function cry_for(degrees)
  local cries = {T("Sail ho! Pirates to the north!"), T("Sail ho! Pirates to the north-east!"),
                 T("Sail ho! Pirates to the east!"), T("Sail ho! Pirates to the south-east!"),
                 T("Sail ho! Pirates to the south!"), T("Sail ho! Pirates to the south-west!"),
                 T("Sail ho! Pirates to the west!"), T("Sail ho! Pirates to the north-west!")}
  return cries[math.floor(degrees / 45 + 0.5) % 8 + 1]
end

---Open water on the horizon with a clear run to the ship, by choice ahead of it and to windward.
---@param world unmoor.World
---@param ship unmoor.Group
---@return unmoor.Vec? place
local function find_approach(world, ship)
  local at, windward = V(ship:center()), bearings.windward(world)
  local best, most = nil, -math.huge
  for bearing = 0, 330, 30 do
    local place = V(at.x, 0, at.z) + bearings.direction(bearing) * HORIZON
    local merit = math.cos(math.rad(bearing - ship:heading())) + math.cos(math.rad(bearing - windward)) + math.random()
    if merit > most and soundings.is_open_water(world, place, 50, 5) and soundings.is_deep_between(world, place, at, 4)
      and not world:find_players(place, HORIZON / 2)[1] and not world:find_groups(place, 60)[1] then
      best, most = place, merit
    end
  end
  return best
end

---@param player unmoor.Player
---@return game.RaidLog
local function log_of(player)
  player.data.raids = player.data.raids or {seconds = 0}
  return player.data.raids
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return boolean
local function can_fight(world, ship) return ship:block_count() >= LEAST_PRIZE and captain.is_armed(world, ship) end

---@param world unmoor.World
---@param ship unmoor.Group
---@param count integer Of pirates.
---@return boolean has_begun False if there is no open water to come from.
function raids.begin(world, ship, count)
  local place = find_approach(world, ship)
  if not place or not waters.is_clear(world, place, SEA_ROOM) then return false end
  local bearing = bearings.between(ship:center(), place)
  for index = 0, count - 1 do
    local abreast = place + bearings.direction(bearing + 90) * (36 * index)
    if index == 0 or waters.is_clear(world, abreast, SEA_ROOM) then pirates.spawn(world, abreast, {target = ship}) end
  end
  for _, player in ipairs(world:find_players(ship:center(), 100)) do
    pirates.hail(player, cry_for(bearing))
    if not player.data.pirates_beaten then
      player:tell(T("Run for a port, or fight: aim your guns at their waterline, and keep a sword at hand."))
    end
    for stroke = 0, 3 do
      world:after(6 * stroke, function()
        if player:online() then world:play_sound("thud_metal", {on = player, to = player, pitch = 2.2}) end
      end)
    end
    local log = log_of(player)
    log.calm_until, log.has_seen = log.seconds + CALM_SECONDS, true
    if can_fight(world, ship) then log.has_fought, log.waited = true, nil end
  end
  return true
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return integer crates
local function cargo_of(world, ship)
  local count = #crates.within(ship)
  for _, group in ipairs(world:find_groups(ship:center(), deck.of(world, ship).length / 2)) do
    if crates.is_crate(group) then count = count + 1 end
  end
  return count
end

---@param world unmoor.World
---@return integer
local function count_at_large(world)
  local count = 0
  for _, record in ipairs(world.data.pirates or {}) do
    if record.phase ~= "struck" then count = count + 1 end
  end
  return count
end

---Shows pirates to a player who cannot fight them yet, and sends one at a player who newly can.
---@param world unmoor.World
---@param log game.RaidLog
---@param ship unmoor.Group
---@return boolean has_begun
local function introduce(world, log, ship)
  local is_ready = can_fight(world, ship)
  if not log.waited or log.has_seen and not is_ready then return false end
  log.waited = log.waited + CHECK_SECONDS
  if log.waited < (is_ready and FIRST_FIGHT_SECONDS or SIGHTING_SECONDS) or count_at_large(world) >= MOST_AT_LARGE
    or prey.is_sheltered(world, ship:center(), FIRST_SAFE_WITHIN, is_ready and FIRST_SAFE_WITHIN or 100) then
    return false
  end
  if is_ready then return raids.begin(world, ship, 1) end
  local witnesses = ambush.stage(world, ship)
  for _, player in ipairs(witnesses or {}) do
    local theirs = log_of(player)
    theirs.has_seen, theirs.waited = true, theirs.waited and 0
  end
  return witnesses ~= nil
end

---@param world unmoor.World
---@param player unmoor.Player
---@param tried table<integer, boolean> The ships that have had their chance in this check.
local function consider(world, player, tried)
  local ship = danger.may_attack(world, player) and captain.ship_of(world, player)
  if not ship or V((ship:velocity())):length() < 1 then return end
  local at = ship:center()
  if at[2] > 12 or at[2] < -4 or not soundings.is_open_water(world, at, 40, 4) then return end
  if crew.pirate_near(world, at, 500) then return end
  local log = log_of(player)
  if introduce(world, log, ship) or ship:block_count() < LEAST_PRIZE then return end
  log.seconds = log.seconds + CHECK_SECONDS
  if log.seconds < (log.calm_until or NEWCOMER_SECONDS) or tried[ship:id()] then return end
  tried[ship:id()] = true
  local difficulty = world:rule("difficulty")
  local chance = CHECK_SECONDS / MEAN_SECONDS[difficulty] * (1 + math.min(4, cargo_of(world, ship)) / 2)
  if math.random() >= chance or count_at_large(world) >= MOST_AT_LARGE then return end
  if prey.is_sheltered(world, at, SAFE_FROM_SPAWN, SAFE_FROM_PORT) then return end
  raids.begin(world, ship, difficulty == 3 and (player.data.pirates_beaten or 0) >= 2 and 2 or 1)
end

unmoor.on("world_opened", function(opened)
  opened:every(20 * CHECK_SECONDS, function(world)
    local tried = {}
    -- Each player has a callback and a tick of their own, since a large ship takes long to survey.
    for index, player in ipairs(danger.is_allowed(world) and world:players() or {}) do
      world:after(index % (20 * CHECK_SECONDS), function() consider(world, player, tried) end)
    end
  end)
end)

news.on("contract_paid", function(world, event)
  if not danger.may_attack(world, event.player) or event.player.data.pirates_beaten then return end
  local log = log_of(event.player)
  if not log.has_fought then log.waited = log.waited or 0 end
end)

unmoor.register_command("pirates", {
  help = "Has pirates attack the ship that you are aboard",
  ---@param world unmoor.World
  ---@param player unmoor.Player?
  ---@return string?, string?
  run = function(world, player)
    local ship = player and captain.ship_of(world, player)
    if not player or not ship then return nil, T("Go aboard a ship of yours that has a helm first") end
    if not danger.may_attack(world, player) then
      return nil, T("Pirates attack only in survival, with the rule raids on and a difficulty above peaceful")
    end
    if not raids.begin(world, ship, 1) then return nil, T("There is no open sea here for them to come from") end
    return T("Pirates are on their way")
  end,
})

return raids
