-- Reasons to sail: money, cargo, the people of the ports and their contracts. See `docs/trade.md`.
local charts = require "trade.charts"
local people = require "trade.people"
require "trade.purse"

unmoor.register_group_kind("cargo", {extends = "build", friction = 0.3, new_piece = "build"})

unmoor.on("world_opened", function(world)
  world:every(20, function()
    for _, player in ipairs(world:players()) do
      people.attend(world, player)
      charts.retire_marks(world, player, player:position())
    end
  end)
end)
