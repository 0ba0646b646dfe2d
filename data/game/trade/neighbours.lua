-- The ports that a port trades with, and how far it is to each by sea.
local bearings = require "common.bearings"
local merchants = require "fleet.merchants"
local ports = require "common.ports"
local quays = require "trade.quays"
local sites = require "common.sites"
local work = require "common.work"
local V = unmoor.vec
local neighbours = {}

---@class game.Neighbour
---@field port game.Port
---@field metres integer By sea, or in a straight line if there is no way by sea.

---@class game.Neighbours
---@field by_sea game.Neighbour[] Nearest first.
---@field by_air game.Neighbour[] Those that no ship can sail to.
---@field wrecks unmoor.Vec[] Nearest first.

local CONSIDERED, ENOUGH_BY_SEA, WRECKS = 6, 4, 5
-- Metres.
local PORTS_WITHIN, WRECKS_WITHIN = 4000, 800
-- Metres from a port at which a player sets off the search for its lanes.
local SEARCH_WITHIN = 220

---@param world unmoor.World
---@param quay game.Quay
---@return {ports: game.Port[], wrecks: unmoor.Vec[]}? located Nil until the search for them has ended.
local function locate(world, quay)
  return work.result(world, "around " .. quay.key, function()
    local wrecks = {}
    for origin in sites.near(world, "wreck", quay.origin, WRECKS, WRECKS_WITHIN) do wrecks[#wrecks + 1] = origin end
    return {wrecks = wrecks, ports = ports.near(world, quay.origin, CONSIDERED + 1, PORTS_WITHIN)}
  end)
end

---Nearest first, also those that were placed by hand.
---@param world unmoor.World
---@param quay game.Quay
---@param located game.Port[]
---@return game.Port[]
local function ports_around(world, quay, located)
  local by_key, found = {}, {}
  for _, port in ipairs(located) do by_key[port.key] = port end
  for _, port in ipairs(quays.within(world, quay.origin, PORTS_WITHIN)) do by_key[port.key] = port end
  by_key[quay.key] = nil
  for _, port in pairs(by_key) do found[#found + 1] = port end
  table.sort(found, function(a, b)
    return bearings.distance(a.origin, quay.origin) < bearings.distance(b.origin, quay.origin)
  end)
  return table.move(found, 1, CONSIDERED, 1, {})
end

---While a lane is not known yet, it has that searched for, which takes some seconds.
---@param world unmoor.World
---@param quay game.Quay
---@param is_urgent? boolean Searches for all the lanes at once, and not one after another.
---@return game.Neighbours? neighbours Nil until all their lanes are known.
function neighbours.of(world, quay, is_urgent)
  local located = locate(world, quay)
  if not located then return end
  local by_sea, by_air, is_known = {}, {}, true
  for _, port in ipairs(ports_around(world, quay, located.ports)) do
    if #by_sea == ENOUGH_BY_SEA then break end
    local metres, straight = merchants.distance(world, quay, port), bearings.distance(quay.origin, port.origin)
    is_known = is_known and metres ~= nil
    if not is_known and not is_urgent then return end
    -- A lane runs between the roads of two ports, which can be nearer to each other than their quays are.
    table.insert(metres and by_sea or by_air, {port = port, metres = math.floor(math.max(metres or 0, straight))})
  end
  if not is_known then return end
  table.sort(by_sea, function(a, b) return a.metres < b.metres end)
  return {by_sea = by_sea, by_air = by_air, wrecks = located.wrecks}
end

---Has the lanes of a port searched for before the player gets there. Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function neighbours.attend(world, player)
  local quay = quays.near(world, player:position(), SEARCH_WITHIN)
  if quay then neighbours.of(world, quay) end
end

return neighbours
