-- The rule `fuel`: budgets, engines, generators and what they drive. A pump takes 60 kW, and then lifts 2 m³/s.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function test(name, options, body)
  craft.test(name, options, function(world, reload)
    world:rule("fuel", true)
    world:wind{0, 0, 0}
    body(world, reload)
  end)
end

-- A pump at (x, 1, z) over a pond that never runs dry.
local function pump_at(world, x, z)
  world:fill({x - 1, -1, z}, {x + 1, -1, z}, "air")
  for side = -1, 1 do world:set_fluid({x + side, -1, z}, "water_source", 8) end
  world:set({x, 0, z}, "stone")
  world:set({x, 1, z}, "pump")
  world:configure({x, 1, z}, {on = true})
  return {x, 1, z}
end

local function engine_at(volume, cell, item, count)
  volume:set(cell, "engine")
  if item then volume:inventory(cell):add(item, count) end
end

local function spin_of(group) return craft.distance(select(2, group:velocity()), {0, 0, 0}) end

test("an engine burns only what is drawn, from the first tick and across a reload", "flat", function(world, reload)
  engine_at(world, {0, 0, 0}, "stick", 20)
  world:step(40)
  check.equal(world:inventory{0, 0, 0}:count("stick"), 20)
  check.equal(select(2, world:get{0, 0, 0}).lit, "false")
  local pump = pump_at(world, 10, 0)
  world:step(1)
  check.equal(world:signal(pump, "flow"), 2)
  world:step(400)
  check.equal(select(2, world:get{0, 0, 0}).lit, "true")
  check.equal(world:signal({0, 0, 0}, "load"), 0.15)
  world = reload()
  world:step(500)
  -- 45 s at 60 kW are 2.7 MJ, and a stick has 1 MJ.
  check.equal(world:inventory{0, 0, 0}:count("stick"), 17)
  check.equal(world:signal(pump, "lifted"), 90)
  world:configure({0, 0, 0}, {on = false})
  world:step(30)
  check.equal(world:signal(pump, "flow"), 0)
  check.equal(select(2, world:get{0, 0, 0}).lit, "false")
end)

test("all slow evenly when short, also in the tick after a reload", "flat", function(world, reload)
  engine_at(world, {0, 0, 0}, "coal", 5)
  local pumps = {}
  for z = -9, 9, 2 do pumps[#pumps + 1] = pump_at(world, 4, z) end
  world:step(5)
  for _ = 1, 2 do
    for _, pump in ipairs(pumps) do check.equal(world:signal(pump, "flow"), 1.33) end
    world = reload()
    world:step(1)
  end
  engine_at(world, {0, 0, 1}, "coal", 5)
  world:step(2)
  check.equal(world:signal(pumps[1], "flow"), 2)
end)

test("power reaches 16 m, and poles carry it on", "flat", function(world)
  engine_at(world, {0, 0, 0}, "coal", 5)
  local near, far, furthest = pump_at(world, 15, 0), pump_at(world, 0, 17), pump_at(world, 70, 0)
  local function flows()
    world:step(3)
    return {world:signal(near, "flow"), world:signal(far, "flow"), world:signal(furthest, "flow")}
  end
  check.near(flows(), {2, 0, 0}, 0)
  world:set({30, 0, 0}, "power_pole")
  world:set({60, 0, 0}, "power_pole")
  check.near(flows(), {2, 0, 2}, 0)
  world:configure({30, 0, 0}, {on = false})
  check.near(flows(), {2, 0, 0}, 0)
end)

test("a player stocks an engine, which then takes coal from a chest and leaves the planks", "flat", function(world)
  local builder = Builder.new(world)
  builder:engine{0, 0, 0}
  check.equal(world:inventory{0, 0, 0}:count("coal"), 32)
  world:inventory{0, 0, 0}:clear()
  local pump = pump_at(world, 6, 0)
  builder:open_panel(pump)
  world:step(3)
  assert(builder.player:widget("power_supply").text:find("out of fuel", 1, true))
  builder.player:close_menu()
  world:set({2, 0, 0}, "chest")
  local chest = world:inventory{2, 0, 0}
  chest:add("oak_planks", 10)
  chest:add("lava_bucket", 1)
  world:step(25)
  check.equal(world:signal(pump, "flow"), 2)
  check.near({chest:count("oak_planks"), chest:count("lava_bucket"), chest:count("bucket")}, {10, 0, 1}, 0)
  builder:use{0, 0, 0}
  assert(builder.player:widget("status").text:find("Gives 60 of 400 kW", 1, true))
  builder.player:press("settings")
  assert(builder.player:widget("set:on"))
end)

test("a stranger does not tap a claim, even through a pole outside it", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  ann.player:teleport{100.5, 0, 100.5}
  ann.player:say("/claim 4")
  ann:engine{102, 0, 100}
  ann:place({110, 0, 104}, "power_pole")
  local own, strange = pump_at(world, 114, 108), pump_at(world, 114, 100)
  ann:set(own, {pours = true})
  ann:set(own, {pours = false})
  bob:set(strange, {pours = true})
  bob:set(strange, {pours = false})
  bob:open_panel(strange)
  world:step(3)
  check.near({world:signal(own, "flow"), world:signal(strange, "flow")}, {2, 0}, 0)
  assert(bob.player:widget("power_supply").text:find("someone else's", 1, true))
end)

test("a pump is worked by hand for as long as a player stands by", "flat", function(world)
  local pump = pump_at(world, 0, 0)
  world:configure(pump, {on = false})
  local builder = Builder.new(world)
  builder:use(pump)
  world:step(40)
  check.equal(select(2, world:get(pump)).running, "true")
  builder.player:teleport{30, 0, 0}
  world:step(20)
  check.equal(select(2, world:get(pump)).running, "false")
  engine_at(world, {3, 0, 3}, "coal", 1)
  builder:use(pump)
  builder.player:teleport{30, 0, 0}
  world:step(40)
  check.equal(world:signal(pump, "flow"), 2)
end)

test("a motor creeps without power, runs with it, and makes none with a generator", "flat", function(world)
  world:set({0, 0, 0}, "stone")
  world:set({0, 1, 0}, "generator")
  world:set({2, 0, 2}, "battery")
  world:fill({-2, 3, 0}, {2, 3, 0}, "oak_planks")
  world:set({0, 2, 0}, "oak_planks")
  for x = -2, 2, 4 do world:set({x, 4, 0}, "paddle") end
  local rotor = world:assemble({-2, 2, 0}, {2, 4, 0})
  world:link(rotor, nil, {at = {0.5, 1.9, 0.5}, motor = 4, torque = 20000})
  world:step(100)
  assert(spin_of(rotor) > 0.1 and spin_of(rotor) <= 1.01, spin_of(rotor))
  engine_at(world, {5, 0, 0}, "coal", 1)
  world:step(100)
  check.near(spin_of(rotor), 4, 0.05)
  check.near({world:signal{0, 1, 0}, world:signal{2, 0, 2}}, {0, 0}, 0)
end)

-- Four arms of planks round a generator at (0, y, 0) that faces south, with `tip` on each from `first` to `last`.
local function mount(world, y, first, last, tip)
  world:fill({0, 0, -1}, {0, y, -1}, "stone")
  world:set({0, y, 0}, "generator[facing=south]")
  for out = -last, last do
    local block = math.abs(out) >= first and tip or "oak_planks"
    world:set({out, y, 1}, block)
    world:set({0, y + out, 1}, block)
  end
  local builder = Builder.new(world)
  builder:use{0, y, 0}
  builder.player:leave()
  return world:groups()[1]
end

test("wings turn a generator, whose load brakes them, and a battery keeps the rest", "flat", function(world, reload)
  local id = mount(world, 7, 1, 5, "wing"):id()
  world:step(100)
  world = reload()
  world:wind{0, 0, 12}
  world:step(400)
  local free = spin_of(world:group(id))
  world:set({3, 0, -3}, "battery")
  world:step(400)
  assert(spin_of(world:group(id)) < 0.9 * free and spin_of(world:group(id)) > 0.3 * free, free)
  world:wind{0, 0, 0}
  world:step(40)
  local megajoules = world:signal{3, 0, -3} * 48
  assert(megajoules > 0.3, megajoules)
  local pump = pump_at(world, 8, -3)
  world:step(900)
  -- A m³ takes 30 kJ.
  check.near(world:signal(pump, "lifted"), megajoules / 0.03, 2)
  check.equal(world:signal(pump, "flow"), 0)
end)

test("a water wheel runs a pump while its race flows", "flat", function(world)
  world:fill({-4, -1, 1}, {4, -1, 1}, "air")
  world:fill({4, -3, 1}, {5, -1, 1}, "air")
  world:fill({0, 0, -1}, {0, 2, -1}, "stone")
  world:set({0, 2, 0}, "generator[facing=south]")
  world:fill({-2, 2, 1}, {2, 2, 1}, "oak_fence")
  world:fill({0, 0, 1}, {0, 4, 1}, "oak_fence")
  world:fill({-1, 1, 1}, {1, 3, 1}, "oak_planks")
  for _, at in ipairs{{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}} do
    world:set({at[1], 2 + at[2], 1}, "paddle")
  end
  world:fill({-4, -2, 1}, {3, -2, 1}, "stone")
  Builder.new(world):use{0, 2, 0}
  local pump = pump_at(world, 8, -6)
  world:step(60)
  check.equal(world:signal(pump, "flow"), 0)
  world:set_fluid({-2, -1, 1}, "water_source", 8)
  world:step(600)
  assert(world:signal(pump, "lifted") >= 3, world:signal(pump, "lifted"))
  world:set_fluid({-2, -1, 1}, "water_source", 0)
  world:step(200)
  check.equal(world:signal(pump, "flow"), 0)
end)

local function drive(world, design, seat, at)
  local group = craft.spawn(world, design, at or {0.5, 0, 0.5})
  local driver = Builder.new(world, "driver")
  world:step(20)
  driver:use(seat, group)
  return group, driver.player
end

test("a car runs on its engine, and says when that is dry", "flat", function(world)
  local car, driver = drive(world, "car", {-1, 1, -1})
  local engine = car:inventory{0, 0, 0}
  engine:clear()
  car:set({0, 0, 0}, "oak_planks")
  driver:input{forward = 1}
  world:step(60)
  assert(craft.speed(car) < 0.3 and driver:gauges().trouble:find("needs an engine"), driver:gauges().trouble)
  engine_at(car, {0, 0, 0})
  world:step(20)
  assert(driver:gauges().trouble:find("out of fuel"), driver:gauges().trouble)
  car:inventory{0, 0, 0}:add("coal", 64)
  world:step(200)
  assert(craft.speed(car) > 15 and driver:gauges().readings:find("of 400 kW"), craft.speed(car))
  check.equal(car:inventory{0, 0, 0}:count("coal"), 63)
end)

test("the plane takes off", "flat", function(world)
  local plane, driver = drive(world, "plane", {0, 1, -1})
  driver:input{forward = 1, jump = true}
  world:step(240)
  assert(plane:center()[2] > 10, plane:center()[2])
end)

test("the crane turns", "flat", function(world)
  local _, driver = drive(world, "crane", {0, 3, -1})
  driver:input{right = 1}
  world:step(60)
  assert(spin_of(driver:standing_on()) > 0.3)
end)

test("an airship rises on its burner, and sinks gently when that is out", "flat", function(world)
  local airship, driver = drive(world, "airship", {0, 1, -3})
  driver:input{jump = true}
  world:step(100)
  driver:input{}
  world:step(40)
  assert(airship:center()[2] > 15, airship:center()[2])
  check.equal(select(2, airship:get{0, 4, 0}).lit, "true")
  airship:configure({0, 4, 0}, {on = false})
  local blocks, fastest = airship:block_count(), 0
  for _ = 1, 500 do
    world:step(1)
    fastest = math.max(fastest, -airship:velocity()[2])
  end
  assert(fastest > 0.5 and fastest < 2, fastest)
  assert(airship:to_world{0, 0, 0}[2] < 0.2 and driver:gauges().trouble:find("burner"), driver:gauges().trouble)
  check.equal(airship:block_count(), blocks)
end)

test("a bare helm is as strong as oars", "ocean", function(world)
  local function speed_after_a_second(x, side)
    world:fill({x, 0, 0}, {x + side, 0, side}, "oak_planks")
    world:set({x + 1, 1, 1}, "helm")
    local raft = world:assemble({x, 0, 0}, {x + side, 1, side})
    world:step(60)
    raft:control{throttle = 1}
    world:step(24)
    return math.abs(raft:velocity()[3]), raft:mass()
  end
  assert(speed_after_a_second(0, 2) > 0.6)
  local speed, mass = speed_after_a_second(20, 11)
  assert(speed > 0 and speed < 1.2 * 8000 / mass, speed)
end)

test("rotors lift a craft only while its engines have fuel", "flat", function(world)
  local cells = {{{0, 1, 0}, "helm"}}
  for x = -1, 1 do for z = -1, 1 do cells[#cells + 1] = {{x, 0, z}, x == 0 and z ~= 0 and "engine" or "oak_planks"} end end
  for x = -1, 1, 2 do for z = -1, 1, 2 do cells[#cells + 1] = {{x, 1, z}, "air_propeller[facing=up]"} end end
  local drone = world:spawn_group(cells)
  drone:control{climb = 1}
  world:step(60)
  assert(drone:center()[2] < 1, drone:center()[2])
  drone:inventory{0, 0, 1}:add("coal", 2)
  world:step(100)
  assert(drone:center()[2] > 10, drone:center()[2])
end)

test("an engine on a trailer drives the boat that it is jointed to", "ocean", function(world)
  local function raft(z, block, cell)
    world:fill({0, -1, z}, {4, -1, z + 5}, "oak_planks")
    world:set({2, 0, z + 2}, block)
    if cell then world:set(cell, "propeller[facing=south]") end
    return world:assemble({0, -2, z}, {4, 0, z + 6})
  end
  local boat, barge = raft(0, "helm", {2, -2, 5}), raft(8, "engine")
  barge:inventory(barge:nearest_block({2, 1, 2}, 4, "engine")):add("coal", 4)
  boat:control{throttle = 1}
  world:step(60)
  local rowed = craft.speed(boat)
  world:link(boat, barge, {kind = "rope"})
  world:step(100)
  assert(rowed < 1.5 and craft.speed(barge) > 3, rowed .. " and " .. craft.speed(barge))
end)

test("a mill on a car makes nothing of the car's own speed", "flat", function(world)
  local mill = mount(world, 7, 1, 5, "wing")
  world:set({1, 0, -1}, "battery")
  local tower = world:assemble({0, 0, -1}, {1, 7, 0})
  local battery = tower:nearest_block({1, 0, 0}, 2, "battery")
  tower:drive{0, 0, -12}
  mill:set_velocity{0, 0, -12}
  world:step(120)
  assert(spin_of(mill) > 0.5, spin_of(mill))
  check.equal(tower:signal(battery), 0)
  world:wind{0, 0, 12}
  tower:drive{0, 0, 0}
  mill:set_velocity{0, 0, 0}
  world:step(200)
  assert(tower:signal(battery) > 0)
end)
