-- What merchants ask and pay. `tests/script/prices_test.lua` proves that no recipe turns a purchase into a profit.
local ports = require "common.ports"
local prices = {}

---@alias game.Shelf "parts"|"materials"|"food"|"gear"

---@class game.Ware
---@field item string
---@field shelf game.Shelf
---@field lot integer How many change hands at once.
---@field ask? number The coins that a player pays for a lot. Nil if merchants do not sell it.
---@field bid? number The coins that a player gets for a lot. Nil if merchants do not buy it.

---A port's prices are the usual ones times 1 plus or minus at most this.
prices.SPREAD = 0.2

local NO = false
-- Each row is an item, its lot, what a lot costs, and what one fetches.
local SHELVES = {
  {"parts", {
    {"helm", 1, 5, NO}, {"sail", 12, 12, 2}, {"red_sail", 12, 16, 2}, {"rudder", 1, 14, 4}, {"anchor", 1, 40, 14},
    {"pump", 1, 16, 5}, {"rope", 6, 10, 2}, {"winch", 1, 20, 6}, {"towing_bitt", 1, 6, NO}, {"bearing", 1, 18, 5},
    {"seat", 1, 5, NO}, {"cannon", 1, 60, 22}, {"round_shot", 8, 36, 12}, {"grapeshot", 4, 16, 5},
    {"shell", 2, 26, 8}, {"gunpowder", 4, 16, 6}, {"engine", 1, 45, 9}, {"propeller", 1, 40, 12},
    {"paddle", 4, 14, 3}, {"wheel", 2, 22, 6}, {"ballast", 1, 16, 4}, {"burner", 1, 40, 6},
    {"air_propeller", 1, 24, 4}, {"balloon", 8, 32, 4}, {"wing", 6, 16, 3},
  }},
  {"materials", {
    {"oak_planks", 16, 8, NO}, {"spruce_planks", 16, 8, NO}, {"oak_log", 8, 14, 4}, {"spruce_log", 8, 14, 4},
    {"birch_log", 8, NO, 4}, {"jungle_log", 8, NO, 4}, {"acacia_log", 8, NO, 4}, {"dark_oak_log", 8, NO, 4},
    {"cobblestone", 32, 10, 1}, {"stone_bricks", 16, 10, 2}, {"glass", 8, 8, 2}, {"white_wool", 4, 10, 4},
    {"string", 4, 6, 1}, {"leather", 2, 8, 4}, {"feather", 8, NO, 3}, {"bone", 4, NO, 2}, {"flint", 4, 4, 1},
    {"slime_ball", 2, 10, 3}, {"paper", 6, 4, 1}, {"coal", 8, 14, 5}, {"copper_ingot", 4, 20, 9},
    {"iron_ingot", 4, 32, 16}, {"redstone", 4, 16, 6}, {"lapis_lazuli", 4, NO, 10}, {"quartz", 4, NO, 8},
    {"gold_ingot", 1, 24, 12}, {"diamond", 1, 90, 40}, {"pearl", 1, NO, 20}, {"storm_crystal", 1, NO, 30},
    {"skystone", 1, NO, 12},
  }},
  {"food", {
    {"bread", 4, 8, 3}, {"apple", 4, 6, 2}, {"baked_potato", 4, 8, 2}, {"cooked_mutton", 4, 12, 6},
    {"cooked_porkchop", 4, 16, 7}, {"cooked_chicken", 4, 12, 5}, {"mutton", 4, NO, 4}, {"porkchop", 4, NO, 4},
    {"chicken", 4, NO, 3}, {"pumpkin_pie", 2, 8, 3}, {"wheat", 12, 8, 3}, {"carrot", 4, 6, 1}, {"potato", 4, 6, 1},
    {"wheat_seeds", 4, 2, NO}, {"honeycomb", 2, 8, 3},
    {"herring", 4, 5, 2}, {"cod", 4, 10, 4}, {"snapper", 4, NO, 5}, {"trout", 4, NO, 4}, {"tuna", 1, NO, 4},
    {"cooked_herring", 4, 8, 3}, {"cooked_cod", 4, 12, 5}, {"cooked_snapper", 4, NO, 7}, {"cooked_trout", 4, NO, 6},
    {"cooked_tuna", 1, NO, 5}, {"crab_claw", 4, NO, 3}, {"venison", 4, NO, 4}, {"chowder", 1, 6, NO},
  }},
  {"gear", {
    {"cargo_hook", 1, 5, NO}, {"fishing_rod", 1, 6, NO}, {"compass", 1, 8, NO}, {"spyglass", 1, 18, NO},
    {"bucket", 1, 28, 10}, {"torch", 8, 5, NO}, {"lantern", 1, 10, 3}, {"chest", 1, 6, NO},
    {"white_bed", 1, 12, NO}, {"flint_and_steel", 1, 12, NO}, {"shears", 1, 20, NO}, {"link_tool", 1, 18, NO},
    {"iron_axe", 1, 30, NO}, {"iron_pickaxe", 1, 30, NO}, {"iron_sword", 1, 22, NO}, {"bow", 1, 12, NO},
    {"arrow", 8, 6, NO},
  }},
}

---In the order of the shelves.
---@type game.Ware[]
prices.wares = {}
---@type table<string, game.Ware>
local ware_of = {}
for _, shelf in ipairs(SHELVES) do
  for _, row in ipairs(shelf[2]) do
    local ware = {item = row[1], shelf = shelf[1], lot = row[2], ask = row[3] or nil, bid = row[4] or nil}
    prices.wares[#prices.wares + 1], ware_of[ware.item] = ware, ware
  end
end

---@param item string
---@return number? coins What a player usually pays for one, which may be a fraction. Nil if merchants do not sell it.
function prices.buy(item)
  local ware = ware_of[item]
  return ware and ware.ask and ware.ask / ware.lot
end

---@param item string
---@return number? coins What a player usually gets for one, which may be a fraction. Nil if merchants do not buy it.
function prices.sell(item)
  local ware = ware_of[item]
  return ware and ware.bid and ware.bid / ware.lot
end

---@param world unmoor.World
---@param port game.Port
---@param shelf game.Shelf
---@return number factor By which that port's prices for the shelf differ from the usual ones, for ever.
function prices.factor(world, port, shelf)
  return 1 + prices.SPREAD * (ports.hash(world, port.origin, "prices of " .. shelf) % 5 - 2) / 2
end

---@param ware game.Ware One that merchants sell.
---@param factor number
---@param lots integer
---@return integer coins Rounded up.
function prices.cost(ware, factor, lots)
  return math.ceil(ware.ask * factor * lots - 1e-9)
end

---@param ware game.Ware One that merchants buy.
---@param factor number
---@param count integer Items, not lots.
---@return integer coins Rounded down.
function prices.proceeds(ware, factor, count)
  return math.floor(ware.bid * factor * count / ware.lot + 1e-9)
end

return prices
