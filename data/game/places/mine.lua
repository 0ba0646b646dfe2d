-- Where mines lie, and how their trains are set up.
local news = require "common.news"
local styles = require "places.inland_styles"

-- m/s. A low car leaves the rails in a corner of one block at about 4.
local TOP_SPEED = 3
local COAL = 12

unmoor.register_structure("mine", {
  where = {on = "land", biomes = styles.biomes, height = {8, 100}, slope = 12, spacing = 352, chance = 0.25, tries = 12,
           from_spawn = 250, apart = 350},
  radius = 36,
  foundation = "none",
  clear_ground = false,
  layouts = require "places.mine_layouts",
  on_generated = function(world, event)
    for _, car in ipairs(event.groups) do
      local a, b = car:bounds()
      for _, cell in ipairs(car:find_blocks(a, b, "motor_bogie")) do car:configure(cell, {top_speed = TOP_SPEED}) end
      for _, cell in ipairs(car:find_blocks(a, b, "engine")) do car:inventory(cell):add("coal", COAL) end
    end
    news.tell(world, "mine_generated",
              {origin = event.origin, layout = event.layout, marks = event.marks, cars = event.groups})
  end,
})
