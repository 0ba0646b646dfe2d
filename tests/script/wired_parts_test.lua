-- Helms, engines, rudders, wheels and anchors that take signals.
local check = require "check"
local craft = require "craft"

local function set_dial(volume, cell, value) volume:configure(cell, {share = 1, scale = value}) end

-- Puts a dial into a volume, and wires it to an input of each of the targets.
local function feed(world, volume, dial, value, input, ...)
  volume:set(dial, "dial")
  set_dial(volume, dial, value)
  for _, target in ipairs{...} do world:wire(volume, dial, volume, target, {to = input}) end
end

-- Returns the group, and a function that gives its cell for the one that a block had in the world.
local function assemble(world, low, high)
  return world:assemble(low, high), function(cell) return {cell[1] - low[1], cell[2] - low[2], cell[3] - low[3]} end
end

local function build_car(world)
  world:fill({-1, 0, -2}, {1, 0, 2}, "oak_planks")
  for _, z in ipairs{-2, 2} do
    world:set({-2, 0, z}, "wheel[facing=west]")
    world:set({2, 0, z}, "wheel[facing=east]")
  end
end

local function build_boat(world)
  world:fill({-2, -1, -4}, {2, -1, 4}, "oak_planks")
  world:fill({-2, 0, -4}, {2, 0, 4}, "oak_slab")
  world:set({0, 0, 0}, "helm[facing=north]")
end

for _, controls in ipairs{"helm", "seat"} do
  craft.test("wires set a " .. controls .. ", which holds through a reload and lets go", "flat", function(world, reload)
    build_car(world)
    local helm = {0, 1, 0}
    world:set(helm, controls .. "[facing=north]")
    feed(world, world, {-1, 1, 2}, 0.3, "throttle", helm)
    feed(world, world, {0, 1, 2}, 90, "heading", helm)
    feed(world, world, {1, 1, 2}, 1, "on", helm)
    world:step(5)
    local car, aboard = assemble(world, {-2, 0, -2}, {2, 1, 2})
    local id = car:id()
    world:step(40)
    world = reload()
    car = world:group(id)
    world:step(100)
    check.near(car:heading(), 90, 3)
    assert(car:velocity()[1] > 3)
    set_dial(car, aboard{1, 1, 2}, 0)
    world:step(140)
    assert(car:asleep(), "it has not parked")
    set_dial(car, aboard{1, 1, 2}, 1)
    world:step(40)
    assert(craft.speed(car) > 1)
    car:remove_blocks{aboard(helm)}
    world:step(2)
    check.equal(car:control().throttle, 0, "without its " .. controls)
  end)
end

craft.test("a lever beside a helm or an engine does not work it", "flat", function(world)
  build_car(world)
  world:set({0, 1, 0}, "helm[facing=north]")
  world:set({0, 1, 1}, "redstone_block")
  world:set({0, 1, 2}, "thruster[facing=south]")
  local car = world:assemble({-2, 0, -2}, {2, 1, 2})
  world:step(100)
  assert(car:asleep())
  check.near(car:center()[3], 0.5, 1)
end)

craft.test("wired wheels drive and steer a cart that has no seat", "flat", function(world)
  build_car(world)
  feed(world, world, {0, 1, 0}, 0.3, "throttle", {-2, 0, 2}, {2, 0, 2})
  feed(world, world, {0, 1, 1}, 0, "steer", {-2, 0, -2}, {2, 0, -2})
  local cart, aboard = assemble(world, {-2, 0, -2}, {2, 1, 2})
  world:step(60)
  assert(cart:velocity()[3] < -2, "it does not drive north")
  set_dial(cart, aboard{0, 1, 1}, 0.3)
  world:step(30)
  check.near(cart:heading(), 35, 25, "its turn to the right")
  set_dial(cart, aboard{0, 1, 0}, 0)
  world:step(140)
  assert(cart:asleep(), "it has not parked")
end)

craft.test("a wired thruster gives its share of its strength, until its wire goes", "flat", function(world)
  world:rule("gravity", 0)
  world:fill({0, 30, 0}, {0, 30, 3}, "iron_block")
  world:set({0, 30, 4}, "thruster[facing=south]")
  feed(world, world, {0, 30, -1}, 0, "throttle", {0, 30, 4})
  local rocket, aboard = assemble(world, {0, 30, -1}, {0, 30, 4})
  world:step(60)
  set_dial(rocket, aboard{0, 30, -1}, 0.5)
  world:step(11)
  local expected = 60000 / rocket:mass() * 0.5
  check.near(-rocket:velocity()[3], expected, 0.05 * expected)
  rocket:remove_blocks{aboard{0, 30, -1}}
  world:step(2)
  local speed = craft.speed(rocket)
  world:step(10)
  assert(craft.speed(rocket) < speed)
end)

craft.test("a wired propeller and rudder sail a boat, and its anchor holds it", "ocean", function(world)
  build_boat(world)
  world:set({0, -1, 5}, "propeller[facing=south]")
  world:set({0, -2, 4}, "rudder")
  world:set({0, 0, -5}, "anchor")
  feed(world, world, {0, 0, 2}, 0.3, "throttle", {0, -1, 5})
  feed(world, world, {0, 0, 3}, 0, "steer", {0, -2, 4})
  feed(world, world, {0, 0, -2}, 0, "down", {0, 0, -5})
  local boat, aboard = assemble(world, {-2, -2, -5}, {2, 0, 5})
  world:step(100)
  assert(boat:velocity()[3] < -1.5, "it does not go north: " .. boat:velocity()[3])
  set_dial(boat, aboard{0, 0, 3}, 0.3)
  world:step(40)
  check.near(boat:heading(), 50, 42, "its turn to starboard")
  for down = 1, 0, -1 do
    set_dial(boat, aboard{0, 0, -2}, down)
    world:step(3)
    check.equal(#world:joints(), down, "its cables")
  end
end)

craft.test("a wire holds an airship at a height", "flat", function(world)
  local airship = craft.spawn(world, "airship", {0.5, 0, 0.5})
  local helm = airship:find_blocks({-99, -99, -99}, {99, 99, 99}, "helm")[1]
  feed(world, airship, {helm[1] + 1, helm[2], helm[3]}, 20, "height", helm)
  world:step(400)
  check.near(airship:center()[2], 20, 0.5)
end)
