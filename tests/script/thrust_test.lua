-- Blocks with a force of their own, and what a mod can do with a craft and its driver.
local check = require "check"
local craft = require "craft"

local answer, asked = 0, nil
local function engine(name, thrust, on_thrust)
  unmoor.register_block("test:" .. name, {
    material = "wood", density = 1000, shape = "directed", texture = "plain #808080", slots = 1,
    thrust = thrust, on_thrust = on_thrust,
  })
end
local function obey(_, event)
  asked = event
  return answer
end
engine("rocket", {force = 6000, interval = 1}, obey)
engine("absurd", {force = 1e9, interval = 1}, obey)
engine("fan", {force = 70000, against = "air"})
engine("steam", {force = 100000, against = "water"}, function(_, event)
  local bunker = event.volume:inventory(event.cell)
  if event.power == 0 or bunker:count("coal") == 0 then return 0 end
  event.volume.data.burnt = (event.volume.data.burnt or 0) + event.seconds
  if event.volume.data.burnt % 1 == 0 then bunker:take("coal") end
  return event.power
end)
unmoor.register_group_kind("test:weightless", {density = 1000, gravity_factor = 0, linear_damping = 0, angular_damping = 0})

local function bar(world, blocks)
  local cells = {}
  for index, block in ipairs(blocks) do cells[index] = {{index - 1, 0, 0}, block} end
  return world:spawn_group(cells, {kind = "test:weightless", at = {0, 50, 0}})
end

craft.test("a part pushes by its force, at its place, and wakes its group", "void", function(world, reload)
  answer = 0
  local group = bar(world, {"stone", "test:rocket[facing=south]", "stone"})
  world:step(100)
  assert(group:asleep())
  check.near(asked.direction, {0, 0, -1}, 1e-9)
  answer = 0.5
  while group:asleep() do world:step(1) end
  local before = group:velocity()[3]
  world:step(10)
  world = reload()
  group = world:groups()[1]
  world:step(10)
  -- 3,000 N on 3,000 kg for a second, less about a part in 200 for its speed.
  check.near(group:velocity()[3] - before, -1, 0.02)
  check.near(select(2, group:velocity()), {0, 0, 0}, 1e-3)
  group:remove()

  group = bar(world, {"stone", "stone", "test:rocket[facing=south]"})
  world:step(6)
  -- 3,000 N·m on 2,500 kg·m² for five ticks.
  check.near(select(2, group:velocity())[2], 0.3, 0.02)
  group:remove()

  answer = {0, 7, 0}
  group = bar(world, {"stone", "test:rocket[facing=south]", "stone"})
  world:step(11)
  check.near(group:velocity(), {0, 1, 0}, 0.02)
end)

craft.test("absurd numbers break nothing", "void", function(world)
  answer = 1e300
  local group = bar(world, {"stone", "test:absurd[facing=south]", "stone"})
  world:step(2)
  check.near(craft.speed(group), 20 / 20, 0.01)
  local askew = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "test:absurd[facing=up]"}},
    {kind = "test:weightless", at = {20, 50, 0}})
  world:step(60)
  assert(craft.speed(group) < 110 and craft.speed(askew) < 110)
  answer = 0 / 0
  check.fails("a finite number", world.step, world, 1)
  answer = 0
end)

craft.test("a steam launch runs on its coal, and answers its helm", "ocean", function(world)
  world:wind{0, 0, 0}
  local boat = world:spawn_vehicle("ship", {0, 0, 0})
  boat:fill({-4, 6, -2}, {4, 12, -2}, "air")
  boat:set({0, 0, 5}, "test:steam[facing=south]")
  boat:trim()
  local ann = world:join("ann", {at = {9, 0, 0}})
  ann:sit(boat)
  ann:input{forward = 1}
  world:step(80)
  local driver, keys = boat:driver()
  assert(driver == ann and keys.throttle == 1 and keys.steer == 0 and ann:keys().throttle == 1)
  check.equal(ann:gauges().trouble, "Its engines are not running")
  assert(craft.speed(boat) < 2.1)
  boat:inventory({0, 0, 5}):add("coal", 8)
  world:step(100)
  check.equal(ann:gauges().trouble, "")
  assert(craft.speed(boat) > 4, craft.speed(boat))
  ann:input{forward = 1, right = 1}
  world:step(70)
  assert(boat:heading() > 20 and boat:heading() < 180, boat:heading())
  check.equal(boat:inventory({0, 0, 5}):count("coal"), 0)
  ann:stand_up()
  assert(not boat:driver() and not ann:seat())
end)

craft.test("a plane flies on a part that has no script", "flat", function(world)
  local plane = world:spawn_vehicle("plane", {0, 0, 0})
  for _, cell in ipairs(plane:blocks()) do
    if cell[2]:find("^air_propeller") then plane:set(cell[1], "test:fan[facing=south]") end
  end
  local ann = world:join("ann", {at = {9, 0, 0}})
  ann:sit(plane)
  world:step(20)
  check.equal(ann:gauges().trouble, "")
  plane:control{throttle = 1, height = 30, heading = 0}
  world:step(200)
  assert(plane:center()[2] > 10, plane:center()[2])
end)

craft.test("a ship is placed with all aboard", "ocean", function(world)
  world:wind{0, 0, 0}
  local ship = world:spawn_vehicle("ship", {0, 0, 0}, "west")
  check.near(ship:heading(), 270, 1e-3)
  local ann, bob = world:join("ann", {at = {9, 0, 0}}), world:join("bob", {at = ship:to_world{0.5, 3, 1.5}})
  local hen = world:spawn("hen", {9, 0, 9})
  ann:sit(ship)
  hen:sit(ship, {1, 3, 5})
  check.fails("that seat is taken", bob.sit, bob, ship)
  check.fails("no seat or helm in that cell", bob.sit, bob, ship, {0, 0, 0})
  local crate = world:spawn_group({{{0, 0, 0}, "white_wool"}}, {at = ship:to_world{0, 3.05, -3}})
  world:step(30)
  local crate_at, bob_at = ship:to_local(crate:center()), ship:to_local(bob:position())
  for _, x in ipairs{300, 305} do
    ship:place({x, ship:center()[2], 40}, {heading = x - 210})
    check.near(ship:center()[1], x, 1e-6)
    world:step(20)
    check.near(ship:heading(), x - 210, 1)
    assert(ann:seat() == ship and hen:seat() == ship and bob:standing_on() == ship)
    check.near(ship:to_local(bob:position()), bob_at, 0.2)
    check.near(ship:to_local(crate:center()), crate_at, 0.2)
    check.equal(bob:health(), 20)
  end
  check.fails("no room", ship.place, ship, {0, -40, 0})
  check.fails("outside the world", ship.place, ship, {0, 5000, 0})
  check.fails("one of airship", world.spawn_vehicle, world, "barge", {0, 0, 0})
end)

check.fails('"force" is missing', engine, "a", {against = "air"})
check.fails('"top_speed" must be from 1 to 110', engine, "a", {force = 1, top_speed = 0})
