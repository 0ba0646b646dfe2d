-- A pirate falls on a merchant in sight of a player, who is left alone and may pick up what the merchant throws over.
local bearings = require "common.bearings"
local crates = require "trade.crates"
local merchants = require "fleet.merchants"
local pirates = require "crews.pirates"
local prey = require "crews.prey"
local soundings = require "crews.soundings"
local waters = require "common.waters"

local ambush = {}

local T, V = unmoor.translate, unmoor.vec
local MERCHANT_AT, CASK_AT = 105, 55 -- metres from the player's ship
local MERCHANT_PACE = 0.4 -- her throttle, so that a raft keeps her in sight
local PIRATE_AT = 55 -- metres from the merchant
local FROM_PORT = 200 -- metres
local SEA_ROOM = 16 -- metres round each ship where it appears
local JETSAM = {"spices", "cloth", "spices"}
local CASK = {{item = "cargo_hook"}, {item = "round_shot", count = 8}, {item = "gunpowder", count = 8}}
local MARKED_SECONDS = 180

---@param world unmoor.World
---@param p unmoor.Vec
---@return boolean
local function has_room(world, p)
  return soundings.is_open_water(world, p, 2 * SEA_ROOM, 5) and not world:find_players(p, 80)[1]
    and waters.is_clear(world, p, SEA_ROOM)
end

---Strews a cask and crates between the player's ship and the merchant.
---@param world unmoor.World
---@param from unmoor.Vec
---@param way unmoor.Vec Level, and of length 1.
---@param players unmoor.Player[] They are shown where it is.
local function jettison(world, from, way, players)
  local cask = world:spawn("drifting_cask", from + way * CASK_AT)
  cask.data.stacks = CASK
  local markers = {{follow = cask, picture = "barrel", text = T("Cask")}}
  for index, goods in ipairs(JETSAM) do
    local crate = crates.spawn(world, (from + way * (CASK_AT + 10 * index)):floor(), goods)
    if index == 2 then markers[2] = {follow = crate, picture = goods .. "_crate", text = T("Lost crates")} end
  end
  for _, player in ipairs(players) do
    for index, marker in ipairs(markers) do
      marker.type, marker.lasts = "marker", MARKED_SECONDS
      player:set_hud("crews:jetsam" .. index, marker)
    end
  end
end

---@param world unmoor.World
---@param ship unmoor.Group The player's.
---@return unmoor.Player[]? witnesses Nil if there is no open water ahead, or no merchants' lane near.
function ambush.stage(world, ship)
  local at, heading = V(ship:center()) * {1, 0, 1}, ship:heading()
  for _, off in ipairs{25, -25, 55, -55} do
    local way = bearings.direction(heading + off)
    local place = at + way * MERCHANT_AT
    local lair = place + bearings.direction(heading + (off > 0 and 100 or -100)) * PIRATE_AT
    local fits = soundings.is_deep_between(world, at, place, 3) and not prey.is_near_port(world, place, FROM_PORT)
      and has_room(world, place) and has_room(world, lair)
    local merchant = fits and merchants.appear(world, place, heading, MERCHANT_PACE)
    if merchant then
      pirates.spawn(world, lair, {target = merchant, heading = merchant:heading()})
      local players = world:find_players(at, 100)
      jettison(world, at, way, players)
      for _, player in ipairs(players) do
        pirates.hail(player, T("Sail ho! Pirates are falling on a merchant ahead!"))
        player:tell(T("She throws cargo overboard, and any harbour master will buy it. The cask holds a hook to heave it aboard."))
        player:tell(T("They want no small fry today. With a sloop and a cannon you could take their ship and their plunder."))
      end
      return players
    end
  end
  return nil
end

return ambush
