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

test("a stranger aboard does not keep a claimed ship going", "ocean", function(world)
  local ship, sailor = under_way(world)
  sailor:say("/claim ship")
  sailor:leave()
  world:step(400)
  local at = ship:center()
  world:join("stranger", {at = ship:to_world{0.5, 3, 4.8}, operator = false})
  world:step(200)
  assert(craft.distance(at, ship:center()) < 3)
end)

for _, y in ipairs{-1, 3} do
  test("a ship stops short of a jetty one block thick at a height of " .. y, "ocean", function(world)
    world:wind{9, 0, 0}
    world:fill({-40, y, -83}, {40, y, -80}, "oak_planks")
    local ship = craft.spawn(world, "ship", {0, 0, 0})
    ship:control{throttle = 1, heading = 0}
    world:step(700)
    assert(ship:center()[3] > -71 and ship:center()[3] < -40, ship:center()[3])
  end)
end

for name, lay_out in pairs{
  ["a wall of two blocks"] = function(world) world:fill({100, 0, -30}, {100, 1, 30}, "stone") end,
  ["a cliff"] = function(world) world:fill({100, -10, -30}, {130, -1, 30}, "air") end,
  ["a pond"] = function(world)
    world:fill({100, -2, -8}, {112, -1, 8}, "air")
    for x = 100, 112 do
      for z = -8, 8 do for y = -2, -1 do world:set_fluid({x, y, z}, "water", 8) end end
    end
  end,
} do
  test("a car takes steps of one block, and stops short of " .. name, "flat", function(world)
    world:fill({30, 0, -30}, {40, 0, 30}, "stone")
    lay_out(world)
    local car = craft.spawn(world, "car", {0.5, 0, 0.5}, "east")
    car:control{throttle = 1, heading = 90}
    world:step(400)
    assert(speed(car) < 0.3 and car:center()[1] > 70 and car:center()[1] < 97, car:center()[1])
  end)
end

test("a plane turns away from a wall that it cannot climb over", "flat", function(world)
  world:fill({-60, 0, -603}, {60, 150, -602}, "stone")
  local plane = craft.spawn(world, "plane", {0.5, 0, 0.5})
  local blocks = plane:block_count()
  world:step(20)
  plane:control{throttle = 1, heading = 0, height = 40}
  world:step(700)
  check.equal(plane:block_count(), blocks)
  assert(speed(plane) > 20)
end)

test("a stranger nearby does not set a claimed raft adrift", {generator = "ocean", unload = true}, function(world)
  world:wind{0, 0, 9}
  world:fill({0, 0, 0}, {6, 0, 6}, "oak_planks")
  world:fill({1, 1, 2}, {5, 4, 2}, "white_wool")
  local raft = world:assemble({0, 0, 0}, {6, 4, 6})
  local owner = world:join("owner", {at = {3.5, 1, 5.5}, operator = false})
  world:step(10)
  owner:say("/claim ship")
  owner:leave()
  world:set({40, 0, 0}, "stone")
  world:join("stranger", {at = {40.5, 1, 0.5}, operator = false})
  world:step(600)
  assert(speed(raft) < 0.1 and raft:center()[3] < 12, raft:center()[3])
end)

test("a set helm moves nothing that has no parts", "ocean", function(world)
  local raft = craft.build(world, {0, -1, 0}, {4, -1, 4}, "oak_planks")
  raft:control{throttle = 1, steer = 1, climb = 1}
  world:step(200)
  check.near(raft:center(), {2.5, -0.2, 2.5}, 0.5)
end)
