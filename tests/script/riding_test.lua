-- A player with a slow connection walks a fast deck, is saved aboard, and comes back aboard.
local check = require "check"
local folder = os.tmpname()
os.remove(folder)
local _ <close> = setmetatable({}, {__close = function()
  os.remove(folder .. "/world.sqlite")
  os.remove(folder)
end})

local world = unmoor.open{generator = "ocean", path = folder}
world:fill({0, 5, 0}, {20, 5, 6}, "oak_planks")
local deck = world:assemble({0, 5, 0}, {20, 5, 6})
deck:drive({0, 0, 0}, {0, 0, 0})
local rider = world:join("rider", {at = {2.5, 6, 3.5}, latency_ms = 200})
rider:look_at({100, 7.62, 3.5})
world:step(20)
deck:drive({25, 0, 10}, {0, 0.5, 0})
world:step(40)
rider:input{forward = 1}
world:step(40)
rider:input{}
world:step(20)
local spot = deck:to_local(rider:position())
check.near(spot, {2.5 + 2 * 4.317, 1, 3.5}, 0.05)
check.equal(rider:corrections(), 0)

rider:leave()
check.fails("rider has left", rider.position, rider)
world:step(100)
local id = deck:id()
world:close()

world = unmoor.open{path = folder}
deck = world:group(id)
rider = world:join("rider", {at = {0, 100, 0}})
world:step(40)
check.equal(rider:standing_on(), deck)
check.near(deck:to_local(rider:position()), spot, 1e-3)

-- With the deck gone, the rider falls into the sea where the deck was.
deck:drive({0, 0, 0}, {0, 0, 0})
world:step(10)
local last = rider:position()
deck:remove()
world:step(40)
check.equal(rider:standing_on(), nil)
check.near(rider:position(), {last[1], -4, last[3]}, 3.5)

-- A double tap flies in creative mode only.
for _, mode in ipairs{"survival", "creative"} do
  rider:set_mode(mode)
  rider:teleport({0, 100, 0})
  for _, jump in ipairs{true, false, true, false} do
    rider:input{jump = jump}
    world:step(1)
  end
  world:step(20)
  check.equal(rider:position()[2] > 95, mode == "creative")
end
world:close()
