-- Owning, finding and guidance. `docs/voyage.md` says what a player sees of it.
local words = require "guide.words"

require "guide.ensign"

require "guide.ship_markers"

require "guide.waypoints"

require "guide.instruments"

require "guide.goals"

require "guide.first_day"

local LONGEST_SEARCH = 32

unmoor.register_command("handbook", {
  usage = "[<words>]",
  help = "Opens the handbook, or looks words up in it",
  privileged = false,
  run = function(world, player, said)
    if not player then return nil, unmoor.translate("Only a player can read the handbook.") end
    require("guide.reader").open(world, player, words.name(table.concat(said, " "), LONGEST_SEARCH))
  end,
})

return {handbook = require "guide.handbook", marks = require "guide.marks", ships = require "guide.ships"}
