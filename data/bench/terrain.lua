-- Generating, lighting and saving land, and the room that it takes.
local meter = require "parts.meter"

meter.at_two_sizes(10, 100, function(columns)
  local world, discard = meter.saved_world{generator = "terrain", seed = "1"}
  local before = meter.megabytes()
  local time = meter.time(function()
    for z = 0, 32 * columns - 1, 320 do world:load({-160, -128, z}, {159, 127, z + 319}) end
    world:save()
  end)
  local millions, memory = 320 * 256 * 32 * columns / 1e6, meter.megabytes() - before
  return {million_cells = millions, ms = time, bytes_a_cell = memory / millions,
          disk_kb_a_million = discard() / 1000 / millions}
end)
