-- A car that tows four small crates on ropes of 60 m drives off, although the last crate lies on ground that has been unloaded.
local helpers = require "helpers"

local function driven(unload)
  local world = unmoor.open{generator = "flat", unload = unload}
  local car = world:group(tonumber(world:command("vehicle car 0.5 0 0.5"):match("%d+")))
  local driver = world:join("driver", {at = {4, 0, 0}})
  local last = car
  for i = 1, 4 do
    local crate = helpers.build(world, {0, 0, i * 60}, {0, 0, i * 60}, "oak_planks")
    world:link(crate, last, {kind = "rope"})
    last = crate
  end
  world:step(600)
  driver:teleport(car:to_world{0.5, 1, 0.5})
  world:step(5)
  helpers.click(world, driver, car:to_world{-0.5, 1.3, -0.5})
  local start = car:center()
  driver:input{forward = 1}
  world:step(600)
  local metres, trouble = helpers.distance(car:center(), start), driver:gauges().trouble
  world:close()
  return metres, trouble
end
local control = driven(false)
assert(control > 50, "the scene is wrong: it does not drive with all terrain loaded")
local metres, trouble = driven(true)
assert(metres > 50, ("%.2f m in 30 s, against %.0f with all terrain loaded; the seat says '%s'"):format(metres, control, trouble))
