-- What a beaten pirate yields.
local bearings = require "common.bearings"
local deck = require "crews.deck"
local purse = require "trade.purse"

local plunder = {}

local T, V = unmoor.translate, unmoor.vec
local YIELDS = {
  pirate_sloop = {loot = "pirate_goods", sunk = {50, 90}, taken = {90, 150}},
  flagship = {loot = "pirate_hoard", sunk = {1200, 1500}, taken = {1800, 2200}},
}

---Sets a barrel adrift beside a ship that has gone down.
---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param players unmoor.Player[] They are shown where it is, and share the coins.
---@return unmoor.Group flotsam
function plunder.set_adrift(world, record, ship, players)
  local yield, cells = YIELDS[record.design], {{{1, 1, 1}, "barrel"}}
  for index = 0, 8 do cells[#cells + 1] = {{index % 3, 0, index // 3}, "dark_oak_planks"} end
  local at = V(ship:center())
  local abeam = bearings.direction(ship:heading() + 90)
  if players[1] and abeam:dot(V(players[1]:position()) - at) < 0 then abeam = -abeam end
  at = at + abeam * (deck.of(world, ship).beam / 2 + 4)
  local flotsam = world:spawn_group(cells, {at = {at.x - 1.5, -0.7, at.z - 1.5}})
  flotsam:fill_loot({1, 1, 1}, yield.loot, record.id)
  local coins = math.random(table.unpack(yield.sunk))
  for _, player in ipairs(players) do
    purse.give(player, coins // #players)
    player:set_hud("crews:plunder" .. record.id,
                   {type = "marker", follow = flotsam, text = T("Plunder"), picture = "barrel", lasts = 300})
  end
  return flotsam
end

---Gives the goods to the player who has taken a ship.
---@param world unmoor.World
---@param record game.Pirate
---@param player unmoor.Player
---@param players unmoor.Player[] They share the coins.
function plunder.hand_over(world, record, player, players)
  local yield = YIELDS[record.design]
  local coins = math.random(table.unpack(yield.taken))
  for _, each in ipairs(players) do purse.give(each, coins // #players) end
  for _, stack in ipairs(world:loot(yield.loot, {0, 0, 0}, record.id)) do
    if player:inventory():room_for(stack) >= stack.count then
      player:give(stack)
    else
      world:drop(stack, player:position())
    end
  end
end

return plunder
