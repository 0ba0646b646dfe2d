-- Sensors, radios and displays.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function set_dial(volume, cell, value) volume:configure(cell, {share = 1, scale = value}) end
local function readings(volume, cell, names)
  local all = {}
  for name in names:gmatch("%S+") do all[#all + 1] = volume:signal(cell, name) end
  return all
end

craft.test("sensors follow assembling, motion, a reload and mooring", "flat", function(world, reload)
  world:rule("gravity", 0)
  world:fill({0, 20, 0}, {3, 20, 0}, "oak_planks")
  local speed, altimeter, heading, tilt = {0, 21, 0}, {1, 21, 0}, {2, 21, 0}, {3, 21, 0}
  world:set(speed, "speed_sensor[facing=east]")
  world:set(altimeter, "altimeter")
  world:set(heading, "heading_sensor[facing=west]")
  world:set(tilt, "tilt_sensor[facing=north]")
  world:step(2)
  check.near(readings(world, altimeter, "height climb"), {21.5, 0}, 0)
  check.near(readings(world, heading, "heading turn x z"), {270, 0, 2.5, 0.5}, 0)

  local group = world:assemble({0, 20, 0}, {3, 21, 0})
  speed, altimeter, heading, tilt = {0, 1, 0}, {1, 1, 0}, {2, 1, 0}, {3, 1, 0}
  group:drive{3, 12, 4}
  world:step(11)
  check.near(readings(group, speed, "speed forward right up"), {13, 3, 4, 12}, 0.01)
  check.near(readings(group, altimeter, "height climb"), {27.5, 12}, 0.02)
  local id = group:id()
  world = reload()
  group = world:group(id)
  world:step(1)
  check.near(group:signal(altimeter), 28.1, 0.02, "in the first tick after a reload")

  local function turn(spin, ticks)
    group:drive({0, 0, 0}, {math.rad(spin[1]), math.rad(spin[2]), math.rad(spin[3])})
    world:step(ticks)
  end
  turn({20, 0, 0}, 21)
  check.near(readings(group, tilt, "pitch roll pitch_rate roll_rate"), {20, 0, 20, 0}, 0.2, "nose up")
  turn({-20, 0, 0}, 21)
  turn({0, 0, -30}, 21)
  check.near(readings(group, tilt, "pitch roll pitch_rate roll_rate"), {0, 30, 0, 30}, 0.2, "right side down")
  turn({0, 0, 30}, 21)
  turn({0, -40, 0}, 46)
  check.near({(group:signal(heading) + 180) % 360, group:signal(heading, "turn")}, {180, 40}, 0.2, "turned to the north")

  group:moor()
  world:step(2)
  local found = world:find_blocks({-10, 15, -10}, {15, 40, 15}, "heading_sensor")[1]
  check.near(readings(world, found, "heading turn x"), {0, 0, found[1] + 0.5}, 0, "moored")
end)

craft.test("sensors let their craft sleep", "flat", function(world)
  world:fill({0, 2, 0}, {1, 2, 0}, "stone")
  world:set({0, 3, 0}, "speed_sensor")
  world:set({1, 3, 0}, "altimeter")
  world:step(1)
  local group = world:assemble({0, 2, 0}, {1, 3, 0})
  world:step(120)
  assert(group:asleep())
  check.equal(group:signal{0, 1, 0}, 0)
  check.near(group:signal{1, 1, 0}, 1.5, 0.03)
end)

craft.test("a distance sensor sees blocks and craft come and go", "flat", function(world, reload)
  local sensor = {0, 5, 0}
  local function sees(distance, what)
    world:step(3)
    check.near(readings(world, sensor, "distance sees"), {distance or 100, distance and 1 or 0}, 0.02, what)
  end
  world:rule("gravity", 0)
  world:set(sensor, "distance_sensor[facing=east]")
  world:configure(sensor, {range = 100})
  world:step(5)
  sees(nil, "nothing")
  world:set({81, 5, 0}, "stone")
  sees(80, "a wall")
  local id = world:spawn_group{{{11, 5, -3}, "stone"}}:id()
  sees(80, "a craft beside the ray")
  world = reload()
  world:get(sensor)
  world:group(id):drive{0, 0, 3}
  world:step(17)
  sees(10, "a craft that crosses it")
  world:step(20)
  sees(80, "a craft that has passed")
  local other = world:spawn_group{{{6, 5, 0}, "stone"}}
  sees(5, "a new craft")
  other:remove()
  sees(80, "a craft that is gone")
  world:set({1, 5, 0}, "stone")
  sees(0, "a block against it")

  local probe = world:spawn_group{{{0, 21, 9}, "stone"}, {{0, 20, 9}, "distance_sensor[facing=down]"}}
  probe:configure({0, 20, 9}, {range = 30})
  probe:drive{0, -4, 0}
  world:step(21)
  check.near(probe:signal{0, 20, 9}, 16, 0.02, "the ground, from a craft")
end)

craft.test("a water sensor gives what has leaked in", "ocean", function(world)
  world:fill({0, -2, 0}, {6, 2, 6}, "oak_planks")
  world:fill({1, -1, 1}, {5, 2, 5}, "air")
  world:set({1, -1, 1}, "water_sensor")
  world:step(1)
  local ship = world:assemble({0, -2, 0}, {6, 2, 6})
  world:step(40)
  check.equal(ship:signal{1, 1, 1}, 0)
  ship:remove_blocks{{3, 0, 3}}
  world:step(60)
  local flooded = ship:flooded()
  world:step(1)
  assert(flooded > 2, "it has not leaked")
  check.near(readings(ship, {1, 1, 1}, "aboard compartment"), {flooded, flooded}, 0.01)
end)

craft.test("a radio reaches 512 m on its channel, and outlasts a reload", "flat", function(world, reload)
  local dial, sender, receiver, counter = {0, 0, 0}, {1, 0, 0}, {500, 1, 0}, {501, 1, 0}
  world:set(dial, "dial")
  world:set(sender, "radio_sender")
  set_dial(world, dial, 7)
  world:wire(world, dial, world, sender, {to = "3"})
  local cart = world:spawn_group{{{500, 0, 0}, "stone"}, {{501, 0, 0}, "stone"}, {receiver, "radio_receiver"}, {counter, "memory_cell"}}
  world:wire(cart, receiver, cart, counter, {from = "3", to = "count"})
  local function hears(value, what)
    world:step(5)
    check.near(readings(cart, receiver, "1 3 heard"), {0, value or 0, value and 1 or 0}, 0, what)
  end
  hears(7)
  local id = cart:id()
  world = reload()
  cart = world:group(id)
  hears(7, "while the sender is not in memory")
  set_dial(world, dial, 8)
  hears(8)
  local station = world:assemble(dial, sender)
  hears(8, "once the sender is assembled")
  check.equal(cart:signal(counter), 1, "the times that it has risen")
  station:configure(sender, {channel = 2})
  hears(nil, "on another channel")
  cart:configure(receiver, {channel = 2})
  hears(8)
  cart:drive{10, 0, 0}
  world:step(30)
  hears(nil, "out of range")
  cart:drive{0, 0, 0}
  station:drive{10, 0, 0}
  world:step(20)
  hears(8, "once the sender has followed")
  station:remove_blocks{sender}
  hears(nil, "with the sender gone")
end)

craft.test("a stranger neither drives nor jams a radio, until it names them", "flat", function(world)
  local receiver = {3, 0, 3}
  local function station(name, x, value)
    local player = Builder.new(world, name)
    player:place({x, 0, 0}, "dial")
    player:place({x + 1, 0, 0}, "radio_sender")
    player:set({x, 0, 0}, {share = value})
    player:wire(world, {x, 0, 0}, world, {x + 1, 0, 0})
    return player
  end
  local owner = station("owner", 3, 0.5)
  owner:place(receiver, "radio_receiver")
  station("stranger", 12, -1)
  world:step(5)
  check.equal(world:signal(receiver), 0.5)
  for _, trusts in ipairs{"friend, stranger", "*"} do
    owner:set(receiver, {trusts = trusts})
    world:step(3)
    check.equal(world:signal(receiver), -0.5, trusts)
  end
  owner:set(receiver, {trusts = "friend"})
  owner:set({4, 0, 0}, {on = false})
  owner:open_panel(receiver)
  world:step(3)
  check.equal(world:signal(receiver, "heard"), 0)
  assert(owner.player:widget("status").text:find("does not trust"))
end)

craft.test("a display shows a number or a controller's lines, five times a second at most", "flat", function(world)
  local builder = Builder.new(world)
  local dial, display, controller = {3, 0, 0}, {5, 0, 0}, {7, 0, 0}
  builder:place(dial, "dial")
  builder:place(display, "display")
  builder:set(display, {label = "Depth", unit = "m", decimals = 2})
  builder:wire(world, dial, world, display)
  builder:open_panel(display)
  local changes, last = 0, nil
  for tick = 1, 40 do
    set_dial(world, dial, tick + 0.126)
    world:step(1)
    local shown = builder.player:widget("shown").text
    changes, last = changes + (shown ~= last and 1 or 0), shown
  end
  check.near(changes, 10, 1)
  world:step(6)
  check.equal(builder.player:widget("shown").text, "40.13 m")

  world:set(controller, "controller")
  world:configure(controller, {program = [[print("a\27\255b", 1.5, 2, true) print(("x"):rep(99)) for i = 3, 20 do print(i) end]]})
  world:wire(world, controller, world, display, {from = "text"})
  world:step(8)
  check.equal(builder.player:widget("shown").text, "ab 1.5 2 true\n" .. ("x"):rep(40) .. "\n3\n4\n5\n6\n7\n8")
end)
