-- The work of a port's shipyard: it keeps a player's materials, and builds.
local bearings = require "common.bearings"
local blueprints = require "fleet.blueprints"
local builds = require "common.builds"
local designs = require "fleet.designs"
local materials = require "fleet.materials"
local news = require "common.news"
local purse = require "trade.purse"
local ships = require "guide.ships"
local waters = require "common.waters"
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
-- The chests and barrels that are looked into.
local MOST_STORES = 24
-- The kinds of item that a player may have in all yards together. `player.data` holds 64 KB, and their purse with it.
local MOST_IN_STORE = 400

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

---@param visit fleet.Visit
---@param group unmoor.Group
---@return boolean is_served It is a ship of the player's own that is in port, and is not too large.
function yard.serves(visit, group)
  if not group:alive() or group:owner() ~= visit.player or group:kind() ~= "build" then return false end
  local blocks, gap = group:block_count(), bearings.distance(group:center(), visit.port.origin)
  return gap <= IN_PORT + blueprints.LONGEST_SIDE and blocks <= blueprints.MOST_BLOCKS and not group.data.derelict
         and not group.data.merchant and (blocks >= LEAST_HULK or builds.helm_of(group) ~= nil)
end

---The player's own ships in port, nearest to them first.
---@param visit fleet.Visit
---@return unmoor.Group[]
function yard.ships(visit)
  local own, at = {}, vec(visit.player:position())
  for _, group in ipairs(visit.world:find_groups(visit.port.origin, IN_PORT)) do
    own[#own + 1] = yard.serves(visit, group) and group or nil
  end
  table.sort(own, function(a, b) return at:distance(a:center()) < at:distance(b:center()) end)
  return own
end

---The player's pockets, and then the chests and barrels of their ships in port.
---@param visit fleet.Visit
---@return unmoor.Inventory[]
local function sources_of(visit)
  local sources = {visit.player:inventory()}
  for _, ship in ipairs(yard.ships(visit)) do
    for _, cell in ipairs(builds.find(ship, {"chest", "barrel"}, MOST_STORES)) do
      if #sources > MOST_STORES then return sources end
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

---@param visit fleet.Visit
---@param bill fleet.Bill
---@return fleet.Bill counts What the player has in port for its lines.
function yard.at_hand(visit, bill)
  local counts, wanted = {}, {}
  for item in pairs(bill) do wanted[item] = true end
  for item in pairs(bill[materials.TIMBER] and materials.raw_timber() or {}) do wanted[item] = true end
  local sources = sources_of(visit)
  for item in pairs(wanted) do
    local line, worth = line_of(item)
    for _, source in ipairs(sources) do
      local count = source:count(item)
      if count > 0 then counts[line] = (counts[line] or 0) + count * worth end
    end
  end
  return counts
end

---Takes in what a bill still lacks, and no more but for the rest of a log. It leaves what has a title or data.
---@param visit fleet.Visit
---@param bill fleet.Bill
---@return integer items
---@return boolean is_full Some were left, since the player has too much in store.
function yard.hand_in(visit, bill)
  local taken, kinds, is_full = 0, 0, false
  for _, stock in pairs(visit.player.data.yards or {}) do
    for _ in next, stock do kinds = kinds + 1 end
  end
  for _, source in ipairs(sources_of(visit)) do
    for slot, stack in ipairs(source:stacks()) do
      if stack and not stack.title and not next(stack.data) then
        local line, worth = line_of(stack.item)
        local held = yard.stock(visit)[line]
        local count = math.min(stack.count, math.ceil(((bill[line] or 0) - (held or 0)) / worth))
        if count > 0 and not held and kinds >= MOST_IN_STORE then
          is_full = true
        elseif count > 0 then
          stack.count, taken, kinds = stack.count - count, taken + count, kinds + (held and 0 or 1)
          source:set_stack(slot, stack.count > 0 and stack or nil)
          restock(visit, line, count * worth)
        end
      end
    end
  end
  return taken, is_full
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
function yard.settle(visit, bill)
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
local function is_gun(block) return builds.name_of(block) == "cannon" end

---@param cells [unmoor.Vector, string][]
---@param scope "all"|"unarmed"|"hull"
---@return [unmoor.Vector, string][]
function yard.within(cells, scope)
  if scope == "all" then return cells end
  return only(cells, scope == "hull" and materials.is_hull or function(block) return not is_gun(block) end)
end

---@param blueprint fleet.Blueprint
---@param scope "all"|"unarmed"
---@return fleet.Bill
function yard.bill(blueprint, scope)
  local bill = materials.bill(yard.within(blueprint.cells, scope))
  local engines = blueprint.layout and #blueprint.layout.engines or 0
  if engines > 0 then bill.coal = COAL * engines end
  return bill
end

---Off the slip, or if others lie there, out in the roads.
---@param visit fleet.Visit
---@param blueprint fleet.Blueprint
---@return unmoor.Group? ship Nil if there is no room.
local function set_afloat(visit, blueprint)
  local world, player = visit.world, visit.player
  local saved = world.data.ports[visit.port.key]
  local slip, heading = vec(saved.marks.slip[1]) * {1, 0, 1} + {0.5, 0, 0.5}, saved.headings.slip[1]
  ---@param p unmoor.Vector?
  ---@return unmoor.Group?
  local function try(p)
    if not p or world:find_groups(p, 2)[1] or not player:may("use", world, p) then return nil end
    local ship = designs.build(world, blueprint, blueprint.pivot, p, heading - blueprint.bow)
    if designs.has_room(ship) then return ship end
    ship:remove()
  end
  for _, offset in ipairs(SLIP_OFFSETS) do
    local ship = try(slip + bearings.direction(heading) * offset)
    if ship then return ship end
  end
  local reach = 0
  for _, entry in ipairs(blueprint.cells) do reach = math.max(reach, bearings.distance(entry[1], blueprint.pivot)) end
  return try(waters.room_near(world, player, saved.marks.roads[1], math.ceil(reach) + 2, 4))
end

---`Group:set_owner` does not ask the rule `max_groups_per_player`.
---@param visit fleet.Visit
---@return boolean
local function has_too_many_ships(visit)
  local count = 0
  for _, ship in next, ships.register(visit.world).afloat do
    if ship.owner == visit.player:name() then count = count + 1 end
  end
  return count >= visit.world:rule("max_groups_per_player") and not visit.player:is_operator()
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
  if has_too_many_ships(visit) then return nil, T("You have as many ships afloat as you may. Moor one first.") end
  local ship = set_afloat(visit, blueprint)
  if not ship then return nil, T("There is no room for her off the slip. Move what lies there, and come back.") end
  yard.settle(visit, bill)
  ship:set_owner(visit.player)
  local was_trimmed, guns = blueprint.mass and math.abs(ship:mass() / blueprint.mass - 1) > 0.01, {}
  for i, gun in ipairs(scope == "all" and {} or only(blueprint.cells, is_gun)) do guns[i] = gun[1] end
  -- One by one, a gun that only another held would come off first, and be had for nothing.
  if guns[1] then ship:remove_blocks(guns, "edit") end
  if was_trimmed then ship:trim{keep_weight = true} end
  for _, engine in ipairs(blueprint.layout and blueprint.layout.engines or {}) do
    ship:inventory(engine):add("coal", COAL)
  end
  ship.data.design = blueprint.design
  news.tell(visit.world, "ship_launched", {player = visit.player, ship = ship, port = visit.port,
                                           design = blueprint.design and blueprint.design.name})
  return ship
end

return yard
