-- Moving parts, tools, guns, couplings and trains in one machine, and what they take under the rule `fuel`.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local railway = require "railway"
local rig = require "part_rig"

local function test(name, generator, body)
  craft.test(name, generator, function(world, reload)
    world:rule("fuel", true)
    world:wind{0, 0, 0}
    body(world, reload)
  end)
end

local function engine_at(volume, cell)
  volume:set(cell, "engine")
  volume:inventory(cell):add("coal", 20)
end

local function set_dial(volume, cell, value) volume:configure(cell, {share = 1, scale = value}) end

local function feed(world, volume, dial, value, target_volume, target, input)
  volume:set(dial, "dial")
  set_dial(volume, dial, value)
  world:wire(volume, dial, target_volume, target, {to = input})
end

-- The group that has such a block, and the block's cell.
local function holder_of(world, block)
  for _, group in ipairs(world:groups()) do
    local low, high = group:bounds()
    local cell = group:find_blocks(low, high, block)[1]
    if cell then return group, cell end
  end
  error("no group has " .. block, 2)
end

-- How far a part goes in a second.
local function rate(world, volume, cell)
  local before = volume:signal(cell, "travel")
  world:step(20)
  return volume:signal(cell, "travel") - before
end

local function weight_of(group) return group:mass() * 9.81 end

test("a slider takes its load's weight times its speed, and without an engine only what a crank gives", "flat", function(world, reload)
  local builder, slider = Builder.new(world), {0, 0, 0}
  builder:place(slider, "slider[facing=up]")
  world:fill({-1, 1, -1}, {1, 1, 1}, "iron_block")
  builder.player:teleport{6, 0, 6}
  world:configure(slider, {on = true, target = 60, most = 64, speed = 10, force = 3000})
  world:step(60)
  local weight = weight_of(world:groups()[1])
  assert(weight > 200000, weight)
  check.near(rate(world, world, slider) * weight, 2000, 600, "watts by hand")
  assert(builder.player:last_notice():find("no power", 1, true))
  builder:engine{4, 0, 0}
  world:step(40)
  world = reload()
  check.near(rate(world, world, slider) * weight, 400000, 20000, "watts of one engine")
  world:configure(slider, {speed = 0.5})
  world:step(40)
  check.near(world:signal({4, 0, 0}, "load") * 400000, weight * 0.5, 5000)
end)

for _, is_wired in ipairs{false, true} do
  test("a winch and a bearing creep without an engine, and draw once with one", "flat", function(world, reload)
    local builder, winch, bearing = Builder.new(world), {0, 30, 0}, {8, 0, 0}
    world:fill({0, 30, 1}, {1, 30, 2}, "stone")
    world:set(winch, "winch")
    local weight = weight_of(craft.build(world, {0, 0, 0}, {0, 0, 0}, "iron_block"))
    world:set(bearing, "bearing[facing=up]")
    world:fill({7, 1, 0}, {9, 1, 0}, "oak_planks")
    if is_wired then
      feed(world, world, {3, 0, 3}, 1, world, winch, "hook")
      world:wire(world, {3, 0, 3}, world, winch, {to = "drive"})
      world:wire(world, {3, 0, 3}, world, bearing, {to = "reverse"})
    end
    builder:use(bearing)
    if not is_wired then
      builder:use(winch)
      builder:use(winch)
    end
    builder.player:leave()
    world:step(40)
    local function spin() return select(2, holder_of(world, "oak_planks"):velocity())[2] end
    check.near(spin(), 0.25, 0.02)
    check.near(-rate(world, world, winch) * weight, 2000, 400, "watts by hand")
    engine_at(world, {4, 15, 0})
    world:step(20)
    world = reload()
    world:step(20)
    check.near(spin(), 1, 0.02)
    check.near(rate(world, world, winch), -1.5, 0.05)
    check.near(world:signal({4, 15, 0}, "load") * 400000, weight * 1.5, 5000)
  end)
end

test("a servo and a hinge share an engine through a split and a mooring", "flat", function(world)
  world:fill({0, 0, 0}, {14, 0, 4}, "stone_bricks")
  world:set({2, 1, 2}, "servo_bearing[facing=up]")
  world:set({2, 2, 2}, "gold_block")
  world:set({5, 1, 2}, "powered_hinge[facing=up]")
  world:fill({5, 2, 2}, {5, 3, 2}, "oak_planks")
  engine_at(world, {13, 1, 2})
  local base = world:assemble({0, 0, 0}, {14, 3, 4})
  base:configure({2, 1, 2}, {on = true, target = 170, speed = 8})
  base:configure({5, 1, 2}, {on = true, target = 80, speed = 4})
  local function rates(volume)
    world:step(20)
    return {rate(world, volume, {2, 1, 2}), rate(world, volume, {5, 1, 2})}
  end
  check.near(rates(base), {8, 4}, 0.2)
  for z = 0, 4 do base:remove_blocks{{10, 0, z}} end
  check.near(rates(base), {2, 1}, 0.2, "cut off from its engine")
  holder_of(world, "engine"):moor()
  base:moor()
  check.near(rates(world), {8, 4}, 0.2, "ashore")
end)

test("a spring that a wire winds while it is held throws only with power", "flat", function(world)
  local builder, heights = Builder.new(world), {}
  for index, x in ipairs{0, 60} do
    local spring = {x, 0, 0}
    world:set(spring, "spring[facing=up]")
    world:set({x, 1, 0}, "oak_planks")
    if index == 2 then engine_at(world, {x - 3, 0, 0}) end
    world:configure(spring, {most = 8, stiffness = 50})
    feed(world, world, {x + 3, 0, 0}, 0, world, spring, "target")
    feed(world, world, {x + 5, 0, 0}, 1, world, spring, "on")
    builder:press(spring, "take")
    set_dial(world, {x + 3, 0, 0}, 3)
    world:step(70)
    set_dial(world, {x + 5, 0, 0}, 0)
    heights[index] = 0
    for _ = 1, 12 do
      world:step(1)
      heights[index] = math.max(heights[index], world:signal(spring, "travel"))
    end
  end
  -- A crank gives 7 kJ in that time, which wind it by 0.53 m.
  assert(heights[1] < 1 and heights[2] > 3, table.concat(heights, " "))
end)

test("a script's slider needs no engine", "flat", function(world)
  local slider = world:link(craft.build(world, {0, 1, 0}, {1, 1, 1}, "stone"), nil, {kind = "slider", limits = {0, 12}, force = 1e6})
  slider:set_target(4, 2)
  world:step(70)
  check.near(slider:travel(), 4, 0.01)
end)

test("a drill on a slider on a train digs a bank into the wagon's chest, and nothing runs without an engine", "flat", function(world, reload)
  railway.line(world, 0, 0, -40, 30)
  world:fill({4, 0, -20}, {9, 3, 3}, "stone")
  local loco, wagon = railway.car(world, {0, 0, 0}, true), railway.car(world, {0, 0, 9})
  local ids, slider, chest = {loco:id(), wagon:id()}, {2, 1, 4}, {1, 1, 4}
  loco:set(slider, "slider[facing=east]")
  loco:set({3, 1, 4}, "drill[facing=east]")
  wagon:set(chest, "chest")
  loco:configure({3, 1, 4}, {on = true})
  loco:configure(slider, {on = true, target = 4, speed = 0.5, force = 20})
  loco:configure(railway.bogie, {throttle = 0.1})
  world:step(140)
  local start = loco:center()[3]
  world:step(20)
  check.near(loco:center()[3], start, 0.01)
  check.equal(world:count({4, 0, -20}, {9, 3, 3}, "air"), 0)
  local drill, cell = holder_of(world, "drill")
  check.equal(drill:signal(cell, "stopped"), 1)
  loco:configure(railway.bogie, {throttle = 0})
  check.equal(loco:signal({1, 0, 8}, "coupled"), 1)
  engine_at(wagon, {1, 1, 5})
  world:step(60)
  world = reload()
  loco, wagon = world:group(ids[1]), world:group(ids[2])
  world:step(140)
  check.equal(loco:signal(slider, "travel"), 4)
  local dug = world:count({4, 0, -20}, {9, 3, 3}, "air")
  assert(dug >= 4, dug)
  check.equal(wagon:inventory(chest):count("cobblestone"), dug)
  loco:configure(slider, {on = false, speed = 2})
  world:step(70)
  loco:configure(railway.bogie, {throttle = 0.3})
  world:step(80)
  check.near(loco:signal(railway.bogie, "speed"), 3, 0.1)
  assert(railway.is_on_rails(loco) and railway.is_on_rails(wagon))
end)

local function barge(world, x)
  world:fill({x, -1, 0}, {x + 8, 0, 12}, "oak_planks")
  return world:assemble({x, -1, 0}, {x + 8, 0, 12})
end

test("a turret turns and fires on a ship that a wired propeller drives", "ocean", function(world, reload)
  local ship = barge(world, 0)
  local id, servo, engine, screw = ship:id(), {4, 2, 6}, {4, 2, 10}, {4, 0, 13}
  ship:set(servo, "servo_bearing[facing=up]")
  ship:set({4, 3, 6}, "cannon[facing=north]")
  ship:inventory{4, 3, 6}:add("round_shot", 3)
  ship:inventory{4, 3, 6}:add("gunpowder", 3)
  ship:set(screw, "propeller[facing=south]")
  feed(world, ship, {2, 2, 6}, 0, ship, {4, 3, 6}, "fire")
  feed(world, ship, {6, 2, 6}, 0.5, ship, screw, "throttle")
  world:step(100)
  assert(math.abs(ship:velocity()[3]) < 0.05)
  engine_at(ship, engine)
  world:step(20)
  check.near(ship:signal(engine, "load"), 0.5 * 195 / 400, 0.01)
  ship:configure(servo, {on = true, target = 90})
  world:step(20)
  world = reload()
  ship = world:group(id)
  world:step(60)
  assert(ship:velocity()[3] < -0.5, ship:velocity()[3])
  check.equal(ship:signal(servo, "travel"), 90)
  set_dial(ship, {2, 2, 6}, 1)
  world:step(10)
  local turret, gun = holder_of(world, "cannon")
  check.equal(turret:signal(gun, "rounds"), 2)
  assert(world:entities("round_shot")[1]:position()[1] > ship:center()[1] + 20)
  world:step(40)
  check.equal(ship:signal(servo, "travel"), 90)
  assert(craft.tilt(ship) < 5)
end)

test("hoppers load a ship through connectors, afloat and moored", "ocean", function(world, reload)
  local ship = barge(world, 0)
  local id = ship:id()
  ship:set({8, 2, 6}, "hopper[facing=west]")
  ship:set({7, 2, 6}, "chest")
  ship:set({8, 3, 6}, "docking_connector[facing=east]")
  world:step(100)
  local y = math.floor(ship:to_world{8.5, 3.5, 6.5}[2])
  world:fill({10, -4, 6}, {10, y - 1, 6}, "stone")
  world:set({10, y, 6}, "docking_connector[facing=west]")
  world:set({10, y + 1, 6}, "hopper")
  world:set({10, y + 2, 6}, "chest")
  world:configure({10, y, 6}, {cargo = "send", force = 1000})
  ship:configure({8, 3, 6}, {force = 1000})
  world:inventory{10, y + 2, 6}:add("coal", 40)
  rig.wait(world, 600, "it docked", function() return ship:signal{8, 3, 6} == 1 end)
  world:step(40)
  world = reload()
  ship = world:group(id)
  world:step(40)
  local loaded = ship:inventory{7, 2, 6}:count("coal")
  assert(loaded > 5 and loaded < 30, loaded)
  ship:moor()
  world:step(340)
  check.equal(world:inventory{8, y - 1, 6}:count("coal"), 40)
end)

test("strangers who dock each keep their own power", "ocean", function(world)
  local ships = {}
  for index, name in ipairs{"ann", "bob"} do
    local builder, x = Builder.new(world, name), 11 * index
    world:fill({x, -1, 0}, {x + 8, 0, 8}, "oak_planks")
    builder:place({x + 4, 1, 7}, "helm[facing=north]")
    builder:engine{x + 4, 1, 1}
    builder:place({x + 4, 1, 4}, "servo_bearing[facing=up]")
    world:set({x + 4, 2, 4}, "oak_slab")
    local dock = {index == 1 and x + 8 or x, 1, 4}
    world:set(dock, index == 1 and "docking_connector[facing=east]" or "docking_connector[facing=west]")
    builder:set(dock, {guests = true})
    ships[index] = builder:assemble({x + 4, 1, 7}, "assemble_as_built")
  end
  local function cell_of(ship, block)
    local low, high = ship:bounds()
    return ship:find_blocks(low, high, block)[1]
  end
  rig.wait(world, 600, "they docked", function() return ships[1]:signal(cell_of(ships[1], "docking_connector")) == 1 end)
  local function rates()
    world:step(20)
    return {rate(world, ships[1], cell_of(ships[1], "servo_bearing")), rate(world, ships[2], cell_of(ships[2], "servo_bearing"))}
  end
  for _, ship in ipairs(ships) do ship:configure(cell_of(ship, "servo_bearing"), {on = true, target = 170, speed = 8}) end
  check.near(rates(), {8, 8}, 0.2)
  ships[2]:configure(cell_of(ships[2], "engine"), {on = false})
  check.near(rates(), {8, 2}, 0.2)
end)

test("a crane lifts a crate by a latch on its winch, swings it and lets it go", "flat", function(world, reload)
  local servo = {0, 0, 0}
  world:set(servo, "servo_bearing[facing=up]")
  world:fill({0, 1, 0}, {0, 8, 0}, "oak_log")
  world:fill({1, 8, 0}, {4, 8, 0}, "oak_log")
  world:set({5, 8, 0}, "winch")
  world:set({5, 4, 0}, "latch[facing=down]")
  engine_at(world, {-3, 0, 0})
  local crate = craft.build(world, {5, 0, 0}, {5, 0, 0}, "stone"):id()
  world:configure(servo, {on = true, target = 0.01, speed = 10})
  world:step(3)
  local hook = world:assemble({5, 4, 0}, {5, 4, 0})
  local jib, winch = holder_of(world, "winch")
  feed(world, world, {-3, 0, 4}, 1, jib, winch, "hook")
  feed(world, world, {-3, 0, 2}, 1, hook, {0, 0, 0}, "on")
  jib:configure(winch, {on = true, target = 6})
  rig.wait(world, 100, "it gripped", function() return hook:signal{0, 0, 0} == 1 end)
  jib:configure(winch, {target = 2})
  world:configure(servo, {target = 90})
  world:step(30)
  world = reload()
  world:step(200)
  local at = world:group(crate):center()
  check.near(at, {0.5, 4.5, 5.5}, 0.7)
  set_dial(world, {-3, 0, 2}, 0)
  world:step(40)
  check.near(world:group(crate):center()[2], 0.5, 0.25)
end)

craft.test("a train breaks a bridge of the world that bears a light car", "flat", function(world)
  world:rule("world_load", true)
  for _, x in ipairs{0, 20} do
    world:fill({x - 3, -12, -26}, {x + 3, -1, -11}, "air")
    world:fill({x, -1, -26}, {x, -1, -11}, "oak_planks")
    railway.line(world, x, 0, -70, 8)
    local car = railway.car(world, {x, 0, 0}, true)
    if x > 0 then car:fill({0, 1, 2}, {2, 2, 6}, "iron_block") end
    car:configure(railway.bogie, {throttle = 0.3})
  end
  world:step(260)
  check.equal(world:count({0, -1, -26}, {0, -1, -11}, "oak_planks"), 16)
  assert(world:count({20, -1, -26}, {20, -1, -11}, "oak_planks") < 16)
end)

craft.test("two hinges on one axle bear a leaf that tears one off", "flat", function(world)
  for count = 1, 2 do
    -- It weighs W, which is 4 m from the axle: 4 W on one hinge, and a little over W on each of two that are 4 m apart.
    local leaf = craft.build(world, {0, 5, 10 * count}, {7, 9, 10 * count}, "oak_planks")
    for _, y in ipairs{table.unpack({5.5, 9.5}, 1, count)} do
      world:link(leaf, nil, {at = {0, y, 10 * count + 0.5}, force = 1000, strength = 2 * weight_of(leaf)})
    end
  end
  world:step(30)
  check.equal(#world:joints(), 2)
end)

craft.test("one player's grapeshot leaves room in the air for another's", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  for z = 0, 64 do
    local gun, builder = {0, 0, z}, z < 64 and ann or bob
    world:set(gun, "cannon[facing=east]")
    builder:set(gun, {elevation = 45})
    world:inventory(gun):add("grapeshot", 1)
    world:inventory(gun):add("gunpowder", 1)
    feed(world, world, {-2, 0, z}, 0, world, gun, "fire")
  end
  for z = 0, 64 do
    set_dial(world, {-2, 0, z}, 1)
    world:step(1)
  end
  world:step(3)
  check.equal(#world:entities("grapeshot"), 512 + 16)
end)

craft.test("the parts that a player sets loose on nobody's group count among their own", "flat", function(world)
  world:rule("max_groups_per_player", 3)
  local base, builder = craft.build(world, {0, 0, 0}, {15, 0, 2}, "stone_bricks"), Builder.new(world)
  for x = 1, 13, 3 do
    base:set({x, 1, 1}, x % 2 == 0 and "bearing[facing=up]" or "slider[facing=up]")
    base:set({x, 2, 1}, "oak_planks")
    builder:set({x, 1, 1}, {on = true}, base)
  end
  world:step(5)
  check.equal(#world:joints(), 3)
end)

craft.test("a stranger in an owner's unclaimed craft neither fetches from their claim nor grips in it", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  ann.player:teleport{100.5, 0, 100.5}
  ann.player:say("/claim 4")
  local store, dock, latch, seat = {103, 1, 100}, {0, 1, 0}, {0, 0, 1}, {5, 1, 1}
  world:set({103, 0, 100}, "stone")
  ann:place(store, "docking_connector[facing=east]")
  world:inventory(store):add("coal", 8)
  world:set({102, 0, 101}, "stone")
  world:fill({104, 0, 100}, {109, 0, 101}, "oak_planks")
  local cart = world:assemble({104, 0, 100}, {109, 0, 101})
  cart:set(dock, "docking_connector[facing=west]")
  cart:set(latch, "latch[facing=west]")
  cart:set(seat, "seat")
  ann:set(dock, {cargo = "Fetch from the other"}, cart)
  ann:set(latch, {reach = 2}, cart)
  bob:use(seat, cart)
  world:step(2)
  cart:configure(latch, {on = true})
  world:step(60)
  check.equal(world:signal(store), 1)
  check.equal(world:inventory(store):count("coal"), 8)
  check.equal(cart:signal(latch), 0)
  bob.player:stand_up()
  world:step(2)
  ann:use(seat, cart)
  world:step(10)
  check.equal(cart:signal(latch), 1)
end)
