-- What it costs to rob or harm a merchant. `trade/fines.lua` collects it.
local crew = require "crews.crew"
local fines = require "trade.fines"
local goods = require "trade.goods"
local merchantman = require "fleet.merchantman"
local prices = require "trade.prices"

local piracy = {}

-- Coins: for a hand, the ship, and at the least for a block. What is stolen is fined at so many times its worth.
local HAND, SHIP, BLOCK, THEFT = 100, 600, 3, 2
-- Metres from a merchant: to a pirate who excuses a stray shot, to whoever answers for what goes missing, and to a
-- hand of hers who dies.
local EXCUSED_WITHIN, SUSPECTED_WITHIN, CREW_WITHIN = 250, 24, 48

---@param world unmoor.World
---@param ship unmoor.Group
---@return fleet.Manifest?
local function manifest_of(world, ship)
  local voyage = ship:alive() and ship.data.merchant and world.data.merchants.voyages[ship.data.merchant]
  return voyage and voyage.manifest or nil
end

---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param coins integer
local function answer_for_violence(world, player, ship, coins)
  local manifest = manifest_of(world, ship)
  if not manifest or player:mode() ~= "survival" then return end
  local is_aboard = player:online() and player:standing_on() == ship
  if not is_aboard and crew.pirate_near(world, ship:center(), EXCUSED_WITHIN) then return end
  manifest.raiders = manifest.raiders or {}
  manifest.raiders[player:name()] = true
  fines.impose(player, coins)
end

---Fines the nearest player for the crates and coins that she has lost. Called once a second while she is seen.
---@param world unmoor.World
---@param voyage fleet.Voyage
---@param ship unmoor.Group
function piracy.watch_goods(world, voyage, ship)
  local manifest = assert(voyage.manifest)
  local coins = merchantman.coins_in(ship, manifest.strongbox)
  local missing = math.max(0, manifest.coins - coins)
  manifest.coins = coins
  for i = #manifest.crates, 1, -1 do
    if not merchantman.lashed_crate(world, manifest.crates[i]) then
      table.remove(manifest.crates, i)
      missing = missing + goods.named[table.remove(manifest.cargo, i)].worth
    end
  end
  local thief = missing > 0 and world:find_players(ship:center(), SUSPECTED_WITHIN)[1]
  if not thief or thief:mode() ~= "survival" then return end
  if thief:standing_on() == ship or not crew.pirate_near(world, ship:center(), EXCUSED_WITHIN) then
    fines.impose(thief, THEFT * missing)
  end
end

---Fines those who have done violence to a merchant that is now lost.
---@param world unmoor.World
---@param voyage fleet.Voyage
---@param ship? unmoor.Group What is left of her.
function piracy.answer_for_loss(world, voyage, ship)
  local manifest = voyage.manifest
  if not manifest then return end
  -- Hands who are knocked overboard drown by nobody's doing, so whoever then stands on her deck answers for them.
  if ship and not crew.hands(world, ship)[1] and not crew.pirate_near(world, ship:center(), EXCUSED_WITHIN) then
    for _, player in ipairs(world:find_players(ship:center(), SUSPECTED_WITHIN)) do
      if player:standing_on() == ship then answer_for_violence(world, player, ship, 0) end
    end
  end
  for name in pairs(manifest.raiders or {}) do fines.impose(assert(world:player(name)), SHIP) end
end

unmoor.on("block_broken", function(world, event)
  if not event.player or event.volume == world or not world.data.merchants then return end
  local coins = math.max(BLOCK, math.ceil(prices.buy(event.block) or 0))
  answer_for_violence(world, event.player, event.volume --[[@as unmoor.Group]], coins)
end)

unmoor.on("entity_died", function(world, event)
  if not event.player or not world.data.merchants then return end
  for _, ship in ipairs(world:find_groups(event.position, CREW_WITHIN)) do
    for _, id in ipairs(ship.data.merchant and ship.data.crew and ship.data.crew.hands or {}) do
      if id == event.entity:id() then answer_for_violence(world, event.player, ship, HAND) end
    end
  end
end)

return piracy
