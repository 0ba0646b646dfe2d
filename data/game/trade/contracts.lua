-- The contracts that a player has taken, in `player.data.contracts`, so that those of players who never come back
-- cost the world nothing. What differs between the kinds of work is in `trade/jobs`.
local marks = require "guide.marks"
local news = require "common.news"
local offers = require "trade.offers"
local purse = require "trade.purse"
local T = unmoor.translate
local contracts = {}

---@class game.Contract: game.Offer
---@field id integer From 1 for each player, and never reused.
---@field player string
---@field crates? game.CrateEntry[]
---@field ship? integer The group that is to be towed or defeated.
---@field blocks? integer Those that a ship to be towed had at first.
---@field seconds? integer For which the player has been at it.
---@field merchant? integer The merchant that is escorted.
---@field seconds_near? integer For which the player has been near it.
---@field ambushed? boolean

---@class game.Job
---@field title fun(offer: game.Offer): string
---@field picture fun(offer: game.Offer): string
---@field terms fun(offer: game.Offer): string
---@field start fun(world: unmoor.World, player: unmoor.Player, contract: game.Contract): string? Gives why it cannot.
---@field attend fun(world: unmoor.World, player: unmoor.Player, contract: game.Contract) Once a second.
---@field clear fun(world: unmoor.World, player: unmoor.Player, contract: game.Contract) Removes what is left of it.

contracts.MOST = 3

---@type table<string, game.Job>
contracts.jobs = {}

---Oldest first. To be read only.
---@param player unmoor.Player
---@return game.Contract[]
function contracts.of(player) return player.data.contracts or {} end

---@param player unmoor.Player Online or not.
---@param id integer
---@return game.Contract? contract
---@return integer? index
function contracts.get(player, id)
  for index, contract in ipairs(contracts.of(player)) do
    if contract.id == id then return contract, index end
  end
end

---The contract of a player who is online that is about a ship or a merchant. A job learns what has happened in its
---player's absence when it is next attended to.
---@param world unmoor.World
---@param kind string
---@param field "merchant"|"ship"
---@param id integer
---@return game.Contract?
function contracts.about(world, kind, field, id)
  for _, player in ipairs(world:players()) do
    for _, contract in ipairs(contracts.of(player)) do
      if contract.kind == kind and contract[field] == id then return contract end
    end
  end
end

---Each player may take each offer once, whatever comes of it.
---@param world unmoor.World
---@param player unmoor.Player
---@param offer game.Offer
---@return boolean
function contracts.is_taken(world, player, offer)
  local taken = player.data.offers_taken
  return taken ~= nil and taken.day == offers.day(world) and taken.slots[offer.from.key .. " " .. offer.slot] == true
end

---@param world unmoor.World
---@param contract game.Contract
---@param mark table A `game.Mark` of where the player has to go next, with a `position` or something to `follow`.
function contracts.point(world, contract, mark)
  local player, id = assert(world:player(contract.player)), "contract " .. contract.id
  local old = marks.get(player, id)
  local stays = old and (mark.follow and old.group == mark.follow:id() or
                         not old.group and old.position == mark.position)
  if old and stays and old.text == mark.text and old.shown == mark.shown then return end
  mark.picture = contracts.jobs[contract.kind].picture(contract)
  marks.set(world, player, id, mark)
end

---@param world unmoor.World
---@param player unmoor.Player
---@param offer game.Offer
---@return game.Contract? contract
---@return string? why_not
function contracts.take(world, player, offer)
  if contracts.is_taken(world, player, offer) then return nil, T("You have had that one today.") end
  if #contracts.of(player) >= contracts.MOST then return nil, T("Finish a contract first, or give one up.") end
  local data, day = player.data, offers.day(world)
  local contract = {id = (data.contracts_taken or 0) + 1, player = player:name()}
  for key, value in pairs(offer) do contract[key] = value end
  local job = contracts.jobs[offer.kind]
  local why_not = job.start(world, player, contract)
  if why_not then return nil, why_not end

  data.contracts, data.contracts_taken = data.contracts or {}, contract.id
  table.insert(data.contracts, contract)
  if not data.offers_taken or data.offers_taken.day ~= day then data.offers_taken = {day = day, slots = {}} end
  data.offers_taken.slots[offer.from.key .. " " .. offer.slot] = true
  job.attend(world, player, contract)
  news.tell(world, "contract_taken", {player = player, kind = offer.kind, coins = offer.coins * (offer.count or 1)})
  return contract
end

---Ends a contract, however far it has come, and removes what it has left in the world.
---@param world unmoor.World
---@param contract game.Contract
---@param reason? string For the player, if it has failed.
function contracts.close(world, contract, reason)
  local player = assert(world:player(contract.player))
  local open, index = contracts.get(player, contract.id)
  if not open then return end
  contract = table.remove(player.data.contracts, index)
  if #player.data.contracts == 0 then player.data.contracts = nil end
  marks.clear(world, player, "contract " .. contract.id)
  contracts.jobs[contract.kind].clear(world, player, contract)
  if reason and player:online() then
    player:tell(T("“{}” has ended: {}", contracts.jobs[contract.kind].title(contract), reason))
  end
end

---@param world unmoor.World
---@param contract game.Contract
---@param coins integer
function contracts.pay(world, contract, coins)
  local player = assert(world:player(contract.player))
  purse.give(player, coins)
  if player:online() then
    player:tell(T("You are paid {} coins for “{}”", coins, contracts.jobs[contract.kind].title(contract)))
    world:play_sound("placed_metal", {on = player, to = player, pitch = 2.5})
  end
  news.tell(world, "contract_paid", {player = player, kind = contract.kind, coins = coins})
end

---Ends a contract, and pays all of its reward.
---@param world unmoor.World
---@param contract game.Contract
function contracts.fulfil(world, contract)
  contracts.close(world, contract)
  contracts.pay(world, contract, contract.coins)
end

---Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function contracts.attend(world, player)
  for _, contract in ipairs{table.unpack(contracts.of(player))} do
    contracts.jobs[contract.kind].attend(world, player, contract)
  end
end

return contracts
