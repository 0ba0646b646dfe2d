local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, speed, tilt = craft.test, craft.speed, craft.tilt

-- A player at the controls of a group, who can be saved and loaded with it.
local function board(world, group, feet, seat)
  local driver = world:join("driver", {at = group:to_world(feet)})
  craft.click(world, driver, group, feet, seat)
  check.equal(driver:seat(), group)
  return driver
end

local function reloaded(reload, group, input)
  local before, at = speed(group), group:center()
  local world = reload()
  local driver = world:join("driver")
  group = driver:seat()
  check.near(group:center(), at, 1e-6)
  driver:input(input)
  world:step(1)
  check.near(speed(group), before, 0.05 * before + 0.5)
  return world, driver, group
end

local function box_on_wheels(world, block)
  world:fill({-1, 0, -2}, {1, 1, 2}, block)
  for x = -2, 2, 4 do
    for z = -2, 2, 4 do world:set({x, 0, z}, "wheel") end
  end
  world:set({0, 2, -1}, "helm")
end

for _, block in ipairs{"oak_planks", "stone_bricks"} do
  test("a plain box of " .. block .. " on four wheels drives, steers, brakes, reverses and parks", "flat", function(world)
    box_on_wheels(world, block)
    local player = world:join("driver", {at = {0.5, 2, 1.5}})
    right_click(world, player, {0.5, 2.5, -0.5})
    player:order("assemble")
    player:close_menu()
    local car = world:groups()[1]
    world:step(20)
    player:input{use = true, sneak = true}
    world:step(3)
    check.equal(player:seat(), nil)
    player:input{}
    world:step(3)
    right_click(world, player, car:to_world{2.5, 2.5, 1.5})
    check.equal(player:seat(), car)
    player:input{forward = 1}
    world:step(300)
    assert(speed(car) > 18 and car:center()[3] < -150 and math.abs(car:center()[1]) < 2 and tilt(car) < 2, speed(car))
    check.equal(player:gauges().readings, "Gear 4")
    check.near(player:gauges().speed, speed(car), 0.3)
    player:input{forward = 1, right = 1}
    world:step(80)
    assert(craft.axis(car, {0, 0, -1})[1] > 0.7 and tilt(car) < 5)
    player:input{jump = true}
    world:step(70)
    assert(speed(car) < 0.05)
    player:input{forward = -1}
    world:step(60)
    assert(car:velocity()[1] < -2)
    player:input{sneak = true}
    world:step(120)
    check.equal(player:standing_on(), car)
    assert(car:asleep())
    car:moor()
    check.equal(world:count({-400, 0, -400}, {400, 1, 0}, "wheel"), 4)
  end)
end

-- A foot of open ground that rises six blocks or more, a block at a time, in the fifty to its north.
local function find_hill(world)
  local function is_hill(x, z, foot)
    for step = -4, 56 do
      for side = -3, 3 do
        local here = world:surface(x + side, z - step)
        if math.abs(world:surface(x + side, z - step - 1) - here) > 1 then return false end
        if here < 1 or math.abs(world:surface(x, z - step) - here) > 1 then return false end
      end
    end
    local function has(name) return world:count({x - 3, foot - 5, z - 56}, {x + 3, foot + 40, z + 4}, name) > 0 end
    for _, wood in ipairs{"oak", "birch", "spruce", "acacia", "jungle", "dark_oak"} do
      if has(wood .. "_leaves") then return false end
    end
    return not has("cactus") and not has("packed_ice")
  end
  for z = 0, 3000, 12 do
    for x = -1500, 1500, 12 do
      local foot = world:surface(x, z)
      if foot > 1 and world:surface(x, z - 50) >= foot + 6 and is_hill(x, z, foot) then return x, foot, z end
    end
  end
end

for seed = 1, 3 do
  test("the car climbs one-block steps on generated hills, seed " .. seed, {seed = tostring(seed)}, function(world, reload)
    local x, foot, z = find_hill(world)
    local car = craft.spawn(world, "car", {x + 0.5, foot + 1, z + 0.5})
    world:step(40)
    local driver = board(world, car, {0.5, 1, 0.5}, {-1, 1, -1})
    for tick = 1, 300 do
      driver:input{forward = 1, right = craft.steer(car, {x, 0, z - 90})}
      world:step(1)
      if tick == 60 then world, driver, car = reloaded(reload, car, {forward = 1}) end
      if car:center()[3] < z - 50 then break end
    end
    assert(car:center()[3] < z - 50 and car:center()[2] > foot + 6, table.concat(car:center(), " "))
    check.equal(driver:health() + car:block_count(), 20 + 37)
  end)
end

test("the car climbs a flight of whole blocks from a standstill, and a wall stops it", "flat", function(world)
  for step = 0, 5 do world:fill({-8, step, -40}, {8, step, -6 - 3 * step}, "stone") end
  world:fill({-8, 6, -40}, {8, 9, -36}, "bedrock")
  world:rule("impact_damage", false)
  local car = craft.spawn(world, "car", {0.5, 0, 0.5})
  local driver = board(world, car, {0.5, 1, 0.5}, {-1, 1, -1})
  driver:input{forward = 1}
  world:step(260)
  assert(car:center()[2] > 7 and car:center()[3] < -30 and tilt(car) < 10, table.concat(car:center(), " "))
  check.equal(driver:gauges().trouble, "Something is in its way, or under it")
end)

test("the ship rounds a buoy, whatever the wind, and parks", "ocean", function(world, reload)
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  local buoy = {0.5, 0, -69.5}
  world:fill({0, -32, -70}, {0, 2, -70}, "red_concrete")
  world:step(40)
  local driver = board(world, ship, {0.5, 3, 4.8}, {0, 3, 3})
  local swept, fastest, last = 0, 0, math.pi / 2
  for leg, mark in ipairs{{25, 0, -70}, {0, 0, -98}, {-25, 0, -70}, {0, 0, -20}} do
    for tick = 1, 1600 do
      driver:input{forward = 1, right = craft.steer(ship, mark)}
      world:step(1)
      local at = ship:center()
      local bearing = math.atan(at[3] - buoy[3], at[1] - buoy[1])
      swept, last = swept + (bearing - last + math.pi) % (2 * math.pi) - math.pi, bearing
      fastest = math.max(fastest, speed(ship))
      assert(tilt(ship) < 20 and craft.distance(at, buoy) > 10)
      if leg == 1 and tick == 150 then world, driver, ship = reloaded(reload, ship, {forward = 1}) end
      if craft.distance(at, mark) < 10 then break end
      assert(tick < 1600, "it misses mark " .. leg)
    end
  end
  check.near(swept, -2 * math.pi, 0.4)
  assert(fastest > 5, fastest)
  driver:input{sneak = true}
  world:step(200)
  assert(speed(ship) < 0.25)
end)

test("a helm alone steers a raft slowly, and a propeller drives it until it is gone", "ocean", function(world)
  world:fill({-2, -1, -4}, {2, 0, 4}, "oak_planks")
  world:set({0, 1, 0}, "helm")
  local raft = world:assemble({-2, -1, -4}, {2, 1, 4})
  world:step(60)
  local driver = board(world, raft, {2.5, 2, 6}, {2, 2, 4})
  driver:input{forward = 1, right = -1}
  world:step(200)
  check.near(speed(raft), 1.9, 0.3)
  assert(craft.axis(raft, {0, 0, -1})[1] < -0.8)
  check.equal(driver:gauges().trouble, "With only a helm it is slow: add sails or a propeller")
  driver:input{forward = 1}
  raft:set({2, 2, 8}, "propeller[facing=south]")
  world:step(40)
  check.equal(driver:gauges().trouble, "Its propellers are out of the water")
  raft:set({2, 2, 8}, "air")
  raft:set({2, 0, 9}, "propeller[facing=south]")
  world:step(300)
  -- There 150 kN x (1 - v / 16) meet the drag of a blunt 6.1 m² and the friction of 80 m².
  check.near(speed(raft), 5.94, 0.2)
  assert(tilt(raft) < 10)
  raft:set({2, 0, 9}, "air")
  world:step(400)
  assert(speed(raft) < 2.3, speed(raft))
end)

test("ballast takes a boat under, and is blown when it is left", "ocean", function(world)
  world:fill({-1, -1, -2}, {1, 0, 2}, "oak_planks")
  world:fill({0, -2, -1}, {0, -2, 1}, "ballast")
  world:set({0, 1, 0}, "helm")
  local boat = world:assemble({-1, -2, -2}, {1, 1, 2})
  world:step(100)
  local driver = board(world, boat, {1.5, 3, 4}, {1, 3, 2})
  driver:input{sprint = true}
  world:step(200)
  assert(boat:center()[2] < -6)
  driver:leave()
  world:step(900)
  assert(boat:center()[2] > -2)
end)

test("the plane takes off, turns, flies on after a reload, and lands", "flat", function(world, reload)
  local plane = craft.spawn(world, "plane", {0.5, 0, 0.5})
  world:step(20)
  local driver = board(world, plane, {1.5, 1.6, 0.5}, {0, 1, -1})
  check.equal(driver:gauges().trouble, "")
  driver:input{forward = 1, jump = true}
  repeat
    world:step(1)
    assert(plane:center()[3] > -90, "the run is too long")
  until plane:center()[2] > 5
  world:step(150)
  assert(plane:center()[2] > 40, plane:center()[2])
  world, driver, plane = reloaded(reload, plane, {forward = 1, jump = true})
  driver:input{forward = 1}
  world:step(80)
  local height = plane:center()[2]
  driver:input{forward = 1, right = 1}
  world:step(200)
  assert(plane:velocity()[1] > 20)
  check.near(tilt(plane), 35, 5)
  check.near(plane:center()[2], height, 8)
  local blocks = plane:block_count()
  driver:input{sprint = true}
  for _ = 1, 100 do
    world:step(10)
    if plane:center()[2] < 4 then break end
  end
  driver:input{forward = -1}
  world:step(100)
  driver:input{}
  world:step(100)
  assert(speed(plane) < 0.1 and tilt(plane) < 3 and plane:block_count() == blocks)
  plane:fill({0, 0, -3}, {0, 0, 2}, "iron_block")
  world:step(10)
  assert(driver:gauges().trouble:find("Too heavy to fly"))
end)

test("the airship flies 5 km with a passenger walking about, and lands", {generator = "terrain", seed = "3", unload = true}, function(world, reload)
  local ground = math.max(world:surface(0, 0), 0)
  local ship = craft.spawn(world, "airship", {0.5, ground + 40, 0.5})
  local blocks = ship:block_count()
  local driver = board(world, ship, {0.5, 1, -1}, {0, 1, -3})
  local guest = world:join("guest", {at = ship:to_world{0.5, 1, 2.5}, latency_ms = 150})
  local function ground_ahead(far)
    local at, highest = ship:center(), 0
    for ahead = 0, far, 10 do highest = math.max(highest, (world:surface(math.floor(at[1]), math.floor(at[3]) - ahead))) end
    return highest
  end
  local walked = 0
  for second = 1, 500 do
    local room = ship:center()[2] - ground_ahead(500)
    local input = {forward = room > 30 and 1 or 0, right = craft.steer(ship, {0, 0, -9000}), jump = room < 50, sprint = room > 90}
    driver:input(input)
    guest:look_at(ship:to_world{0.5, 2.6, -50})
    guest:input{forward = second % 2 == 0 and -0.7 or 0.7}
    local from = ship:to_local(guest:position())
    world:step(20)
    walked = walked + craft.distance(from, ship:to_local(guest:position()))
    check.equal(guest:standing_on(), ship)
    check.equal(guest:corrections(), 0)
    assert(tilt(ship) < 4)
    if second == 120 then
      world, driver, ship = reloaded(reload, ship, input)
      guest = world:join("guest", {latency_ms = 150})
    end
    if ship:center()[3] < -5000 then break end
  end
  assert(ship:center()[3] < -5000 and walked > 500, ship:center()[3])
  guest:input{}
  driver:input{}
  world:step(300)
  driver:input{sprint = true}
  world:step(900)
  driver:input{sneak = true}
  world:step(200)
  assert(ship:center()[2] < ground_ahead(0) + 20 and speed(ship) < 0.3, ship:center()[2])
  check.equal(ship:block_count(), blocks)
  check.equal(guest:health(), 20)
end)

-- 25 planks, a helm and a post, which weigh 15.5 t; and 12 balloons that are well off their middle.
local function cabin(world)
  world:fill({0, 0, 0}, {4, 0, 4}, "oak_planks")
  world:set({2, 1, 0}, "helm")
  world:fill({4, 1, 4}, {4, 3, 4}, "oak_fence")
  world:fill({2, 4, 2}, {5, 4, 4}, "balloon")
  return world:assemble({0, 0, 0}, {5, 4, 4})
end

test("a cabin under enough balloons rises level and holds its height; under too few, it says so", "flat", function(world)
  local ship = cabin(world)
  world:step(20)
  local driver = board(world, ship, {2.5, 1, 2.5}, {2, 1, 0})
  driver:input{jump = true}
  world:step(60)
  assert(ship:center()[2] < 1.5)
  check.equal(driver:gauges().trouble, "Too heavy to rise: it weighs 15.5 t, and can lift 12.0 t. Balloons to add: 6")
  ship:fill({2, 4, 1}, {5, 4, 1}, "balloon")
  ship:fill({2, 4, 0}, {3, 4, 0}, "balloon")
  for _ = 1, 200 do
    world:step(1)
    assert(tilt(ship) < 3)
  end
  driver:input{}
  world:step(100)
  local height = ship:center()[2]
  assert(height > 35)
  driver:input{sneak = true}
  world:step(1200)
  check.near(ship:center()[2], height, 0.3)
  assert(ship:asleep() and tilt(ship) < 1)
  ship:fill({2, 4, 0}, {3, 4, 4}, "air")
  world:step(60)
  assert(ship:center()[2] < height - 10)
end)

test("thrusters lift a platform while someone flies it, and set it down", "flat", function(world)
  world:fill({0, 1, 0}, {4, 1, 4}, "oak_planks")
  world:set({2, 2, 1}, "seat")
  for x = 0, 4, 4 do
    for z = 0, 4, 4 do world:set({x, 0, z}, "thruster[facing=down]") end
  end
  world:set({2, 1, 5}, "thruster[facing=south]")
  local platform = world:assemble({0, 0, 0}, {4, 2, 5})
  local driver = board(world, platform, {2.5, 2, 3.5}, {2, 2, 1})
  driver:input{jump = true, forward = 1}
  world:step(100)
  assert(platform:center()[2] > 15 and platform:velocity()[3] < -15 and tilt(platform) < 3)
  driver:input{sneak = true}
  world:step(700)
  assert(platform:asleep() and platform:center()[2] < 2 and platform:block_count() == 31)
end)

test("the same four balloons are removed by hand, blast, fire and script", "void", function(world)
  local spots = {{-6, 4, 0}, {-6, 4, 8}, {10, 4, 0}, {10, 4, 8}}
  local function make(z, with)
    local cells = {}
    local function add(x, y, at, block) cells[#cells + 1] = {{x, y, at}, block} end
    for x = -6, 10 do
      for at = 0, 8 do add(x, 3, at, (x + at) % 2 == 0 and "obsidian" or "air") end
    end
    for x = 1, 3 do add(x, 4, 4, "balloon") end
    for _, p in ipairs(with and spots or {}) do add(p[1], p[2], p[3], "balloon") end
    local group = world:spawn_group(cells, {at = {0, 0, z}})
    group:drive({0, 0, 0})
    return group
  end
  local plain = make(0)
  local player = world:join("hand", {at = {0.5, 4, 0.5}})
  player:set_mode("creative")
  local ways = {
    function(group, p)
      player:teleport(group:to_world{p[1] + (p[1] < 0 and 2.5 or -1.5), 4, p[3] + 0.5})
      world:step(3)
      player:look_at(group:to_world{p[1] + 0.5, p[2] + 0.5, p[3] + 0.5})
      player:input{attack = true}
      world:step(2)
      player:input{}
    end,
    function(group, p)
      while group:get(p) == "balloon" do world:explode(group:to_world{p[1] + 0.5, p[2] + 1.1, p[3] + 0.5}, 1.2) end
    end,
    function(group, p)
      while group:get(p) == "balloon" do
        group:ignite(p)
        world:step(10)
      end
    end,
    function(group, p) group:set(p, "air") end,
  }
  for index, remove in ipairs(ways) do
    local group = make(30 * index, true)
    check.equal(group:lift(), 7000)
    for _, p in ipairs(spots) do remove(group, p) end
    world:step(2)
    check.equal(group:lift(), plain:lift())
    check.near(group:mass(), plain:mass(), 1e-6)
    check.near(group:to_local(group:center()), plain:to_local(plain:center()), 1e-6)
  end
end)

test("a player leaves a seat in a cabin two blocks high at 20 m/s", "void", function(world)
  world:fill({0, 0, 0}, {4, 3, 4}, "oak_planks")
  world:fill({1, 1, 1}, {3, 2, 3}, "air")
  world:set({1, 1, 1}, "seat")
  local box = world:assemble({0, 0, 0}, {4, 3, 4})
  box:drive({0, 0, 0})
  local player = world:join("rider", {at = {3.5, 1, 3.5}, latency_ms = 150})
  local other = world:join("other", {at = {2.5, 1, 3.5}})
  box:drive({20, 0, 0}, {0, 0.2, 0})
  world:step(20)
  player:input{forward = 0}
  craft.click(world, other, box, {1.5, 1, 2.8}, {1, 1, 1})
  other:input{sneak = true}
  world:step(5)
  box:drive({0, 0, 0})
  world:step(10)
  right_click(world, player, box:to_world{1.5, 1.2, 1.5})
  check.equal(player:seat(), box)
  other:input{}
  right_click(world, other, box:to_world{1.5, 1.2, 1.5})
  check.equal(other:seat(), nil)
  box:drive({20, 0, 0}, {0, 0.2, 0})
  world:step(40)
  player:input{sneak = true}
  for _ = 1, 6 do
    world:step(10)
    check.equal(player:seat(), nil)
    check.near(box:to_local(player:position()), {2.5, 1, 1.5}, 0.01)
  end
  check.equal(player:standing_on(), box)
  check.equal(player:corrections() + player:health(), 20)
end)

test("a seat takes its sitter along in a split, and lets go when it is gone", "flat", function(world)
  local bench = craft.build(world, {0, 0, 0}, {8, 0, 1}, "oak_planks")
  bench:set({8, 1, 0}, "seat")
  local player = board(world, bench, {6.5, 1, 0.5}, {8, 1, 0})
  check.equal(player:gauges().trouble, "It is aground: it needs water, wheels, wings or balloons")
  local piece = bench:remove_blocks({{6, 0, 0}, {6, 0, 1}})[1]
  world:step(5)
  check.equal(player:seat(), piece)
  piece:set({8, 1, 0}, "air")
  world:step(10)
  check.equal(player:seat(), nil)
  check.equal(player:standing_on(), piece)
end)

test("the crane lifts a crate, swings it round and sets it down", "flat", function(world)
  local jib = craft.spawn(world, "crane", {0.5, 0, 0.5})
  local crate = craft.build(world, {0, 0, -8}, {0, 0, -8}, "barrel")
  world:step(40)
  local driver = board(world, jib, {1.5, 3, -0.5}, {0, 3, -1})
  local function hold(input, ticks)
    driver:input(input)
    world:step(ticks)
    driver:input{}
    world:step(20)
  end
  hold({jump = true}, 3)
  hold({forward = 1}, 60)
  check.near(crate:center(), {0.5, 5, -7.5}, 0.4)
  hold({right = 1}, 72)
  world:step(100)
  hold({forward = -1}, 80)
  hold({jump = true}, 3)
  world:step(60)
  check.near(crate:center(), {8.5, 0.5, 0.5}, 2.5)
  check.equal(#world:joints(), 1)
  assert(tilt(jib) < 1)
end)

craft.test("a car tows a cart round a bend, and stops it", "flat", function(world)
  local car = craft.spawn(world, "car", {0.5, 0, 0.5})
  world:fill({-1, 0, 7}, {1, 0, 10}, "oak_planks")
  for _, p in ipairs{{-2, 0, 7}, {2, 0, 7}, {-2, 0, 10}, {2, 0, 10}} do world:set(p, "wheel") end
  local cart = world:assemble({-2, 0, 7}, {2, 0, 10})
  world:step(20)
  world:link(cart, car, {kind = "rope", at = {0.5, 0.5, 7}, to = car:to_world{0.5, 0.5, 3}})
  local driver = world:join("driver")
  craft.click(world, driver, car, {0.5, 1, 0.5}, {-1, 1, -1})
  driver:input{forward = 1}
  world:step(200)
  assert(craft.speed(cart) > 15, craft.speed(cart))
  driver:input{forward = 0.5, right = 0.5}
  world:step(200)
  assert(craft.tilt(cart) < 10 and math.abs(cart:center()[1]) > 30)
  driver:input{jump = true}
  world:step(200)
  assert(craft.speed(cart) < 0.3 and cart:block_count() == 16)
end)

craft.test("the helm says that joined balloons do not answer it", "flat", function(world)
  world:set({2, 1, 0}, "helm")
  world:fill({0, 0, 0}, {4, 0, 4}, "oak_planks")
  local cabin = world:assemble({0, 0, 0}, {4, 1, 4})
  world:link(cabin, craft.build(world, {0, 4, 0}, {4, 5, 4}, "balloon"), {kind = "weld"})
  local pilot = world:join("pilot")
  craft.click(world, pilot, cabin, {2.5, 1, 2.5}, {2, 1, 0})
  world:step(20)
  assert(pilot:gauges().trouble:find("build them on"))
end)
