-- Finds and names ports, whether or not they have been generated. None of it loads terrain.
local sites = require "common.sites"

local ports = {}

---@class game.Port
---@field key string The same for ever, and fit to be a key of a saved table.
---@field name string
---@field origin unmoor.Vector On the shore, at the root of its quay.

local FIRST = {"Alder", "Amber", "Ash", "Black", "Bram", "Brine", "Cold", "Coral", "Crow", "Dun", "Eel", "Elder", "Fair",
               "Fen", "Gale", "Gold", "Grey", "Gull", "Hazel", "Heron", "High", "Iron", "Kelp", "King", "Lark", "Long",
               "Marl", "Mist", "Oak", "Otter", "Pike", "Raven", "Red", "Reed", "Rook", "Salt", "Sand", "Seal", "Slate",
               "Star", "Storm", "Tar", "Tern", "Thorn", "White", "Wind", "Wrack"}
local SECOND = {"bar", "bay", "beck", "bight", "by", "cliff", "combe", "cove", "ferry", "firth", "fleet", "gate", "haven",
                "head", "holm", "hook", "hythe", "mouth", "ness", "point", "pool", "quay", "reach", "stead", "strand",
                "voe", "water", "wharf", "wick"}

ports.exist = sites.exist

---A number from 0 up that follows from the seed, a place and a word.
---@param world unmoor.World
---@param p unmoor.Vector
---@param word string
---@return integer
function ports.hash(world, p, word)
  local hash = world:seed() ~ math.floor(p[1]) * 0x9E3779B97F4A7C15 ~ math.floor(p[3]) * 0xC2B2AE3D27D4EB4F
  for _, byte in ipairs{word:byte(1, -1)} do hash = (hash ~ byte) * 0x100000001B3 end
  hash = (hash ~ hash >> 32) * 0xD6E8FEB86659FD93
  return (hash ~ hash >> 29) >> 1
end

---@param world unmoor.World
---@param origin unmoor.Vector As `world:locate` gives it.
---@return game.Port
function ports.at(world, origin)
  local hash = ports.hash(world, origin, "name")
  return {key = sites.key(origin), origin = origin,
          name = FIRST[hash % #FIRST + 1] .. SECOND[hash // #FIRST % #SECOND + 1]}
end

---Nearest first. Outside a task of `common/work.lua`, it can hold a tick for tenths of a second.
---@param world unmoor.World
---@param p unmoor.Vector
---@param count integer The most to find.
---@param within? number Metres.
---@return game.Port[]
function ports.near(world, p, count, within)
  local found = {}
  for origin in sites.near(world, "port", p, count, within) do found[#found + 1] = ports.at(world, origin) end
  return found
end

return ports
