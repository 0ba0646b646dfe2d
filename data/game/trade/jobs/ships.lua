-- The contracts for bringing a ship in: towing a disabled one, and raising a wreck.
local bearings = require "common.bearings"
local builds = require "common.builds"
local contracts = require "trade.contracts"
local designs = require "fleet.designs"
local news = require "common.news"
local prices = require "trade.prices"
local quays = require "trade.quays"
local sites = require "common.sites"
local waters = require "common.waters"
local T, V = unmoor.translate, unmoor.vec

-- Metres from the player, and from a berth.
local APPEARS_WITHIN, ALONGSIDE, IN_PORT = 150, 60, 32
-- Her owners wait so long, counting only the time that the player is in the game.
local TOWING_SECONDS = 40 * 60
-- The share of her blocks that a towed ship must still have.
local SOUND_SHARE = 0.8
local YARD_TICKS = 600

---@param world unmoor.World
---@param contract game.Contract
---@return unmoor.Vec berth
local function berth_of(world, contract)
  return V(assert(quays.get(world, contract.to.key)).marks.berth[1]) + {0.5, 1, 0.5}
end

---@param world unmoor.World
---@param contract game.Contract
---@param ship unmoor.Group
---@return boolean
local function is_in_port(world, contract, ship)
  for _, berth in ipairs(assert(quays.get(world, contract.to.key)).marks.berth) do
    if bearings.distance(berth, ship:center()) <= IN_PORT and ship:center()[2] > -3 then return true end
  end
  return false
end

---A ship with no helm and no sails, and with nothing aboard that a merchant would pay for. She is claimed for the
---player, so that no stranger can take or sink her.
---@param world unmoor.World
---@param player unmoor.Player
---@param contract game.Contract
---@param place unmoor.Vec
---@return unmoor.Group
local function make_derelict(world, player, contract, place)
  local heading = bearings.between(place, berth_of(world, contract)) + 40
  local ship, layout = designs.spawn(world, contract.design, place, heading, {stocked = false})
  local lost = {}
  for _, entry in ipairs(ship:blocks()) do
    local block = builds.name_of(entry[2])
    if block == "helm" or block:find("sail$") or (prices.sell(block) or 0) >= 1 then lost[#lost + 1] = entry[1] end
  end
  for _, piece in ipairs(ship:remove_blocks(lost, "edit")) do piece:remove() end
  -- The bitt is on her stem, where it is in reach from a small boat.
  local bitt = V(0, layout.waterline + 1, layout.length / 2):floor() + V(layout.forward) * layout.length
  while ship:get(bitt - layout.forward) == "air" do bitt = bitt - layout.forward end
  ship:set(bitt, "towing_bitt")
  ship.data.derelict, ship.data.design = {bitt = bitt:floor()}, nil
  ship:set_owner(player)
  return ship
end

contracts.jobs.towing = {
  picture = function() return "towing_bitt" end,
  ---@param offer game.Offer
  ---@return string
  title = function(offer) return offer.design == "merchant" and T("Tow in a merchantman") or T("Tow in a sloop") end,
  terms = function()
    return T("She has lost her sails and her helm. Come alongside, right-click the bitt on her bow to pass a line, and bring her to our berth within 40 minutes.")
  end,
  start = function() end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    contract.seconds = (contract.seconds or 0) + 1
    if contract.seconds > TOWING_SECONDS then
      contracts.close(world, contract, T("her owners have sent someone else"))
      return
    end
    if not contract.ship then
      local is_near = bearings.distance(player:position(), contract.place) < APPEARS_WITHIN
      local place = is_near and waters.room_near(world, player, contract.place, 18, 5)
      if not place then
        contracts.point(world, contract, {position = V(contract.place), text = T("Disabled ship")})
        return
      end
      local made = make_derelict(world, player, contract, place)
      contract.ship, contract.blocks = made:id(), made:block_count()
    end
    local ship = world:group(contract.ship)
    if not ship or ship:block_count() < SOUND_SHARE * contract.blocks or ship:center()[2] < -8 then
      contracts.close(world, contract, T("she is lost"))
      return
    end
    if is_in_port(world, contract, ship) then
      contracts.fulfil(world, contract)
      return
    end
    local bitt, is_near = ship.data.derelict.bitt, bearings.distance(player:position(), ship:center()) < ALONGSIDE
    local has_bitt = is_near and ship:get(bitt) == "towing_bitt"
    local is_towed = is_near and (V((ship:velocity())):length() > 0.4 or has_bitt and ship:block_data(bitt).line)
    player:set_hud("trade:bitt " .. contract.id, has_bitt and not is_towed and
                   {type = "marker", follow = ship, position = V(bitt) + {0.5, 1.2, 0.5},
                    text = T("Pass a line here")} or nil)
    if is_towed then
      contracts.point(world, contract, {position = berth_of(world, contract),
                                        text = T("Berth at {}", contract.to.name)})
      return
    end
    contracts.point(world, contract, {follow = ship, text = T("Disabled ship"),
                                      shown = is_near and "compass" or "view"})
  end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  clear = function(world, player, contract)
    player:set_hud("trade:bitt " .. contract.id, nil)
    if contract.ship then world:start_timer("derelict", YARD_TICKS, {key = tostring(contract.ship)}) end
  end,
}

-- Her owners fetch her, once nobody is aboard.
unmoor.register_timer("derelict", function(world, event)
  local ship = world:group(tonumber(event.key) --[[@as integer]])
  if not ship then return end
  for _, player in ipairs(world:players()) do
    if player:standing_on() == ship or player:seat() == ship then
      world:start_timer("derelict", 100, {key = event.key})
      return
    end
  end
  ship:remove()
end)

unmoor.on("before_moor", function(_, event)
  if event.group.data.derelict then return false, T("She is not yours to moor") end
end)

contracts.jobs.wreck = {
  picture = function() return "pump" end,
  title = function() return T("Salvage: a wreck") end,
  terms = function()
    return T("Patch her, pump her out, and sail or tow her to our berth, so that the underwriters can see her. Then you keep her too.")
  end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  ---@return string?
  start = function(world, player, contract)
    local key = sites.key(contract.place)
    if (world.data.wrecks_raised or {})[key] then return T("She has been raised already.") end
    for _, other in ipairs(contracts.of(player)) do
      if other.kind == "wreck" and sites.key(other.place) == key then
        return T("You are after that wreck already.")
      end
    end
  end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    if not contract.ship and (world.data.wrecks_raised or {})[sites.key(contract.place)] then
      contracts.close(world, contract, T("someone else has raised her"))
      return
    elseif not contract.ship then
      contracts.point(world, contract, {position = V(contract.place), text = T("Wreck")})
      return
    end
    local berth = berth_of(world, contract)
    contracts.point(world, contract, {position = berth, text = T("Berth at {}", contract.to.name)})
    if bearings.distance(player:position(), berth) > quays.REACH then return end
    -- Mooring gives a ship another group, so she is known by her helm.
    for _, ship in ipairs(world:find_groups(berth, quays.REACH)) do
      local helm = is_in_port(world, contract, ship) and builds.helm_of(ship)
      if ship:id() == contract.ship and is_in_port(world, contract, ship) or
         helm and ship:block_data(helm).salvage == sites.key(contract.place) then
        contracts.fulfil(world, contract)
        return
      end
    end
  end,
  clear = function() end,
}

news.on("wreck_raised", function(world, event)
  local key = sites.key(event.origin)
  world.data.wrecks_raised = world.data.wrecks_raised or {}
  world.data.wrecks_raised[key] = true
  for _, contract in ipairs(contracts.of(event.player)) do
    if contract.kind == "wreck" and sites.key(contract.place) == key then
      local helm = builds.helm_of(event.ship)
      contract.ship = event.ship:id()
      if helm then event.ship:block_data(helm).salvage = key end
    end
  end
end)
