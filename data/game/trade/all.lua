-- Reasons to sail: money, cargo, the people of the ports and their contracts. See `docs/trade.md`.
local charts = require "trade.charts"
local contracts = require "trade.contracts"
local counters = require "trade.counters"
local fines = require "trade.fines"
local grapnel = require "trade.grapnel"
local handling = require "trade.handling"
local neighbours = require "trade.neighbours"
local people = require "trade.people"
require "trade.harbour"
require "trade.jobs.fights"
require "trade.jobs.ships"
require "trade.merchant"
require "trade.pages"
require "trade.towing"

---@param world unmoor.World
---@param player unmoor.Player
---@param seen table<integer, boolean> The crates that have been attended to this second.
local function attend(world, player, seen)
  if not player:online() then return end
  counters.attend(player)
  fines.attend(world, player)
  people.attend(world, player)
  neighbours.attend(world, player)
  charts.retire_marks(world, player, player:position())
  handling.attend(world, player, seen)
  grapnel.attend(world, player)
  contracts.attend(world, player)
end

-- Each player has a callback of their own, which spreads them over the second, and keeps a fault to one of them.
unmoor.on("world_opened", function(world)
  world:every(20, function()
    local seen = {}
    for i, player in ipairs(world:players()) do
      world:after((i - 1) % 20, function() attend(world, player, seen) end)
    end
  end)
end)
