-- Reasons to sail: money, cargo, the people of the ports and their contracts. See `docs/trade.md`.
local charts = require "trade.charts"
local contracts = require "trade.contracts"
local handling = require "trade.handling"
local neighbours = require "trade.neighbours"
local people = require "trade.people"
require "trade.harbour"
require "trade.jobs.fights"
require "trade.jobs.ships"
require "trade.merchant"
require "trade.pages"
require "trade.towing"

unmoor.on("world_opened", function(world)
  world:every(20, function()
    local shifted = world:weather() == "storm" and {}
    for _, player in ipairs(world:players()) do
      people.attend(world, player)
      neighbours.attend(world, player)
      contracts.attend(world, player)
      charts.retire_marks(world, player, player:position())
      if shifted then handling.shift_cargo(world, player, shifted) end
    end
  end)
end)
