-- Where sky islands hang.
local news = require "common.news"

unmoor.register_structure("sky_island", {
  where = {on = "sky", biomes = {"deep_sea"}, height = {280, 340}, spacing = 2048, tries = 12,
           from_spawn = 900},
  radius = 44,
  layouts = require "places.sky_layouts",
  on_generated = function(world, event)
    news.tell(world, "sky_island_generated", {origin = event.origin, layout = event.layout, marks = event.marks})
  end,
})
