-- Whom a fort warns off, and whom it fires on.
local bearings = require "common.bearings"
local danger = require "common.danger"
local forts = require "places.fort_state"
local news = require "common.news"
local prey = require "crews.prey"
local T, V = unmoor.translate, unmoor.vec

local watch = {}

-- Metres over the ground: from the fort, and from the places where nobody is fired on unprovoked.
local WARNING_RANGE, FIRING_RANGE, PROVOKED_RANGE, SPAWN_PEACE, PORT_PEACE = 160, 120, 240, 200, 110
-- Ticks: from a warning to the first aimed shot; and until a ship that has left, or an attack, is forgotten.
local GRACE, MEMORY = 300, 1200
-- A smaller group is a crate or a piece of wreckage.
local LEAST_SHIP_BLOCKS = 4

---@class game.Sighting
---@field ship unmoor.Group
---@field player unmoor.Player
---@field warned_at integer
---@field seen_at integer
---@field is_target boolean Its time to turn away is over, and it is in range.
---@field had_warning_shot? boolean

---By the fort's key. After a restart, every ship is warned anew.
---@type table<string, {tick: integer, sightings: table<integer, game.Sighting>}>
local watches = {}
unmoor.on("world_opened", function() watches = {} end)

---@param world unmoor.World
---@param fort game.Fort
---@param player unmoor.Player
---@return unmoor.Group? ship The one that the player is aboard, if the fort objects to it.
local function intruding_ship(world, fort, player)
  local ship = prey.ship_of(world, player)
  if not ship or ship:block_count() < LEAST_SHIP_BLOCKS then return end
  local p = ship:center()
  if bearings.distance(p, world:spawn_point()) < SPAWN_PEACE then return end
  if fort.attacker == player:name() and world:tick() - fort.attacked_at < MEMORY then return ship end
  if fort.port and bearings.distance(p, fort.port) < PORT_PEACE then return end
  if bearings.distance(p, fort.origin) < WARNING_RANGE then return ship end
end

---@param world unmoor.World
---@param fort game.Fort
---@param ship unmoor.Group
---@param aboard unmoor.Player
local function warn(world, fort, ship, aboard)
  for _, player in ipairs(world:find_players(fort.origin, PROVOKED_RANGE)) do
    if (player:seat() or player:standing_on()) == ship then
      forts.announce(player, T("Fort {} warns you off. Turn away, or it opens fire.", fort.name), "#ff9070")
    end
  end
  for stroke = 0, 3 do
    world:after(stroke * 10, function()
      world:play_sound("thud_metal", {at = fort.flag, pitch = 0.7, gain = 3, range = 400})
    end)
  end
  news.tell(world, "fort_warned", {origin = fort.origin, name = fort.name, player = aboard})
end

---Looks out, at most once a second. It also finds that the flag has come down.
---@param world unmoor.World
---@param fort game.Fort
---@return game.Sighting[] sightings The ships that are in sight now, nearest first.
function watch.look_out(world, fort)
  local now = world:tick()
  local state = watches[fort.key] or {tick = -20, sightings = {}}
  watches[fort.key] = state
  if now - state.tick >= 20 then
    state.tick = now
    local players = world:find_players(fort.origin, PROVOKED_RANGE)
    if players[1] and not forts.find_flag(world, fort) then forts.take(world, fort, "flag") end
    for _, player in ipairs(fort.taken and {} or players) do
      local ship = intruding_ship(world, fort, player)
      if ship then
        local sighting = state.sightings[ship:id()]
        local is_provoked = fort.attacker == player:name() and now - fort.attacked_at < MEMORY
        if not sighting or now - sighting.seen_at > MEMORY then
          sighting = {ship = ship, player = player, warned_at = now, seen_at = now, is_target = false}
          state.sightings[ship:id()] = sighting
          warn(world, fort, ship, player)
        end
        local is_due = now - sighting.warned_at >= GRACE and
                       bearings.distance(ship:center(), fort.origin) < FIRING_RANGE
        sighting.is_target = is_provoked or is_due or sighting.seen_at == now and sighting.is_target
        sighting.player, sighting.seen_at = player, now
      end
    end
  end
  local seen = {}
  for id, sighting in pairs(state.sightings) do
    if now - sighting.seen_at > MEMORY or not sighting.ship:alive() then
      state.sightings[id] = nil
    elseif sighting.seen_at == state.tick and not fort.taken and danger.may_attack(world, sighting.player) then
      seen[#seen + 1] = sighting
    end
  end
  local origin = V(fort.origin)
  table.sort(seen, function(a, b) return origin:distance(a.ship:center()) < origin:distance(b.ship:center()) end)
  return seen
end

return watch
