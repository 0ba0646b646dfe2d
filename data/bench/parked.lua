-- A world of boats that lie a kilometre apart is opened, and ticks with nobody near. With `-- keep FOLDER`, this only makes
-- the large one there, for `serve`.
local meter = require "parts.meter"

---@param folder string
---@param count integer
local function make(folder, count)
  local world = unmoor.open{path = folder, generator = "flat", unload = true}
  local side = math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local cells = {{{0, 0, 0}, "oak_planks"}, {{0, 1, 0}, "chest"}}
    world:spawn_group(cells, {at = {(i % side - side // 2) * 1000, 0, (i // side - side // 2) * 1000}})
    if i % 100 == 99 then world:step(100) end
  end
  world:step(300)
  world:close()
end

if arg[1] == "keep" then return make(assert(arg[2], "usage: keep FOLDER"), 100000) end

meter.at_two_sizes(10000, 100000, function(count)
  local folder = os.tmpname()
  os.remove(folder)
  make(folder, count)
  local before, start = meter.megabytes(), unmoor.clock()
  local world = unmoor.open{path = folder, unload = true}
  local figures = {open_ms = 1000 * (unmoor.clock() - start)}
  figures.tick_ms = meter.time(world.step, world, 2000) / 2000
  figures.megabytes = meter.megabytes() - before
  world:close()
  os.remove(folder .. "/world.sqlite")
  os.remove(folder)
  return figures
end)
