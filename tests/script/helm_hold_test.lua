-- A helm holds its throttle, heading and height with nobody at it.
local check = require "check"
local craft = require "craft"
local test, speed = craft.test, craft.speed

local function heading(group)
  local ahead = craft.axis(group, {0, 0, -1})
  return math.deg(math.atan(ahead[1], -ahead[3]))
end

local function under_way(world)
  world:wind{9, 0, 0}
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  world:step(40)
  local sailor = world:join("sailor", {at = ship:to_world{0.5, 3, 4.8}, operator = false})
  craft.click(world, sailor, ship, {0.5, 3, 4.8}, {0, 3, 3})
  sailor:input{forward = 1}
  world:step(100)
  sailor:say("/hold")
  sailor:input{}
  world:step(10)
  check.equal(sailor:gauges().readings:match("Holds %d+%%"), "Holds 100%")
  sailor:input{sneak = true}
  world:step(5)
  sailor:input{}
  return ship, sailor
end

test("a lone sailor walks the deck under way, and the ship stops when they fall overboard", "ocean", function(world)
  local ship, sailor = under_way(world)
  world:step(600)
  check.equal(sailor:seat(), nil)
  check.equal(sailor:standing_on(), ship)
  assert(speed(ship) > 3, speed(ship))
  check.near(heading(ship), 0, 8)
  local at = ship:center()
  sailor:teleport{at[1] + 12, -1, at[3]}
  world:step(400)
  assert(speed(ship) < 0.3 and craft.distance(ship:center(), at) < 40, speed(ship))
  check.equal(ship:control().throttle, 0)
end)

test("it parks while its sailor is offline, and closing the world changes no helm", "ocean", function(world, reload)
  local ship, sailor = under_way(world)
  local id = ship:id()
  sailor:leave()
  world:step(400)
  assert(speed(ship) < 0.3, speed(ship))
  world = reload()
  world:step(100)
  ship = world:group(id)
  check.equal(ship:control().throttle, 1)
  world:join("sailor", {operator = false})
  world:step(400)
  assert(speed(ship) > 3, speed(ship))
end)

test("a script's helm turns to its heading and holds it with nobody aboard, also after a reload", {generator = "ocean", unload = true}, function(world, reload)
  world:wind{0, 0, 9}
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  local id = ship:id()
  ship:control{throttle = 1}
  ship:control{heading = 90}
  world:step(1200)
  world = reload()
  check.equal(world:wind()[3], 9)
  ship = world:group(id)
  local from = ship:center()
  world:step(1200)
  check.near(heading(ship), 90, 8)
  assert(ship:center()[1] - from[1] > 180)
  check.near(ship:control().heading, 90, 1e-9)
  check.fails("from -1 to 1", ship.control, ship, {steer = 2})
  ship:control{}
  world:step(400)
  assert(speed(ship) < 0.3)
end)

test("a ship on its own stops short of a quay, and goes on once that is gone", "ocean", function(world)
  world:wind{9, 0, 0}
  world:fill({-60, -3, -203}, {60, 1, -200}, "stone")
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  local blocks = ship:block_count()
  ship:control{throttle = 1, heading = 0}
  world:step(1600)
  assert(speed(ship) < 0.3 and ship:center()[3] > -188 and ship:center()[3] < -100, ship:center()[3])
  check.equal(ship:block_count(), blocks)
  world:fill({-60, -3, -203}, {60, 1, -200}, "air")
  ship:control{throttle = 1}
  world:step(1200)
  assert(ship:center()[3] < -220, ship:center()[3])
end)

for _, design in ipairs{"airship", "plane"} do
  test("the " .. design .. " climbs to a set height and holds it and its heading", "flat", function(world)
    local flier = craft.spawn(world, design, {0.5, 0, 0.5})
    world:step(20)
    flier:control{throttle = 1, heading = 0, height = 60}
    world:step(500)
    flier:control{heading = 240}
    world:step(900)
    check.near(flier:center()[2], 60, 3)
    check.near(heading(flier), -120, 5)
  end)
end

test("a car holds its heading, and stops short of a wall", "flat", function(world)
  world:fill({200, 0, -120}, {201, 9, 120}, "stone")
  local car = craft.spawn(world, "car", {0.5, 0, 0.5})
  local blocks = car:block_count()
  car:control{throttle = 1, heading = 90}
  world:step(600)
  check.near(heading(car), 90, 5)
  assert(speed(car) < 0.3 and car:center()[1] > 150 and car:center()[1] < 197, car:center()[1])
  check.equal(car:block_count(), blocks)
end)

test("a set helm moves nothing that has no parts", "ocean", function(world)
  local raft = craft.build(world, {0, -1, 0}, {4, -1, 4}, "oak_planks")
  raft:control{throttle = 1, steer = 1, climb = 1}
  world:step(200)
  check.near(raft:center(), {2.5, -0.2, 2.5}, 0.5)
end)
