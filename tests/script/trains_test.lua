-- Bogies, couplers and the rails that take and give signals.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local railway = require "railway"

local bogie, car_at, is_on_rails, run_until = railway.bogie, railway.car, railway.is_on_rails, railway.run_until

-- A locomotive at `z` on the line x = 0, and wagons behind it.
local function train_at(world, z, count)
  local cars = {}
  for index = 1, count do cars[index] = car_at(world, {0, 0, z + 9 * (index - 1)}, index == 1) end
  world:step(4)
  return cars
end

local function check_whole(world, cars)
  for index, car in ipairs(cars) do assert(is_on_rails(car), "car " .. index .. " has derailed") end
  check.equal(#world:joints(), #cars - 1, "couplings")
end

craft.test("a driver starts, coasts, brakes and reverses, and the parked train sleeps", "flat", function(world)
  railway.line(world, 0, 0, -80, 20)
  local loco = train_at(world, 0, 1)[1]
  local driver = world:join("driver")
  driver:sit(loco, railway.seat)
  world:step(3)
  driver:input{forward = 1}
  world:step(62)
  check.near(loco:velocity(), {0, 0, -6}, 0.9, "after 3 s at 2 m/s²")
  check.near(loco:center()[1], 0.5, 0.01)
  driver:input{}
  world:step(3)
  local speed = craft.speed(loco)
  world:step(20)
  check.near(craft.speed(loco), speed - 0.1, 0.1, "coasting")
  local from = loco:center()[3]
  driver:input{jump = true}
  world:step(50)
  check.near(from - loco:center()[3], speed ^ 2 / 6, 1, "the braking distance at 3 m/s²")
  driver:input{forward = -1}
  world:step(20)
  assert(loco:velocity()[3] > 0.8)
  check.equal(driver:gauges().trouble, "")
  driver:input{}
  driver:stand_up()
  run_until(world, 150, "it sleeps", function() return loco:asleep() end)
  assert(is_on_rails(loco))
end)

craft.test("a wagon runs down a slope as its height says, and a braked one holds and sleeps", "flat", function(world, reload)
  world:fill({0, 0, 0}, {0, 3, 12}, "stone")
  railway.line(world, 0, 4, 0, 12)
  railway.line(world, 0, 0, -90, -25)
  local navvy = railway.navvy(world, 64)
  navvy:give("cobblestone", 64)
  railway.lay(world, navvy, {0, 4, 0}, {0, 0, -1}, {0, 0, -25})
  navvy:teleport{6, 0, 0}
  local wagon = car_at(world, {0, 4, 5})
  world:step(3)
  local height = wagon:center()[2]
  wagon:set_velocity{0, 0, -2}
  run_until(world, 200, "it is on the slope", function() return wagon:center()[3] < -5 end)
  wagon:configure(bogie, {brake = 1})
  run_until(world, 200, "it sleeps", function() return wagon:asleep() end)
  local id, parked = wagon:id(), wagon:center()
  assert(craft.tilt(wagon) > 7 and parked[2] < height)
  world = reload()
  wagon = world:group(id)
  world:step(20)
  check.near(wagon:center(), parked, 0.001)
  assert(wagon:asleep())
  wagon:configure(bogie, {brake = 0})
  run_until(world, 200, "it is down", function() return wagon:center()[3] < -28 end)
  local ideal = math.sqrt(2 * 9.81 * (parked[2] - wagon:center()[2]))
  check.near(craft.speed(wagon), 0.94 * ideal, 0.06 * ideal)
end)

-- North along x = 0 to z = -12, east to x = 14, and north again.
local function lay_sharp_corners(world)
  railway.line(world, 0, 0, -11, 34)
  world:set({0, 0, -12}, "rail[shape=south_east]")
  world:fill({1, 0, -12}, {13, 0, -12}, "rail[shape=east_west]")
  world:set({14, 0, -12}, "rail[shape=north_west]")
  railway.line(world, 14, 0, -60, -13)
end

craft.test("a train is pulled and pushed through sharp corners at a crawl", "flat", function(world)
  lay_sharp_corners(world)
  local cars = train_at(world, -5, 3)
  cars[1]:configure(bogie, {throttle = 1, top_speed = 2.5})
  run_until(world, 600, "the last car is through", function() return cars[3]:center()[3] < -17 end)
  check_whole(world, cars)
  check.near(cars[3]:center()[1], 14.5, 0.05)
  cars[1]:configure(bogie, {throttle = -1})
  run_until(world, 700, "the locomotive is back", function() return cars[1]:center()[3] > -6 end)
  check_whole(world, cars)
end)

craft.test("too fast for a corner it derails, and the driver puts it back", "flat", function(world)
  lay_sharp_corners(world)
  local loco = train_at(world, 20, 1)[1]
  local driver = world:join("driver", {operator = false})
  driver:sit(loco, railway.seat)
  world:step(3)
  driver:input{forward = 1}
  run_until(world, 200, "the gauges warn", function() return driver:gauges().trouble:find("Too fast") end)
  assert(is_on_rails(loco))
  run_until(world, 200, "it derails", function() return not is_on_rails(loco) end)
  driver:input{}
  world:step(80)
  assert(driver:gauges().trouble:find("too fast for the curve"))
  driver:input{jump = true}
  run_until(world, 60, "it is back", function() return is_on_rails(loco) end)
end)

craft.test("it derails at the end of the line, and the track tool puts it back", "flat", function(world)
  railway.line(world, 0, 0, -8, 8)
  local wagon = train_at(world, 0, 1)[1]
  wagon:configure(bogie, {throttle = 0.4})
  run_until(world, 100, "it derails", function() return not is_on_rails(wagon) end)
  run_until(world, 200, "it lies still", function() return craft.speed(wagon) < 0.05 end)
  assert(wagon:center()[2] < 1)
  wagon:configure(bogie, {throttle = 0})
  local builder = Builder.new(world)
  builder:hold("track_tool")
  builder:click({0, 0, 4}, wagon)
  world:step(10)
  assert(is_on_rails(wagon) and wagon:center()[2] > 1.5)
end)

craft.test("a train climbs and descends the steps of ordinary rails", "flat", function(world)
  railway.line(world, 0, 0, -9, 22)
  world:set({0, 0, -10}, "rail[shape=ascending_north]")
  world:fill({0, 0, -20}, {0, 0, -11}, "stone")
  railway.line(world, 0, 1, -20, -11)
  world:set({0, 0, -21}, "rail[shape=ascending_south]")
  railway.line(world, 0, 0, -70, -22)
  local cars = train_at(world, -2, 3)
  cars[1]:configure(bogie, {throttle = 0.4})
  local highest = 0
  run_until(world, 400, "the last car is over", function()
    highest = math.max(highest, cars[3]:center()[2])
    return cars[3]:center()[3] < -26
  end)
  check_whole(world, cars)
  check.near(highest - cars[3]:center()[2], 1, 0.05)
end)

craft.test("a car of one bogie takes a switch as it is set, which waits for it", "flat", function(world)
  railway.line(world, 0, 0, -20, 10)
  world:fill({-14, 0, -6}, {-1, 0, -6}, "rail[shape=east_west]")
  world:set({0, 0, -6}, "rail_switch[facing=north]")
  world:fill({0, 1, 0}, {0, 1, 0}, "motor_bogie")
  local cart = world:assemble({0, 1, 0}, {0, 1, 0})
  local builder = Builder.new(world)
  builder:use{0, 0, -6}
  builder.player:teleport{5, 0, 0}
  world:step(2)
  check.equal(world:signal({0, 0, -6}, "branch"), 1)
  cart:configure({0, 0, 0}, {throttle = 0.2})
  run_until(world, 200, "it is on the branch", function() return cart:center()[1] < -4 end)
  check.near(craft.axis(cart, {0, 0, -1}), {-1, 0, 0}, 0.02)
  cart:configure({0, 0, 0}, {throttle = -0.2})
  run_until(world, 200, "it is over the switch", function() return cart:center()[1] > -0.5 end)
  world:set({4, 0, -6}, "dial")
  world:wire(world, {4, 0, -6}, world, {0, 0, -6})
  world:configure({4, 0, -6}, {share = 0})
  world:step(4)
  check.equal(world:signal({0, 0, -6}, "branch"), 1, "under the car")
  run_until(world, 200, "it is back", function() return cart:center()[3] > 0 end)
  check.equal(world:signal({0, 0, -6}, "branch"), 0)
  cart:configure({0, 0, 0}, {throttle = 0.2})
  run_until(world, 200, "it has gone straight on", function() return cart:center()[3] < -10 end)
  assert(is_on_rails(cart, {0, 0, 0}))
end)

craft.test("powered rails brake and launch a wagon, and a detector rail sees it", "flat", function(world)
  railway.line(world, 0, 0, -60, 20)
  world:fill({0, 0, -8}, {0, 0, -7}, "powered_rail")
  world:set({0, 0, -20}, "detector_rail")
  local wagon = car_at(world, {0, 0, 0})
  world:step(3)
  wagon:set_velocity{0, 0, -3}
  run_until(world, 200, "it sleeps", function() return wagon:asleep() end)
  check.near(wagon:center()[3] - 2, -7, 1, "its front bogie")
  world:set({3, 0, -7}, "dial")
  world:configure({3, 0, -7}, {share = 1})
  for z = -8, -7 do world:wire(world, {3, 0, -7}, world, {0, 0, z}) end
  check.equal(world:signal{0, 0, -20}, 0)
  run_until(world, 200, "the detector is on", function() return world:signal{0, 0, -20} == 1 end)
  assert(craft.speed(wagon) > 4)
  run_until(world, 100, "the detector is off", function() return world:signal{0, 0, -20} == 0 end)
  check.near(wagon:center()[3], -25.5, 1.5, "its tail has passed")
end)

craft.test("cars couple when they meet gently, and let go by a click or a signal", "flat", function(world)
  railway.line(world, 0, 0, -60, 60)
  local front, rear = car_at(world, {0, 0, 0}), car_at(world, {0, 0, 12})
  world:step(3)
  rear:set_velocity{0, 0, -2}
  run_until(world, 100, "they couple", function() return #world:joints() == 1 end)
  world:step(15)
  check.near(front:velocity()[3], -0.95, 0.12, "half the speed")
  check.equal(front:signal({1, 0, 8}, "coupled"), 1)
  front:configure(bogie, {brake = 1})
  world:step(20)
  local builder = Builder.new(world)
  for _, joints in ipairs{0, 1} do
    builder:use({1, 0, 8}, front)
    world:step(10)
    check.equal(#world:joints(), joints)
  end
  builder.player:teleport{6, 0, 0}
  front:set({0, 1, 7}, "dial")
  world:wire(front, {0, 1, 7}, front, {1, 0, 8})
  for _, share in ipairs{1, 0} do
    front:configure({0, 1, 7}, {share = share})
    world:step(10)
    check.equal(#world:joints(), 0)
  end
  front:configure(bogie, {brake = 0})
  rear:set_velocity{0, 0, 3}
  world:step(20)
  rear:set_velocity{0, 0, -4}
  world:step(25)
  assert(front:velocity()[3] < -1.5 and #world:joints() == 0, "a hard meeting only shunts")
end)

craft.test("a car runs onto a ferry, goes with it, and falls when its rails go", "flat", function(world)
  world:fill({0, 0, -4}, {0, 0, 12}, "stone")
  railway.line(world, 0, 1, -4, 12)
  world:fill({-2, 0, -20}, {2, 0, -5}, "stone")
  railway.line(world, 0, 1, -20, -5)
  local ferry = world:assemble({-2, 0, -20}, {2, 1, -5})
  local loco = car_at(world, {0, 1, 4}, true)
  loco:configure(bogie, {throttle = 0.3})
  run_until(world, 300, "it is aboard", function() return loco:center()[3] < -10 end)
  loco:configure(bogie, {throttle = 0})
  world:step(30)
  local place = ferry:to_local(loco:center())
  ferry:drive({1, 0.3, -1}, {0, 0.2, 0})
  world:step(60)
  check.near(ferry:to_local(loco:center()), place, 0.15)
  assert(is_on_rails(loco) and loco:center()[1] > 2)
  ferry:fill({2, 1, 0}, {2, 1, 15}, "air")
  world:step(4)
  assert(not is_on_rails(loco))
end)

craft.test("a player pushes a wagon, and a ram from the side throws it off", "flat", function(world)
  railway.line(world, 0, 0, -60, 20)
  local wagon = car_at(world, {0, 0, 0})
  local pusher = world:join("pusher", {at = {1.5, 0, 5}})
  pusher:look_at{1.5, 1.6, -50}
  pusher:input{forward = 1}
  run_until(world, 100, "it has rolled", function() return wagon:center()[3] < -2 end)
  pusher:leave()
  wagon:configure(bogie, {brake = 1})
  world:step(30)
  local z = math.floor(wagon:center()[3])
  craft.build(world, {4, 0, z - 2}, {7, 1, z + 2}, "iron_block"):set_velocity{-9, 0, 0}
  run_until(world, 40, "it derails", function() return not is_on_rails(wagon) end)
end)

craft.test("a car falls with the bridge that it stands on", "flat", function(world)
  world:fill({0, 0, 9}, {0, 5, 9}, "stone")
  world:fill({-2, 6, -8}, {2, 6, 9}, "oak_planks")
  railway.line(world, 0, 7, -8, 8)
  local wagon = car_at(world, {0, 7, 0}, true)
  run_until(world, 100, "it sleeps", function() return wagon:asleep() end)
  world:fill({0, 0, 9}, {0, 4, 9}, "air")
  local deck = world:assemble({-2, 6, -8}, {2, 7, 9})
  world:step(10)
  assert(is_on_rails(wagon))
  check.near(deck:to_local(wagon:center())[2], 2.57, 0.1)
  assert(wagon:center()[2] < 8)
end)

craft.test("a gantry runs on two lines", "flat", function(world)
  world:fill({0, 2, 0}, {6, 2, 3}, "oak_planks")
  for x = 0, 6, 6 do
    railway.line(world, x, 0, -30, 6)
    for z = 0, 3, 3 do world:set({x, 1, z}, "motor_bogie") end
  end
  local gantry = world:assemble({0, 1, 0}, {6, 2, 3})
  gantry:configure({0, 0, 0}, {throttle = 0.3})
  world:step(60)
  check.near(gantry:velocity(), {0, 0, -3}, 0.05)
end)

craft.test("a load rides along and slows a train, and a rider stands still on it", "flat", function(world)
  railway.line(world, 0, 0, -80, 20)
  local cars = train_at(world, 0, 2)
  local load = craft.build(world, {-1, 3, 7}, {1, 3, 11}, "iron_block")
  load:place({0.5, 2.6, 9.5})
  local rider = world:join("rider")
  rider:teleport(cars[1]:to_world{0.5, 1.1, 4.5})
  world:step(20)
  local spot, corrections = cars[1]:to_local(rider:position()), rider:corrections()
  cars[1]:configure(bogie, {throttle = 1})
  world:step(80)
  -- The locomotive's grip is 1.1 times its weight, less what the pull takes off its front bogie.
  local most = 1.1 * 9.81 * cars[1]:mass() / (cars[1]:mass() + cars[2]:mass() + load:mass())
  check.near(craft.speed(load), 3 * most, 0.8 * most, "after 4 s")
  check_whole(world, cars)
  check.near(cars[1]:to_local(rider:position()), spot, 0.02)
  check.equal(rider:corrections(), corrections)
end)

craft.test("a helm takes a car, and leaves its track, its bed and the next car", "flat", function(world)
  world:fill({-1, 0, -10}, {1, 0, 20}, "cobblestone")
  railway.line(world, 0, 1, -10, 20)
  for z = 0, 5, 5 do
    world:fill({-1, 2, z}, {1, 2, z + 2}, "oak_planks")
    world:set({0, 2, z + 1}, "bogie")
  end
  world:set({0, 2, 3}, "coupler[facing=south]")
  world:set({0, 2, 4}, "coupler[facing=north]")
  world:set({0, 3, 1}, "helm")
  local car = Builder.new(world):assemble{0, 3, 1}
  check.equal(car:block_count(), 11)
  check.equal(world:count({0, 1, -10}, {0, 1, 20}, "rail"), 31)
  world:step(5)
  assert(is_on_rails(car, {1, 0, 1}))
end)

craft.test("a train runs on into land that has yet to be loaded", {generator = "flat", unload = true}, function(world, reload)
  railway.line(world, 0, 0, -400, 20)
  local cars = train_at(world, 0, 2)
  cars[1]:configure(bogie, {throttle = 1, top_speed = 30})
  local ids = {cars[1]:id(), cars[2]:id()}
  world:step(150)
  local speed = craft.speed(cars[1])
  world = reload()
  cars = {world:group(ids[1]), world:group(ids[2])}
  check.near(craft.speed(cars[1]), speed, 0.01)
  run_until(world, 400, "it has gone far", function() return cars[1]:center()[3] < -300 end)
  check_whole(world, cars)
end)
