-- Filling a box, lighting lamps, flooding a basin, and cutting a group in half.
local meter = require "parts.meter"

meter.at_two_sizes(1, 10, function(size)
  local world, figures, far = unmoor.open{generator = "void"}, {}, 128 * size - 1
  world:load({-32, -32, -32}, {far + 32, 95, 159})
  figures.fill_ms = meter.time(function()
    world:fill({-1, 0, -1}, {far + 1, 63, 128}, "stone")
    world:fill({0, 1, 0}, {far, 62, 127}, "air")
    assert(world:light{8, 8, 8} == 0)
  end)
  figures.lamps_ms = meter.time(function()
    for _, block in ipairs{"glowstone", "air"} do
      for x = 0, far do
        world:set({x, 30, x % 4 * 32}, block)
        world:light{x, 30, 0}
      end
    end
  end)
  figures.flood_ms = meter.time(function()
    for x = 8, far, 16 do
      for z = 8, 127, 16 do world:set_fluid({x, 20, z}, "water_source", 8) end
    end
    world:step(220)
  end)
  world:fill({0, 100, 0}, {99, 99 + 10 * size, 99}, "stone")
  local group = world:assemble({0, 100, 0}, {99, 99 + 10 * size, 99})
  figures.halving_ms = meter.time(group.fill, group, {50, 0, 0}, {50, 99, 99}, "air")
  world:close()
  return figures
end)
