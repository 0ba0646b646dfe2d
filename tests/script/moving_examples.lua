-- The mods `shark` and `autopilot`. `moving_test.cpp` runs this with both.
local check = require "check"
local craft = require "craft"

craft.test("a shark hunts a swimmer, and leaves one who is ashore", "ocean", function(world)
  world:fill({0, -1, 0}, {4, 0, 4}, "stone")
  local ann = world:join("ann", {at = {2.5, 1, 2.5}})
  local shark = world:spawn("shark:shark", {2, -6, 14})
  world:step(60)
  check.equal(shark:move(), "wander")
  assert(craft.distance(shark:position(), {2, -6, 14}) > 1)
  shark:teleport{2, -6, 14}
  ann:teleport{12, -1, 8}
  ann:input{jump = true}
  for _ = 1, 120 do
    if ann:health() == 20 then world:step(1) end
  end
  check.equal(ann:health(), 15)
  world:step(2)
  check.equal(table.concat(ann:seen_animations(shark), " "), "swim attack")
  ann:input{}
  ann:teleport{2.5, 1, 2.5}
  world:step(45)
  assert(shark:move() ~= "attack" and shark:in_water())
end)

craft.test("a shark strands on land", "flat", function(world)
  local shark = world:spawn("shark:shark", {0, 0, 0})
  world:step(290)
  check.equal(shark:health(), 30)
  check.near(shark:position(), {0, 0, 0}, 0.3)
  world:step(330)
  assert(not shark:alive())
end)

craft.test("sharks spawn in the deep sea", {generator = "terrain", mode = "creative"}, function(world)
  local function is_deep(x, z)
    for _, offset in ipairs{{0, 0}, {50, 0}, {-50, 0}, {0, 50}, {0, -50}} do
      if select(2, world:surface(x + offset[1], z + offset[2])) ~= "deep_sea" then return false end
    end
    return true
  end
  local x = 0
  while not is_deep(x, 0) do x = x + 100 end
  world:join("ann", {at = {x, 0, 0}})
  world:rule("mob_spawning", true)
  for _ = 1, 100 do
    if #world:entities("shark:shark") == 0 then world:step(20) end
  end
  local shark = assert(world:entities("shark:shark")[1])
  assert(shark:in_water())
  check.near(shark:position()[2], -12, 8.5)
end)

craft.test("an autopilot steers by the craft's parts", "ocean", function(world, reload)
  world:wind{0, 0, 0}
  local boat = world:spawn_vehicle("ship", {0, 0, 0})
  boat:fill({-4, 6, -2}, {4, 12, -2}, "air")
  boat:set({0, 0, 5}, "propeller[facing=south]")
  boat:set({0, 3, 1}, "autopilot:autopilot")
  boat:trim()
  local ann = world:join("ann", {at = {9, 0, 0}})
  assert(ann:say("/waypoint 0 -40"):find("take the helm first"))
  ann:sit(boat)
  ann:say("/waypoint 0 -40")
  check.equal(ann:say("/waypoint 60 -70"), "Waypoints on the route: 2")
  ann:stand_up()
  craft.click(world, ann, boat, {-0.5, 3, 2.5}, {0, 3, 1})
  world:step(40)
  world = reload()
  boat = world:groups()[1]
  local nearest = math.huge
  for _ = 1, 100 do
    if boat.data.autopilot_on then world:step(10) end
    nearest = math.min(nearest, craft.distance(boat:center(), {0, 0, -40}))
  end
  assert(nearest < 13, nearest)
  check.near(craft.distance(boat:center(), {60, 0, -70}), 10, 3)
  check.equal(boat:control().throttle, 0)
end)
