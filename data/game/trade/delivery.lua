-- Loading and handing over at a port: what the dockers do, and what the harbour master pays for crates.
local builds = require "common.builds"
local cargo = require "trade.jobs.cargo"
local contracts = require "trade.contracts"
local crates = require "trade.crates"
local goods = require "trade.goods"
local hoisting = require "trade.hoisting"
local news = require "common.news"
local purse = require "trade.purse"
local quays = require "trade.quays"
local T = unmoor.translate
local delivery = {}

local DOCKERS_CUT = 0.1
local LONGEST_SHIP = 24 -- metres beyond the dockers' reach within which a ship's crates are looked for
local JIB_HEIGHT = 16 -- metres over the floor of a hold
-- Where, from the middle of a crate, the crane needs a clear way up. A rail beside it is no hindrance.
local HEADROOM = {{0, 0, 0}, {0.8, 1.5, 0}, {-0.8, 1.5, 0}, {0, 1.5, 0.8}, {0, 1.5, -0.8}}
-- The ticks after which a crate that has been paid for is taken into the warehouse.
local WAREHOUSE_TICKS = 140
-- No contract has this id, so a crate that is labelled with it is worth nothing.
local PAID = 0

---@class game.Consignment
---@field crate game.Crate
---@field contract? game.Contract
---@field coins integer
---@field is_landed boolean

---@param world unmoor.World
---@param crate game.Crate
---@return boolean
local function is_in_the_air(world, crate)
  return crate.volume ~= world and hoisting.is_in_the_air(crate.volume --[[@as unmoor.Group]])
end

---Whether dockers move it at this player's word: it is theirs, or it is nobody's and on no ship of someone else's.
---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
---@return boolean
function delivery.may_order(world, player, crate)
  if not crate.label or not player:may("use", crate.volume, crate.cell) then return false end
  if crate.label.contract then return cargo.contract_of(world, crate.label) ~= nil end
  local group = crate.volume --[[@as unmoor.Group]]
  if crate.volume ~= world and select(2, group:owner()) then return builds.is_at_disposal(player, group) end
  local support = crates.support(world, crate)
  return not support or support == world or builds.is_at_disposal(player, support --[[@as unmoor.Group]])
end

---@param world unmoor.World
---@param quay game.Quay
---@param crate game.Crate
---@return boolean
local function is_landed(world, quay, crate)
  return quays.is_on_cargo_place(quay, crates.position(world, crate)) and crates.support(world, crate) == world
end

---Whether dockers will land it: it is light, or the crane cannot get at it, as under a deck, a boom or a winch.
---@param world unmoor.World
---@param crate game.Crate
---@return boolean
function delivery.can_land(world, crate)
  if crate.goods.kg <= goods.DOCKERS_KG or crates.is_slung(world, crate) then return true end
  local ship, middle = crates.support(world, crate), crates.position(world, crate)
  for _, offset in ipairs(ship ~= world and HEADROOM or {}) do
    local from = middle + offset
    local over = world:raycast(from, from + {0, JIB_HEIGHT, 0}, {blocks = "solid", actors = false})
    if over and over.volume == ship then return true end
  end
  return false
end

---@param world unmoor.World
---@param crate game.Crate
---@return integer coins What dockers take from its pay, however often they handle it.
function delivery.fee(world, crate)
  local contract = cargo.contract_of(world, crate.label)
  return math.ceil((contract and contract.coins or crate.goods.worth) * DOCKERS_CUT - 1e-9)
end

---@param world unmoor.World
---@param list game.Crate[]
---@param way "aboard"|"ashore"
---@return string text For the button that calls the dockers.
function delivery.order_text(world, list, way)
  local coins = 0
  for _, crate in ipairs(list) do coins = coins + (crate.label.dockers and 0 or delivery.fee(world, crate)) end
  if coins == 0 then return way == "aboard" and T("Have it loaded") or T("Have it landed") end
  return way == "aboard" and T("Have it loaded ({} off the pay)", coins) or T("Have it landed ({} off the pay)", coins)
end

---@class game.Arrivals
---@field due game.Consignment[] Under contracts that end here.
---@field for_sale game.Consignment[] Under no contract.
---@field too_heavy integer Crates of either kind that have yet to be hoisted ashore.
---@field to_load game.Crate[] Light cargo for other ports that stands on the quay.

---The crates within the dockers' reach, and all those on the ships that lie partly within it.
---@param world unmoor.World
---@param quay game.Quay
---@return game.Crate[]
local function crates_in_port(world, quay)
  local middle, is_in_reach, found = quays.middle(quay), {}, {}
  for _, group in ipairs(world:find_groups(middle, quays.REACH)) do is_in_reach[group:id()] = true end
  for _, crate in ipairs(crates.near(world, middle, quays.REACH + LONGEST_SHIP)) do
    local is_near = middle:distance(crates.position(world, crate)) <= quays.REACH
    local support = not is_near and crates.support(world, crate)
    if is_near or support and support ~= world and is_in_reach[(support --[[@as unmoor.Group]]):id()] then
      found[#found + 1] = crate
    end
  end
  return found
end

---What a player has in a port.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@return game.Arrivals
function delivery.survey(world, quay, player)
  local found = {due = {}, for_sale = {}, too_heavy = 0, to_load = {}}
  for _, crate in ipairs(crates_in_port(world, quay)) do
    local contract = cargo.contract_of(world, crate.label)
    local is_theirs = (not contract or contract.player == player:name()) and delivery.may_order(world, player, crate)
    if is_theirs and not is_in_the_air(world, crate) then
      local landed, is_light = is_landed(world, quay, crate), crate.goods.kg <= goods.DOCKERS_KG
      if contract and contract.to.key ~= quay.key then
        if is_light and landed then table.insert(found.to_load, crate) end
      elseif landed or delivery.can_land(world, crate) then
        local coins = contract and contract.coins or crate.goods.worth
        if crate.label.dockers or not landed then coins = coins - delivery.fee(world, crate) end
        table.insert(contract and found.due or found.for_sale,
                     {crate = crate, contract = contract, coins = coins, is_landed = landed})
      else
        found.too_heavy = found.too_heavy + 1
      end
    end
  end
  return found
end

---Has the dockers swing a light crate on to the player's ship, and lash it.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@param crate game.Crate
---@return string? why_not
function delivery.load(world, quay, player, crate)
  if not crates.is_there(world, crate) then return end
  local ship = hoisting.ship_of(world, player, quays.middle(quay), quays.REACH)
  if not ship then return T("Bring your ship to the quay first. It needs a helm, and must be assembled.") end
  local spot = hoisting.spot_aboard(world, ship, crate.goods.kg)
  if not spot then return T("There is no free, level place on your deck.") end
  crate.label.dockers = true
  hoisting.swing(world, crate, spot, function(landed) crates.lash(world, landed, ship) end)
  local group = crate.volume --[[@as unmoor.Group]]
  if not group:owner() then crates.claim(group, player) end
end

---Has the dockers swing a crate on to the quay.
---@param world unmoor.World
---@param quay game.Quay
---@param crate game.Crate
---@return string? why_not
function delivery.land(world, quay, crate)
  local spot = hoisting.spot_ashore(world, quay)
  if not spot then return T("There is no room on the quay. Clear the places by the crane.") end
  crate.label.dockers = true
  hoisting.swing(world, crate, spot)
end

---Makes a crate worth nothing, and has it taken into the warehouse.
---@param world unmoor.World
---@param quay game.Quay
---@param consignment game.Consignment
local function take_in(world, quay, consignment)
  local crate = consignment.crate
  local group = crates.free(world, crate)
  crate.label = {contract = PAID}
  group:block_data(crate.cell).label = crate.label
  if not consignment.is_landed and delivery.land(world, quay, crate) then
    group:remove()
    return
  end
  group = crate.volume --[[@as unmoor.Group]]
  world:start_timer("warehouse", WAREHOUSE_TICKS, {key = tostring(group:id())})
end

---Pays for crates.
---@param world unmoor.World
---@param quay game.Quay
---@param player unmoor.Player
---@param consignments game.Consignment[]
---@return integer coins
function delivery.hand_over(world, quay, player, consignments)
  local earned, sold = {}, 0
  for _, each in ipairs(consignments) do
    local label, contract = each.crate.label --[[@as game.Label]], each.contract
    if crates.is_there(world, each.crate) and contract == cargo.contract_of(world, label) then
      take_in(world, quay, each)
      if contract then
        earned[contract.id] = {contract, (earned[contract.id] or {0, 0})[2] + each.coins}
        cargo.settle(world, label)
      else
        sold = sold + each.coins
        news.tell(world, "crate_sold", {player = player, goods = each.crate.goods.name, coins = each.coins})
      end
    end
  end
  purse.give(player, sold)
  local total = sold
  for _, pay in pairs(earned) do
    contracts.pay(world, pay[1], pay[2])
    total = total + pay[2]
  end
  return total
end

unmoor.register_timer("warehouse", function(world, event)
  local group = world:group(tonumber(event.key) --[[@as integer]])
  for _, crate in ipairs(group and crates.within(group) or {}) do
    if crate.label and crate.label.contract == PAID then
      world:particles{like = "smoke", at = crates.position(world, crate), count = 10, colour = "#d8c8a0"}
      crates.remove(world, crate)
    end
  end
end)

return delivery
