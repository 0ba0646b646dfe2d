-- What blocks are made of, and what the yard charges for it. All that is made of wood alone counts as timber, in
-- planks, by its recipe. Every other block takes its own item.
local builds = require "common.builds"
local prices = require "trade.prices"

local materials = {}

---What stands for timber in a bill, and what timber is given back as.
materials.TIMBER = "oak_planks"

-- Merchants sell no dye. The yard's paint costs this many coins a pot.
local DYE_PRICE = 1
-- Nothing costs less than this many times what a merchant usually pays for it.
local LEAST_MARKUP = 1.5
-- Recipes are followed this deep. It also ends the circles of those that pack and unpack.
local DEEPEST = 4

---Counts by item.
---@alias fleet.Bill table<string, integer>

---@type table<string, string[]>
local tagged = {}

---@param ingredient string|string[] As a recipe has it.
---@return string[] items Any of them will do.
local function choices(ingredient)
  local items = {}
  local names = type(ingredient) == "table" and ingredient or {ingredient}
  for _, name in ipairs(names) do
    ---@cast name string
    if name:sub(1, 1) == "#" and not tagged[name] then
      tagged[name] = {}
      for i, definition in ipairs(unmoor.definitions("items", name)) do tagged[name][i] = definition.name end
    end
    for _, item in ipairs(tagged[name] or {name}) do items[#items + 1] = item end
  end
  return items
end

---@type table<string, {count: integer, takes: {items: string[], count: integer}[]}[]>
local known_recipes = {}

---@param item string
---@return {count: integer, takes: {items: string[], count: integer}[]}[]
local function recipes_for(item)
  if known_recipes[item] then return known_recipes[item] end
  local recipes = {}
  for i, recipe in ipairs(unmoor.definitions("recipes", item)) do
    local takes = {}
    for _, ingredient in ipairs(recipe.from or {}) do takes[#takes + 1] = {items = choices(ingredient), count = 1} end
    local pattern = table.concat(recipe.rows or {})
    for letter, ingredient in pairs(recipe.key or {}) do
      local _, count = pattern:gsub(letter:gsub("%p", "%%%0"), "")
      if count > 0 then takes[#takes + 1] = {items = choices(ingredient), count = count} end
    end
    recipes[i] = {count = recipe.count or 1, takes = takes}
  end
  known_recipes[item] = recipes
  return recipes
end

---Makes a function that values an item as `basic` does, or else by its cheapest recipe.
---@param basic fun(item: string): number?
---@return fun(item: string): number?
local function valuer(basic)
  local known = {}
  local function value(item, depth)
    local key = depth .. item
    if known[key] == nil then
      local best = basic(item)
      for _, recipe in ipairs(not best and depth < DEEPEST and recipes_for(item) or {}) do
        local sum = 0
        for _, ingredient in ipairs(recipe.takes) do
          local cheapest = math.huge
          for _, choice in ipairs(ingredient.items) do cheapest = math.min(cheapest, basic(choice) or math.huge) end
          if cheapest == math.huge then
            cheapest = ingredient.items[1] and value(ingredient.items[1], depth + 1) or math.huge
          end
          sum = sum + cheapest * ingredient.count
          if sum == math.huge then break end
        end
        if sum / recipe.count < (best or math.huge) then best = sum / recipe.count end
      end
      known[key] = best or false
    end
    return known[key] or nil
  end
  return function(item) return value(item, 0) end
end

---@type table<string, integer>?
local raw_timber

---What the yard takes as timber.
---@return table<string, integer> planks By item.
function materials.raw_timber()
  if not raw_timber then
    raw_timber = {}
    for _, item in ipairs(choices("#planks")) do raw_timber[item] = 1 end
    for _, item in ipairs(choices("#logs")) do raw_timber[item] = 4 end
  end
  return raw_timber
end

local planks_in = valuer(function(item) return materials.raw_timber()[item] end)
local coins_for = valuer(function(item) return prices.buy(item) or item:sub(-4) == "_dye" and DYE_PRICE or nil end)

---@param item string
---@return number? coins For one. Nil if neither it nor what it is made of is for sale.
function materials.price(item)
  local coins = coins_for(item)
  return coins and math.max(coins, LEAST_MARKUP * (prices.sell(item) or 0))
end

---@type table<string, string|false>
local items = {}

---@param name string Of a block.
---@return string? item Nil for a block that survival has no way to place.
function materials.item_of(name)
  if items[name] == nil then
    local block = unmoor.definition("blocks", name)
    local item = block and unmoor.definition("items", block.item or name)
    local can_be_had = block and item and not block.creative_only and not item.creative_only
    items[name] = can_be_had and (assert(block).item or name) or false
  end
  return items[name] or nil
end

---A door or a bed is one item for its two cells, and also for either by itself.
---@param cells [unmoor.Vector, string][]
---@return fleet.Bill
function materials.bill(cells)
  local counts, firsts, seconds, bill, timber = {}, {}, {}, {}, 0
  for _, entry in ipairs(cells) do counts[entry[2]] = (counts[entry[2]] or 0) + 1 end
  for block, count in pairs(counts) do
    local item = assert(materials.item_of(builds.name_of(block)), block)
    local tally = (block:find("half=upper") or block:find("part=head")) and seconds or firsts
    firsts[item] = firsts[item] or 0
    tally[item] = (tally[item] or 0) + (block:find("type=double") and 2 * count or count)
  end
  for item, first_cells in pairs(firsts) do
    local count = math.max(first_cells, seconds[item] or 0)
    if planks_in(item) then
      timber = timber + count * planks_in(item)
    else
      bill[item] = count
    end
  end
  bill[materials.TIMBER] = timber > 0 and math.ceil(timber - 1e-9) or nil
  return bill
end

---@param block string
---@return boolean is_hull It is timber or ballast.
function materials.is_hull(block)
  local item = materials.item_of(builds.name_of(block))
  return item ~= nil and (item == "cobblestone" or planks_in(item) ~= nil)
end

---@param bill fleet.Bill
---@param stock fleet.Bill What is there already.
---@return integer coins For the rest of it that is for sale.
---@return string? item One that is lacking, and is not for sale.
function materials.cost(bill, stock)
  local coins, unsold = 0, nil
  for item, count in pairs(bill) do
    local lacking, price = count - (stock[item] or 0), materials.price(item)
    if lacking > 0 and price then coins = coins + math.ceil(lacking * price - 1e-9) end
    if lacking > 0 and not price then unsold = item end
  end
  return coins, unsold
end

return materials
