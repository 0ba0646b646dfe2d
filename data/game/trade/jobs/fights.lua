-- The contracts that need enemies: escorting a merchant, and the bounty on a pirate.
local bearings = require "common.bearings"
local contracts = require "trade.contracts"
local danger = require "common.danger"
local merchants = require "fleet.merchants"
local news = require "common.news"
local pirates = require "crews.pirates"
local quays = require "trade.quays"
local soundings = require "crews.soundings"
local waters = require "common.waters"
local T, V = unmoor.translate, unmoor.vec

-- Metres from the player: to the roads when the merchant weighs anchor, to her while she is escorted, to a pirate's
-- haunt when she appears, and to a pirate whose defeat they are paid for.
local SAILS_WITHIN, ESCORTED_WITHIN, APPEARS_WITHIN, CREDITED_WITHIN = 70, 160, 230, 400
-- The share of the passage that the player must spend near the merchant.
local ESCORTED_SHARE = 0.6
-- Pirates come once this share of the way is behind her, from so many metres off.
local AMBUSH_SHARE, AMBUSH_METRES = 0.25, 140

---@param world unmoor.World
---@param ship unmoor.Group
---@return boolean is_sprung
local function ambush(world, ship)
  for _, bearing in ipairs{40, -40, 80, -80, 0, 130, -130} do
    local p = V(ship:center()) * {1, 0, 1} + bearings.direction(ship:heading() + bearing) * AMBUSH_METRES
    if soundings.is_open_water(world, p, 20, 5) and not world:find_players(p, 60)[1] and
       waters.is_clear(world, p, 20) then
      pirates.spawn(world, p, {target = ship})
      return true
    end
  end
  return false
end

contracts.jobs.escort = {
  picture = function() return "red_sail" end,
  ---@param offer game.Offer
  ---@return string
  title = function(offer) return T("Escort to {}", offer.to.name) end,
  terms = function()
    return T("A merchant sails once you are out in the roads, and pirates know of it. Keep within 160 m of her, at 3.5 m/s, and see that she arrives. Bring guns.")
  end,
  start = function() end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    if not contract.merchant then
      local roads = V(assert(quays.get(world, contract.from.key)).marks.roads[1]) + {0, 1, 0}
      local is_afloat = player:standing_on() or player:seat()
      if not is_afloat or bearings.distance(player:position(), roads) > SAILS_WITHIN then
        contracts.point(world, contract, {position = roads, text = T("Meet the merchant")})
        return
      end
      contract.merchant = merchants.sail(world, contract.from, contract.to)
      contract.seconds, contract.seconds_near = 0, 0
    end
    local position, ship = merchants.position(world, contract.merchant)
    if not position then
      contracts.close(world, contract, T("she has sailed on without you"))
      return
    end
    local is_near = bearings.distance(player:position(), position) <= ESCORTED_WITHIN
    contract.seconds, contract.seconds_near = contract.seconds + 1, contract.seconds_near + (is_near and 1 or 0)
    contracts.point(world, contract, {follow = ship, position = not ship and position // 16 * 16 or nil,
                                      text = is_near and T("Your merchant") or T("Your merchant: too far off")})
    local home = contract.from.origin
    local is_due = bearings.distance(position, home) >= AMBUSH_SHARE * bearings.distance(contract.to.origin, home)
    if ship and is_near and is_due and not contract.ambushed and danger.may_attack(world, player) then
      contract.ambushed = ambush(world, ship)
    end
  end,
  clear = function() end,
}

news.on("merchant_arrived", function(world, event)
  local contract = contracts.about(world, "escort", "merchant", event.id)
  if not contract then return end
  -- Seconds are not counted while the player is out of the game, though the merchant sails on.
  local shortest = contract.metres / (2 * merchants.SPEED)
  local passage = math.max(contract.seconds, shortest, 1)
  if contract.seconds_near < ESCORTED_SHARE * passage then
    contracts.close(world, contract, T("she got there without you"))
    return
  end
  contracts.fulfil(world, contract)
end)

news.on("merchant_lost", function(world, event)
  local contract = contracts.about(world, "escort", "merchant", event.id)
  if contract then contracts.close(world, contract, T("she is lost")) end
end)

contracts.jobs.bounty = {
  picture = function() return "pirate_flag" end,
  title = function() return T("Bounty: a pirate sloop") end,
  terms = function()
    return T("She lies in wait off our coast, with guns and a crew of six. Sink her, or take her and keep her. Bring guns, planks and a pump.")
  end,
  start = function() end,
  ---@param world unmoor.World
  ---@param player unmoor.Player
  ---@param contract game.Contract
  attend = function(world, player, contract)
    local record = contract.ship and pirates.record(world, contract.ship)
    if record and record.beaten then
      contracts.close(world, contract, T("she was beaten without you"))
      return
    end
    -- One that has got away returns to her haunt.
    if not record then contract.ship = nil end
    if not contract.ship and not danger.is_allowed(world) then
      contracts.close(world, contract, T("she has left these waters"))
      return
    end
    local gap = bearings.distance(player:position(), contract.place)
    local is_due = not contract.ship and gap < APPEARS_WITHIN and danger.may_attack(world, player)
    local place = is_due and waters.room_near(world, player, contract.place, 18, 5)
    if place then contract.ship = pirates.spawn(world, place, {guards = true}):id() end
    local ship = contract.ship and world:group(contract.ship)
    contracts.point(world, contract, {follow = ship, position = not ship and V(contract.place) or nil,
                                      text = T("Wanted pirate"),
                                      shown = ship and "compass" or "view"})
  end,
  -- `crews/pirates.lua` clears a pirate away once nobody is near.
  clear = function() end,
}

news.on("pirate_defeated", function(world, event)
  local contract = contracts.about(world, "bounty", "ship", event.id)
  if not contract then return end
  local player, ship = assert(world:player(contract.player)), world:group(event.id)
  if not (ship and player:online() and bearings.distance(player:position(), ship:center()) <= CREDITED_WITHIN) then
    contracts.close(world, contract, T("she was beaten without you"))
    return
  end
  contracts.fulfil(world, contract)
end)
