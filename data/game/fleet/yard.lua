-- The work of a port's shipyard: it keeps a player's materials, builds and repairs.
local blueprints = require "fleet.blueprints"
local designs = require "fleet.designs"
local materials = require "fleet.materials"
local news = require "common.news"
local purse = require "trade.purse"
local survey = require "fleet.survey"
local widgets = require "trade.widgets"

local T, vec = unmoor.translate, unmoor.vec
local yard = {}

---@class fleet.Visit
---@field world unmoor.World
---@field player unmoor.Player
---@field port game.Port

-- Metres from a port's origin within which a ship is in port.
local IN_PORT = 90
-- The blocks that a build with no helm must have to count as a ship.
local LEAST_HULK = 20
-- A ship of one of the game's designs is launched with so much in each engine and burner.
local COAL = 16
-- Metres seaward of the slip, at which a new ship is launched if there is no room nearer.
local SLIP_OFFSETS = {0, 10, 20, 30}

---What a player has left in a port's yard. It is saved in `player.data.yards`. To be read only.
---@param visit fleet.Visit
---@return fleet.Bill
function yard.stock(visit) return visit.player.data.yards and visit.player.data.yards[visit.port.key] or {} end

---@param visit fleet.Visit
---@param item string
---@param change integer
local function restock(visit, item, change)
  local yards, stock = visit.player.data.yards or {}, yard.stock(visit)
  local count = (stock[item] or 0) + change
  stock[item] = count > 0 and count or nil
  yards[visit.port.key] = next(stock) and stock or nil
  visit.player.data.yards = next(yards) and yards or nil
end

---The player's own ships in port, nearest to them first.
---@param visit fleet.Visit
---@return unmoor.Group[]
function yard.ships(visit)
  local ships, at = {}, vec(visit.player:position())
  for _, group in ipairs(visit.world:find_groups(visit.port.origin, IN_PORT)) do
    local owner = group:owner()
    local is_own = owner and owner:name() == visit.player:name() and group:kind() == "build"
    local blocks = group:block_count()
    if is_own and blocks <= blueprints.MOST_BLOCKS and (blocks >= LEAST_HULK or blueprints.helm_of(group)) then
      ships[#ships + 1] = group
    end
  end
  table.sort(ships, function(a, b) return at:distance(a:center()) < at:distance(b:center()) end)
  return ships
end

---The player's pockets, and then the chests and barrels of their ships in port.
---@param visit fleet.Visit
---@return unmoor.Inventory[]
function yard.sources(visit)
  local sources = {visit.player:inventory()}
  for _, ship in ipairs(yard.ships(visit)) do
    local low, high = ship:bounds()
    local size = vec(high) - low + {1, 1, 1}
    local is_compact = size.x * size.y * size.z <= blueprints.LONGEST_SIDE ^ 3
    for _, cell in ipairs(is_compact and ship:find_blocks(low, high, {"chest", "barrel"}, 32) or {}) do
      sources[#sources + 1] = ship:inventory(cell)
    end
  end
  return sources
end

---@param item string
---@return string line The line of a bill that it serves.
---@return integer worth
local function line_of(item)
  local planks = materials.raw_timber()[item]
  return planks and materials.TIMBER or item, planks or 1
end

---@param sources unmoor.Inventory[]
---@return fleet.Bill counts Of all that they hold.
function yard.at_hand(sources)
  local counts = {}
  for _, source in ipairs(sources) do
    for _, stack in ipairs(source:stacks()) do
      if stack and not stack.title then
        local line, worth = line_of(stack.item)
        counts[line] = (counts[line] or 0) + stack.count * worth
      end
    end
  end
  return counts
end

---Takes in what a bill still lacks, and no more but for the rest of a log.
---@param visit fleet.Visit
---@param bill fleet.Bill
---@return integer items
function yard.hand_in(visit, bill)
  local taken = 0
  for _, source in ipairs(yard.sources(visit)) do
    for slot, stack in ipairs(source:stacks()) do
      if stack and not stack.title then
        local line, worth = line_of(stack.item)
        local count = math.min(stack.count, math.ceil(((bill[line] or 0) - (yard.stock(visit)[line] or 0)) / worth))
        if count > 0 then
          stack.count, taken = stack.count - count, taken + count
          source:set_stack(slot, stack.count > 0 and stack or nil)
          restock(visit, line, count * worth)
        end
      end
    end
  end
  return taken
end

---Gives back as much of the stock as the player's pockets hold.
---@param visit fleet.Visit
function yard.take_back(visit)
  for item, count in pairs(yard.stock(visit)) do
    count = unmoor.definition("items", item) and math.min(count, visit.player:inventory():room_for(item)) or 0
    if count > 0 then
      visit.player:give(item, count)
      restock(visit, item, -count)
    end
  end
end

---@param visit fleet.Visit
---@param bill fleet.Bill
---@return string? why_not Nil if the stock and the purse cover the bill.
function yard.refusal(visit, bill)
  local coins, unsold = materials.cost(bill, yard.stock(visit))
  if unsold then return T("Nobody here sells this, so you must bring it: {}", widgets.title_of(unsold)) end
  local short = coins - purse.count(visit.player)
  if short > 0 then return unmoor.translate_plural("You are {} coin short.", "You are {} coins short.", short) end
end

---Uses up the stock, and buys the rest.
---@param visit fleet.Visit
---@param bill fleet.Bill One that `yard.refusal` has passed.
local function settle(visit, bill)
  assert(purse.pay(visit.player, (materials.cost(bill, yard.stock(visit)))))
  for item, count in pairs(bill) do restock(visit, item, -count) end
end

---@param cells [unmoor.Vector, string][]
---@param is_wanted fun(block: string): boolean
---@return [unmoor.Vector, string][]
local function only(cells, is_wanted)
  local some = {}
  for _, entry in ipairs(cells) do some[#some + 1] = is_wanted(entry[2]) and entry or nil end
  return some
end

---@param block string
---@return boolean
local function is_gun(block) return block:match("^[^[]+") == "cannon" end

---@param cells [unmoor.Vector, string][]
---@param scope "all"|"unarmed"|"hull"
---@return [unmoor.Vector, string][]
local function within(cells, scope)
  if scope == "all" then return cells end
  return only(cells, scope == "hull" and materials.is_hull or function(block) return not is_gun(block) end)
end

---@param blueprint fleet.Blueprint
---@param scope "all"|"unarmed"
---@return fleet.Bill
function yard.bill(blueprint, scope)
  local bill = materials.bill(within(blueprint.cells, scope))
  local engines = blueprint.layout and #blueprint.layout.engines or 0
  if engines > 0 then bill.coal = COAL * engines end
  return bill
end

---@param visit fleet.Visit
---@param blueprint fleet.Blueprint
---@return unmoor.Group? ship Nil if there is no room.
local function set_afloat(visit, blueprint)
  local saved = visit.world.data.ports[visit.port.key]
  local slip, heading = vec(saved.marks.slip[1]) * {1, 0, 1} + {0.5, 0, 0.5}, saved.headings.slip[1]
  for _, offset in ipairs(SLIP_OFFSETS) do
    local p = slip + vec(0, 0, -offset):rotated({0, 1, 0}, -math.rad(heading))
    local ship = designs.build(visit.world, blueprint, blueprint.pivot, p, heading - blueprint.bow)
    if designs.has_room(ship) then return ship end
    ship:remove()
  end
end

---Builds a ship, and launches her as the player's. If it cannot, nothing is used up.
---@param visit fleet.Visit
---@param blueprint fleet.Blueprint
---@param scope "all"|"unarmed"
---@return unmoor.Group? ship
---@return string? why_not
function yard.build(visit, blueprint, scope)
  local bill = yard.bill(blueprint, scope)
  local refusal = yard.refusal(visit, bill)
  if refusal then return nil, refusal end
  local ship = set_afloat(visit, blueprint)
  if not ship then return nil, T("There is no room for her off the slip. Move what lies there, and come back.") end
  settle(visit, bill)
  local was_trimmed = blueprint.mass and math.abs(ship:mass() / blueprint.mass - 1) > 0.01
  for _, gun in ipairs(scope == "all" and {} or only(blueprint.cells, is_gun)) do ship:set(gun[1], "air") end
  if was_trimmed then ship:trim{keep_weight = true} end
  for _, engine in ipairs(blueprint.layout and blueprint.layout.engines or {}) do
    ship:inventory(engine):add("coal", COAL)
  end
  ship.data.design = blueprint.design
  ship:set_owner(visit.player)
  news.tell(visit.world, "ship_launched", {player = visit.player, ship = ship, port = visit.port,
                                           design = blueprint.design and blueprint.design.name})
  return ship
end

---Compares a ship with the blueprints that the player carries, and with the design that she was built to.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@return fleet.Survey? survey By the one that is most like her.
---@return fleet.Blueprint? blueprint
function yard.inspect(visit, ship)
  local built, papers, best, plan = ship:blocks(), blueprints.carried(visit.player), nil, nil
  papers[#papers + 1] = {item = "blueprint", data = {design = ship.data.design}}
  for _, paper in ipairs(papers) do
    local blueprint = blueprints.read(paper.data)
    local found = blueprint and 2 * #blueprint.cells > #built and survey.compare(built, blueprint)
    if found and (not best or found.matches > best.matches) then best, plan = found, blueprint end
    if best and best.matches == #built then break end
  end
  return best, plan
end

---The missing blocks that a repair would put back. It leaves out what nobody sells, unless the player has enough of it.
---@param visit fleet.Visit
---@param found fleet.Survey
---@param scope "all"|"unarmed"|"hull"
---@return [unmoor.Vector, string][]
function yard.repairs(visit, found, scope)
  local missing, stock, at_hand = within(found.missing, scope), yard.stock(visit), yard.at_hand(yard.sources(visit))
  local bill = materials.bill(missing)
  return only(missing, function(block)
    local item = assert(materials.item_of(block:match("^[^[]+")))
    return not bill[item] or materials.price(item) ~= nil or (stock[item] or 0) + (at_hand[item] or 0) >= bill[item]
  end)
end

---Puts back what a ship is missing. A cell that holds another block, such as a patch, stays as it is.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@param scope "all"|"unarmed"|"hull"
---@return integer? blocks
---@return string? why_not
function yard.repair(visit, ship, scope)
  local found, blueprint = yard.inspect(visit, ship)
  if not found or not blueprint then return nil, T("You carry no blueprint of her.") end
  local missing = yard.repairs(visit, found, scope)
  local bill = materials.bill(missing)
  local refusal = yard.refusal(visit, bill)
  if refusal then return nil, refusal end
  settle(visit, bill)
  local renewed = {}
  -- What hangs on other blocks comes last.
  for _, is_hull in ipairs{true, false} do
    for _, entry in ipairs(missing) do
      if (materials.is_hull(entry[2]) and not entry[2]:find("^ladder")) == is_hull then ship:set(entry[1], entry[2]) end
      renewed[table.concat(entry[1], " ")] = true
    end
  end
  for _, wire in ipairs(blueprint.wires) do
    local from, to = survey.cell(found.fit, wire.from), survey.cell(found.fit, wire.to)
    if renewed[table.concat(from, " ")] or renewed[table.concat(to, " ")] then
      pcall(visit.world.wire, visit.world, ship, from, ship, to, wire.ports)
    end
  end
  for _, entry in ipairs(blueprint.settings) do
    local cell = survey.cell(found.fit, entry[1])
    if renewed[table.concat(cell, " ")] then pcall(ship.configure, ship, cell, entry[2]) end
  end
  local helm = blueprint.laying_helm and survey.cell(found.fit, blueprint.laying_helm)
  if helm and ship:get(helm) == "helm" then ship:block_data(helm).lays_guns = true end
  news.tell(visit.world, "ship_repaired", {player = visit.player, ship = ship, port = visit.port, blocks = #missing})
  return #missing
end

return yard
