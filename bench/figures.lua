-- Prints the processor time of idle ticks, of assembling and cutting a million blocks, and of a ship afloat.
-- usage: unmoor-server sim bench/figures.lua [-- SHIP_FILE]

---@param label string
---@param work fun()
---@param times? integer How many times the work does what the label says.
local function measure(label, work, times)
  local start = os.clock()
  work()
  print(("%-32s %10.4f ms"):format(label, (os.clock() - start) * 1000 / (times or 1)))
end

---@param label string
---@param world unmoor.World
---@param ticks integer
local function measure_ticks(label, world, ticks)
  measure(label, function() world:step(ticks) end, ticks)
end

local world = unmoor.open{generator = "void"}
measure_ticks("a tick of an empty world", world, 20000)
world:fill({0, 0, 0}, {99, 99, 99}, "stone")
world:light({0, 0, 0})
measure("assembling 1,000,000 blocks", function() world:assemble({0, 0, 0}, {99, 99, 99}) end)
measure("cutting them in half", function() world:groups()[1]:fill({50, 0, 0}, {50, 99, 99}, "air") end)
world:close()

world = unmoor.open{generator = "ocean"}
world:load({-256, -40, -256}, {255, 10, 255})
world:step(10)
measure_ticks("a tick of a still ocean", world, 20000)
if arg[1] then
  world:paste(arg[1], {0, 0, 0}, {group = true, trim = true})
  world:step(1200)
  measure_ticks("a tick of the ship afloat", world, 400)
end
world:close()
