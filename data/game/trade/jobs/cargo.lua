-- The contracts that are about crates: cargo for another port, and the salvage of crates that were lost at sea.
local bearings = require "common.bearings"
local contracts = require "trade.contracts"
local crates = require "trade.crates"
local goods = require "trade.goods"
local news = require "common.news"
local quays = require "trade.quays"
local waters = require "common.waters"
local T, V = unmoor.translate, unmoor.vec
local cargo = {}

---@class game.CrateEntry
---@field group? integer Nil while it is in a warehouse.
---@field stored? {port: string, dockers: boolean?}
---@field settled? boolean It has been paid for or destroyed.

-- Metres from the player.
local APPEARS_WITHIN, IN_SIGHT, AT_HAND = 110, 128, 3
-- Metres from the player within which a port's mark leads to its quay.
local IN_PORT = 200
-- The kg that a raft of 3 by 7 carries with ease.
local RAFT_KG = 3200
-- Metres between lost crates and their place.
local SCATTER = 9
-- Metres from the middle of the cargo places that hold them all.
local QUAY = 16

---@param world unmoor.World
---@param label game.Label?
---@return game.Contract? contract The one that still waits for the crate with that label.
function cargo.contract_of(world, label)
  local carrier = label and label.carrier and world:player(label.carrier)
  local contract = label and carrier and contracts.get(carrier, label.contract)
  if label and contract and not contract.crates[label.number].settled then return contract end
end

---@param world unmoor.World
---@param crate game.Crate
---@return boolean is_void It has been paid for, or its contract has been given up.
function cargo.is_void(world, crate)
  return crate.label ~= nil and crate.label.contract ~= nil and not cargo.contract_of(world, crate.label)
end

---@param contract game.Contract
---@return integer crates Those that are neither paid for nor destroyed.
function cargo.outstanding(contract)
  local count = contract.count --[[@as integer]]
  for _, entry in ipairs(contract.crates or {}) do count = count - (entry.settled and 1 or 0) end
  return count
end

---Strikes a crate off its contract, which ends with the last.
---@param world unmoor.World
---@param label game.Label
function cargo.settle(world, label)
  local contract = cargo.contract_of(world, label)
  if not contract then return end
  contract.crates[label.number].settled = true
  if cargo.outstanding(contract) == 0 then contracts.close(world, contract) end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
---@param number integer
---@param place unmoor.Vec
---@param dockers? boolean
local function make_crate(world, player, contract, number, place, dockers)
  local label = {carrier = contract.player, contract = contract.id, number = number, dockers = dockers}
  contract.crates[number] = {group = crates.spawn(world, place, contract.goods, {owner = player, label = label}):id()}
end

---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
---@param places unmoor.Vec[]
local function make_crates(world, player, contract, places)
  contract.crates = {}
  for number = 1, contract.count do make_crate(world, player, contract, number, places[number]) end
end

---Takes the crates of carriers who have left the game off a quay. They are claimed, so nobody else could.
---@param world unmoor.World
---@param quay game.Quay
local function clear_quay(world, quay)
  for _, crate in ipairs(crates.near(world, quays.middle(quay), QUAY)) do
    local label, contract = crate.label, cargo.contract_of(world, crate.label)
    local is_left = contract and not assert(world:player(contract.player)):online() and crates.is_there(world, crate)
    if label and contract and is_left and crates.support(world, crate) == world and
       quays.is_on_cargo_place(quay, crates.position(world, crate)) then
      contract.crates[label.number] = {stored = {port = quay.key, dockers = label.dockers}}
      crates.remove(world, crate)
    end
  end
end

---Sets a carrier's crates out on the quay again, once they are back in that port.
---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
local function bring_out(world, player, contract)
  local places
  for number, entry in ipairs(contract.crates or {}) do
    local quay = entry.stored and quays.working_at(world, player:position())
    if quay and quay.key == entry.stored.port then
      places = places or quays.free_places(world, quay, contract.count)
      if places[1] then make_crate(world, player, contract, number, table.remove(places, 1), entry.stored.dockers) end
    end
  end
end

---Marks the nearest of the crates that are not aboard, or have been left behind.
---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
---@return boolean is_laden Some crate is on a ship, or is built into something.
local function mark_crates(world, player, contract)
  local is_laden, nearest, least = false, nil, math.huge
  for _, entry in ipairs(contract.crates) do
    local group = not entry.settled and entry.group and world:group(entry.group)
    if group and crates.is_crate(group) then
      local gap = V(group:center()):distance(player:position())
      local crate = gap < IN_SIGHT and crates.within(group)[1]
      local support = crate and crates.support(world, crate)
      if crate and (crates.is_slung(world, crate) or crates.lashing(world, crate) or support and support ~= world) then
        is_laden = true
      elseif gap < least then
        nearest, least = group, gap
      end
    elseif not entry.settled then
      is_laden = true
    end
  end
  local marker = {type = "marker", follow = nearest, picture = goods.named[contract.goods].block,
                  text = T("Your crate")}
  player:set_hud("trade:crate " .. contract.id, nearest and least > AT_HAND and marker or nil)
  return is_laden
end

---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
local function point_to_port(world, player, contract)
  for _, entry in ipairs(contract.crates) do
    local quay = entry.stored and quays.get(world, entry.stored.port)
    if quay then
      contracts.point(world, contract, {position = quays.middle(quay), text = T("Your crates in {}", quay.name)})
      return
    end
  end
  local quay = quays.get(world, contract.to.key)
  local at, position, text = player:position(), V(contract.to.origin), T("{}", contract.to.name)
  if quay and bearings.distance(at, position) < IN_PORT then
    -- A ship that steers for the harbour master from behind the town ends on the beach, out of the dockers' reach.
    local is_at_sea = player:standing_on() and quays.middle(quay):distance(at) > quays.REACH
    position = is_at_sea and V(quay.marks.berth[1]) or V(quay.marks.harbour_master[1]) + {0.5, 2.2, 0.5}
    text = is_at_sea and T("The quay of {}", quay.name) or T("Harbour master")
  end
  -- Of the cargoes for one port, only the oldest shows in the view.
  local shown = "view"
  for _, other in ipairs(contracts.of(player)) do
    if other.id < contract.id and other.kind == "cargo" and other.to.key == contract.to.key then shown = "map" end
  end
  contracts.point(world, contract, {position = position, shown = shown, text = text})
end

---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
local function clear(world, player, contract)
  player:set_hud("trade:crate " .. contract.id, nil)
  for _, entry in ipairs(contract.crates or {}) do
    local group = not entry.settled and entry.group and world:group(entry.group)
    for _, crate in ipairs(group and crates.within(group) or {}) do
      if cargo.is_void(world, crate) then crates.remove(world, crate) end
    end
  end
  if cargo.outstanding(contract) == 0 or not contract.crates or not player:online() then return end
  for _, crate in ipairs(crates.near(world, player:position(), quays.REACH)) do
    if cargo.is_void(world, crate) then crates.remove(world, crate) end
  end
end

---@param offer game.Offer
---@return string
local function picture(offer)
  return goods.named[offer.goods].block
end

contracts.jobs.cargo = {
  picture = picture,
  clear = clear,
  ---@param offer game.Offer
  ---@return string
  title = function(offer)
    local title = goods.named[offer.goods].title
    return offer.by_air and T("{} for {}, by air", title, offer.to.name) or T("{} for {}", title, offer.to.name)
  end,
  ---@param offer game.Offer
  ---@return string
  terms = function(offer)
    if offer.by_air then
      return T("No ship can sail there from here, so it pays three times over. It takes an airship, or a long haul over land.")
    elseif goods.named[offer.goods].kg <= goods.DOCKERS_KG then
      return T("Light enough for any boat. Dockers swing it aboard and ashore for a tenth of the pay, or you load it yourself.")
    end
    local handling = T("Too heavy for dockers. Hoist it aboard with the crane, lash it amidships, and land it on the quay at the other end.")
    local kg = goods.named[offer.goods].kg * offer.count
    return kg <= RAFT_KG and handling or T("At {} it takes a sloop, not a raft. {}", goods.weight_text(kg), handling)
  end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  ---@return string?
  start = function(world, player, contract)
    local quay = assert(quays.get(world, contract.from.key))
    clear_quay(world, quay)
    local places = quays.free_places(world, quay, contract.count)
    if #places < contract.count then return T("There is no room on the quay. Clear the places by the crane.") end
    make_crates(world, player, contract, places)
  end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    bring_out(world, player, contract)
    mark_crates(world, player, contract)
    point_to_port(world, player, contract)
  end,
}

contracts.jobs.salvage = {
  picture = picture,
  clear = clear,
  ---@param offer game.Offer
  ---@return string
  title = function(offer) return T("Salvage: {}", goods.named[offer.goods].title) end,
  ---@param offer game.Offer
  ---@return string
  terms = function(offer)
    if goods.named[offer.goods].kg <= goods.HOOK_KG then
      return T("Washed overboard, and still afloat. Heave each crate on to your deck with a cargo hook, which the merchant sells, and bring it here.")
    end
    return T("It lies on the seabed. Fit an engine, and a winch that stands out over the side. Stop over each crate, haul it up, and bring it here as it hangs.")
  end,
  start = function() end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    local is_due = not contract.crates and bearings.distance(player:position(), contract.place) < APPEARS_WITHIN
    local place = is_due and waters.room_near(world, player, contract.place, SCATTER + 1, 3)
    if place then
      contract.place = place
      local places, floats = {}, goods.named[contract.goods].kg <= goods.HOOK_KG
      for number = 1, contract.count do
        local p = (place + V(SCATTER, 0, 0):rotated({0, 1, 0}, contract.id + 2.4 * number)):floor()
        places[number] = V(p.x, floats and 0 or world:surface(p.x, p.z) + 1, p.z)
      end
      make_crates(world, player, contract, places)
    end
    bring_out(world, player, contract)
    if contract.crates and mark_crates(world, player, contract) then
      point_to_port(world, player, contract)
      return
    end
    contracts.point(world, contract, {position = V(contract.place), text = T("Lost crates"),
                                      shown = contract.crates and "compass" or "view"})
  end,
}

news.on("crate_freed", function(world, event)
  local contract = cargo.contract_of(world, event.label)
  if not contract then return end
  contract.crates[event.label.number].group = event.group:id()
  crates.claim(event.group, world:player(contract.player))
end)

return cargo
