-- No loop of trades makes coin from nothing. Everything that coin buys, at the cheapest port or shipyard that there can
-- be, is followed through every recipe, furnace, tool and broken block, and must cost more than the dearest port pays.
package.path = package.path .. ";" .. package.path:match("([^;]*script[/\\])%?") .. "../../data/game/?.lua"
local check = require "check"
local materials = require "fleet.materials"
local prices = require "trade.prices"

local cheapest, dearest, world = math.huge, 0, unmoor.open{generator = "flat"}
for x = 1, 200 do
  for _, shelf in ipairs{"parts", "materials", "food", "gear"} do
    local factor = prices.factor(world, {origin = {x * 768, 0, -x * 100}}, shelf)
    cheapest, dearest = math.min(cheapest, factor), math.max(dearest, factor)
  end
end
check.near({cheapest, dearest}, {0.8, 1.2}, 1e-9)
check.equal(prices.buy("bread"), 2)
check.equal(prices.buy("cannon"), 60)
check.equal(prices.buy("bedrock") or prices.sell("bedrock") or prices.sell("coin") or prices.sell("chart"), nil)

local function choices(ingredient)
  local items = {}
  for _, name in ipairs(type(ingredient) == "table" and ingredient or {ingredient}) do
    for _, item in ipairs(name:find("^#") and unmoor.definitions("items", name) or {{name = name}}) do
      items[#items + 1] = item.name
    end
  end
  return items
end

-- Each takes one of each list of items, and gives so many of an item. Fuel and tools are counted as free.
local conversions = {}
for _, recipe in ipairs(unmoor.definitions("recipes")) do
  local takes = {}
  for _, ingredient in ipairs(recipe.from or {}) do takes[#takes + 1] = choices(ingredient) end
  for letter in table.concat(recipe.rows or {}):gmatch("%S") do takes[#takes + 1] = choices(recipe.key[letter]) end
  conversions[#conversions + 1] = {takes = takes, makes = recipe.makes, count = recipe.count or 1}
end
for _, recipe in ipairs(unmoor.definitions("smelting")) do
  conversions[#conversions + 1] = {takes = {choices(recipe.from)}, makes = recipe.makes, count = recipe.count or 1}
end
for _, block in ipairs(unmoor.definitions("blocks")) do
  local item = block.item or block.name
  -- A crop has to grow, which takes land and time.
  local grows = block.shape == "crop" or table.concat(block.behaviours or {}, " "):find("crop")
  for _, drop in ipairs(not grows and block.drops or {}) do
    drop = type(drop) == "table" and drop or {item = drop}
    local count = ((drop.count or 1) + (drop.up_to or drop.count or 1)) / 2 * (drop.chance or 1)
    conversions[#conversions + 1] = {takes = {{item}}, makes = drop.item, count = count}
  end
  for _, becomes in pairs(block.becomes or {}) do
    conversions[#conversions + 1] = {takes = {{item}}, makes = becomes, count = 1}
  end
end
assert(#conversions > 800)

-- The least that each item can be had for. What is left of an ingredient, such as its bucket, counts as paid back.
local cost = {}
for _, ware in ipairs(prices.wares) do
  assert(unmoor.definition("items", ware.item), ware.item)
  cost[ware.item] = ware.ask and ware.ask / ware.lot * cheapest
  for lots = 1, 4 do
    assert(not ware.ask or prices.cost(ware, cheapest, lots) >= ware.ask * lots * cheapest - 1e-6)
    assert(not ware.bid or prices.proceeds(ware, dearest, lots) <= ware.bid / ware.lot * lots * dearest + 1e-6)
  end
end
for _, block in ipairs(unmoor.blocks()) do
  local item = materials.item_of(block)
  local bill = item and materials.bill{{{0, 0, 0}, block}, {{1, 0, 0}, block}, {{2, 0, 0}, block}, {{3, 0, 0}, block}}
  for name, count in pairs(bill or {}) do
    if materials.price(name) then cost[item] = math.min(cost[item] or math.huge, materials.price(name) * count / 4) end
  end
end
local remainders = {}
for _, item in ipairs(unmoor.definitions("items")) do remainders[item.name] = item.remainder end
cost.water_bucket = cost.bucket

local rounds, has_fallen = 0, true
while has_fallen do
  rounds, has_fallen = rounds + 1, nil
  for _, conversion in ipairs(conversions) do
    local sum = 0
    for _, items in ipairs(conversion.takes) do
      local least = math.huge
      for _, item in ipairs(items) do
        local refund = remainders[item] and (prices.sell(remainders[item]) or 0) * dearest or 0
        least = math.min(least, (cost[item] or math.huge) - refund)
      end
      sum = sum + least
    end
    if sum / conversion.count < (cost[conversion.makes] or math.huge) - 1e-9 then
      cost[conversion.makes], has_fallen = sum / conversion.count, conversion.makes
    end
  end
  assert(rounds < 30, ("some loop of recipes multiplies %s"):format(has_fallen))
end

local profits = {}
check.equal(cost.coin, nil)
for _, ware in ipairs(prices.wares) do
  local fetches = ware.bid and ware.bid / ware.lot * dearest
  if fetches and fetches >= (cost[ware.item] or math.huge) then
    profits[#profits + 1] = ("%s costs %.3f and fetches %.3f"):format(ware.item, cost[ware.item], fetches)
  end
end
check.equal(table.concat(profits, "; "), "")
-- Two wool and two sticks make twelve sails, so the search has followed recipes from log to plank to stick.
assert(cost.stick <= 14 / 8 * 0.8 / 4 / 2 + 1e-9 and cost.sail <= (2 * 2.5 * 0.8 + 2 * cost.stick) / 12 + 1e-9)
