-- The ports that a port trades with, and how far it is to each by sea.
local ports = require "common.ports"
local merchants = require "fleet.merchants"
local quays = require "trade.quays"
local V = unmoor.vec
local neighbours = {}

---@class game.Neighbour
---@field port game.Port
---@field metres integer By sea, or in a straight line if there is no way by sea.

---@class game.Neighbours
---@field by_sea game.Neighbour[] Nearest first.
---@field by_air game.Neighbour[] Those that no ship can sail to.

local CONSIDERED, ENOUGH_BY_SEA = 6, 4
-- Metres from a port at which a player sets off the search for its lanes.
local SEARCH_WITHIN = 220

-- By the key of a port, in the world that was opened last.
---@type table<string, game.Port[]>
local located = {}
unmoor.on("world_opened", function() located = {} end)

---Nearest first, also those that were placed by hand.
---@param world unmoor.World
---@param quay game.Quay
---@return game.Port[]
local function ports_around(world, quay)
  located[quay.key] = located[quay.key] or ports.near(world, quay.origin, CONSIDERED + 1)
  local by_key, found = {}, {}
  for _, port in ipairs(located[quay.key]) do by_key[port.key] = port end
  for key, saved in pairs(world.data.ports) do
    by_key[key] = {key = key, name = saved.name, origin = V(saved.origin)}
  end
  by_key[quay.key] = nil
  for _, port in pairs(by_key) do found[#found + 1] = port end
  table.sort(found, function(a, b) return quays.gap(a.origin, quay.origin) < quays.gap(b.origin, quay.origin) end)
  return table.move(found, 1, CONSIDERED, 1, {})
end

---While a lane is not known yet, it has that searched for, which takes some seconds.
---@param world unmoor.World
---@param quay game.Quay
---@param is_urgent? boolean Searches for all the lanes at once, and not one after another.
---@return game.Neighbours? neighbours Nil until all their lanes are known.
function neighbours.of(world, quay, is_urgent)
  local by_sea, by_air, is_known = {}, {}, true
  for _, port in ipairs(ports_around(world, quay)) do
    if #by_sea == ENOUGH_BY_SEA then break end
    local metres, straight = merchants.distance(world, quay, port), quays.gap(quay.origin, port.origin)
    is_known = is_known and metres ~= nil
    if not is_known and not is_urgent then return end
    -- A lane runs between the roads of two ports, which can be nearer to each other than their quays are.
    table.insert(metres and by_sea or by_air, {port = port, metres = math.floor(math.max(metres or 0, straight))})
  end
  if not is_known then return end
  table.sort(by_sea, function(a, b) return a.metres < b.metres end)
  return {by_sea = by_sea, by_air = by_air}
end

-- The keys of the ports whose lanes are all known.
---@type table<string, boolean>
local ready = {}
unmoor.on("world_opened", function() ready = {} end)

---Has the lanes of a port searched for before the player gets there. Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function neighbours.attend(world, player)
  local quay = quays.near(world, player:position(), SEARCH_WITHIN)
  if quay and not ready[quay.key] then ready[quay.key] = neighbours.of(world, quay) ~= nil end
end

return neighbours
