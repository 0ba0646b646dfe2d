-- Where forts stand, and what a new one is given.
local forts = require "places.fort_state"
local garrison = require "places.fort_garrison"
local news = require "common.news"

-- No ship comes to a snowy beach, whose sea is frozen.
local SHORES = {"beach", "palm_beach", "shingle"}

unmoor.register_structure("fort", {
  where = {on = "shore", biomes = SHORES, depth = {6, 40}, height = {1, 13}, slope = 9, spacing = 1536,
           tries = 128, from_spawn = 700, apart = 600, open_sea = 200},
  radius = 30,
  layouts = require "places.fort_layouts",
  on_generated = function(world, event)
    local fort = forts.add(world, event.origin, event.marks)
    garrison.spawn(world, fort, event.marks)
    news.tell(world, "fort_generated",
              {origin = event.origin, layout = event.layout, name = fort.name, marks = event.marks})
  end,
})
