-- Latches and docking connectors.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function status(volume, cell) return select(2, volume:get(cell)).status end
local function face_of(volume, cell) return volume:to_world{cell[1] + 0.5, cell[2] + 0.5, cell[3] + 0.5} end

-- A latch in the world at 0, 6, 0 that faces down, and holds a cube of that block.
local function hang(world, block)
  world:set({0, 7, 0}, "iron_block")
  world:set({0, 6, 0}, "latch[facing=down]")
  world:configure({0, 6, 0}, {on = true})
  local crate = craft.build(world, {0, 4, 0}, {1, 5, 1}, block)
  world:step(5)
  return crate
end

craft.test("a latch holds through a reload and an export, sleeps, and lets go at a signal", "flat", function(world, reload)
  local id = hang(world, "oak_planks"):id()
  world = reload()
  world:step(100)
  check.near(world:group(id):center()[2], 5, 0.05)
  assert(world:group(id):asleep())
  check.equal(world:signal{0, 6, 0}, 1)
  local file = os.tmpname()
  world:export(file, {0, 4, 0}, {1, 7, 1})
  local copy = world:paste(file, {10, 4, 0})
  world:export(file, world:group(id))
  local alone = world:paste(file, {20, 4, 0}, {group = true})
  os.remove(file)
  world:set({3, 0, 3}, "dial")
  world:wire(world, {3, 0, 3}, world, {10, 6, 0}, {to = "release"})
  world:step(30)
  check.near(copy:center()[2], 5, 0.05, "the copy")
  check.near(alone:center()[2], 1, 0.05, "a copy without the latch")
  world:configure({3, 0, 3}, {share = 1})
  world:step(30)
  check.near(copy:center()[2], 1, 0.05)
  check.equal(status(world, {10, 6, 0}), "open")
  check.equal(world:signal{10, 6, 0}, 0)
end)

craft.test("a latch is torn loose past its strength, and catches what comes by later", "flat", function(world)
  local crate = hang(world, "oak_planks")
  -- The crate weighs 47 kN.
  world:configure({0, 6, 0}, {strength = 60})
  world:step(30)
  check.equal(status(world, {0, 6, 0}), "holding")
  world:configure({0, 6, 0}, {strength = 35})
  world:step(70)
  check.near(crate:center()[2], 1, 0.05)
  check.equal(status(world, {0, 6, 0}), "ready")
  world:configure({0, 6, 0}, {strength = 1000})
  world:step(60)
  crate:set_velocity{0, 9.3, 0}
  world:step(40)
  check.near(crate:center()[2], 4.75, 0.3)
end)

craft.test("a latch keeps its grip through a split, and takes it again after mooring", "flat", function(world)
  world:fill({0, 0, 0}, {6, 0, 0}, "oak_planks")
  world:set({7, 0, 0}, "latch[facing=down]")
  local beam = world:assemble({0, 0, 0}, {7, 0, 0})
  beam:configure({7, 0, 0}, {on = true})
  world:step(3)
  local piece = beam:remove_blocks{{5, 0, 0}}[1]
  world:step(3)
  check.equal(select(2, world:joints()[1]:groups()), piece)
  piece:moor()
  world:step(50)
  check.equal(#world:joints(), 0)
  piece = world:assemble({6, 0, 0}, {7, 0, 0})
  world:step(3)
  check.equal(piece:signal{1, 0, 0}, 1)
end)

craft.test("a latch drops a lone block from its face, but none of a wall", "flat", function(world)
  for x = 0, 4, 4 do
    world:set({x, 5, 0}, "latch[facing=down]")
    world:fill({x, 4, 0}, {x + x // 4, 4, 0}, "stone")
  end
  for _, on in ipairs{true, false} do
    for x = 0, 4, 4 do world:configure({x, 5, 0}, {on = on}) end
    world:step(25)
  end
  check.equal(#world:groups(), 1)
  check.near(world:groups()[1]:center(), {0.5, 0.5, 0.5}, 0.1)
  check.equal(world:get{4, 4, 0}, "stone")
end)

craft.test("a player's crane picks a crate up with a latch, but not a stranger's", "flat", function(world)
  local builder = Builder.new(world)
  builder:fill({3, 0, 0}, {3, 6, 0}, "oak_planks")
  builder:fill({0, 6, 0}, {2, 6, 0}, "oak_planks")
  builder:place({0, 5, 0}, "winch")
  local crate = craft.build(world, {0, 0, 0}, {0, 0, 0}, "barrel")
  local hook = world:spawn_group{{{0, 1, 0}, "latch[facing=down]"}}
  builder:use{0, 5, 0}
  builder:use({0, 1, 0}, hook)
  builder:use{0, 5, 0}
  world:step(50)
  builder:use{0, 5, 0}
  assert(crate:center()[2] > 2, crate:center()[2])
  builder:use({0, 1, 0}, hook)
  world:step(30)
  assert(crate:center()[2] < 0.6)

  local bob = Builder.new(world, "bob")
  bob:place({20, 0, 0}, "oak_planks")
  bob:place({20, 1, 0}, "helm")
  bob:assemble({20, 1, 0})
  builder:place({23, 0, 0}, "stone")
  builder:place({22, 0, 0}, "latch[facing=west]")
  builder:set({22, 0, 0}, {reach = 2, on = true})
  builder:open_panel{22, 0, 0}
  assert(builder.player:widget("report").text:find("bob's"), builder.player:widget("report").text)
  check.equal(world:signal{22, 0, 0}, 0)
end)

-- A raft with its connector at 5, 1, 3 or at 0, 1, 3 of its grid.
local function raft(world, x, facing)
  world:fill({x, 0, 0}, {x + 5, 0, 6}, "oak_planks")
  local cell = {facing == "east" and 5 or 0, 1, 3}
  world:set({x + cell[1], 1, 3}, "docking_connector[facing=" .. facing .. "]")
  world:set({x + 2, 1, 1}, "dial")
  return world:assemble({x, 0, 0}, {x + 5, 1, 6}), cell
end

local function wait_for(world, ticks, is_done)
  for tick = 1, ticks do
    world:step(1)
    if is_done() then return tick end
  end
  error("it has not happened in " .. ticks .. " ticks", 2)
end

craft.test("two boats dock from askew, pass signals and cargo, and stay apart once undocked", "ocean", function(world, reload)
  world:wind{0, 0, 0}
  local a, at_a = raft(world, 0, "east")
  local b, at_b = raft(world, 20, "west")
  b:place({11.6, b:center()[2], 4}, {rotation = craft.turn(20, {0, 1, 0})})
  local ids = {a:id(), b:id()}
  local function again()
    world = reload()
    a, b = world:group(ids[1]), world:group(ids[2])
  end
  world:step(15)
  check.equal(a:signal(at_a), 0)
  again()
  wait_for(world, 300, function() return a:signal(at_a) == 1 and b:signal(at_b) == 1 end)
  world:step(10)
  check.near(craft.distance(face_of(a, at_a), face_of(b, at_b)), 1.04, 0.02)
  check.near(craft.axis(a, {1, 0, 0}), craft.axis(b, {1, 0, 0}), 0.01)

  world:wire(a, {2, 1, 1}, a, at_a, {to = "c"})
  world:wire(b, {2, 1, 1}, b, at_b, {to = "c"})
  a:configure({2, 1, 1}, {share = 1, scale = 42})
  b:configure({2, 1, 1}, {share = 1, scale = 7})
  a:inventory(at_a):add("coal", 100)
  b:inventory(at_b):add("stone", 8 * 64)
  a:configure(at_a, {cargo = "send"})
  world:step(40)
  check.near(b:inventory(at_b):count("coal"), 32, 4, "16 a second")
  again()
  world:step(60)
  check.equal(b:signal(at_b, "c"), 42)
  check.equal(a:signal(at_a, "c"), 7)
  check.equal(b:inventory(at_b):count("coal"), 64)
  check.equal(a:inventory(at_a):count("coal"), 36)
  b:inventory(at_b):take("stone", 64)
  world:step(55)
  check.equal(b:inventory(at_b):count("coal"), 100)

  local builder = Builder.new(world)
  builder:press(at_a, "undock", a)
  again()
  world:step(60)
  check.equal(#world:joints(), 0)
  check.equal(status(a, at_a) .. status(b, at_b), "partingready")
  check.equal(b:signal(at_b, "c"), 0)
  b:drive({2, 0, 0})
  wait_for(world, 80, function() return status(a, at_a) == "ready" end)
  b:drive({-2, 0, 0})
  world:step(20)
  b:drive()
  wait_for(world, 300, function() return a:signal(at_a) == 1 end)
end)

craft.test("a connector pulls no harder than it is set to", "flat", function(world)
  world:rule("gravity", 0)
  world:set({0, 10, 0}, "docking_connector[facing=east]")
  world:configure({0, 10, 0}, {force = 2})
  local probe = world:spawn_group{{{4, 10, 0}, "docking_connector[facing=west]"}, {{5, 10, 0}, "iron_block"}}
  probe:configure({4, 10, 0}, {on = true})
  world:step(20)
  check.near(probe:velocity()[1], -2000 / probe:mass(), 0.03)
end)

craft.test("a boat that is moored at its quay stays docked, and assembles without it", "flat", function(world)
  local builder = Builder.new(world)
  builder:fill({0, 0, 0}, {1, 0, 1}, "stone")
  builder:place({1, 1, 0}, "docking_connector[facing=east]")
  builder:fill({4, 0, 0}, {5, 0, 1}, "oak_planks")
  builder:place({4, 1, 0}, "docking_connector[facing=west]")
  builder:place({5, 1, 1}, "helm")
  local boat = builder:assemble({5, 1, 1}, "assemble_as_built")
  wait_for(world, 200, function() return world:signal{1, 1, 0} == 1 end)
  world:step(10)
  boat:moor()
  builder:press({2, 1, 0}, "cargo")
  builder.player:close_menu()
  world:inventory{2, 1, 0}:add("coal", 8)
  builder:set({1, 1, 0}, {cargo = "Fetch from the other"})
  world:step(15)
  check.equal(world:inventory{1, 1, 0}:count("coal"), 8)
  boat = builder:assemble({3, 1, 1}, "assemble_as_built")
  check.equal(boat:block_count(), 6)
  wait_for(world, 60, function() return #world:joints() == 1 end)
end)

craft.test("strangers dock only if both allow it, and take no cargo", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  local boats = {}
  for index, builder in ipairs{ann, bob} do
    local x = 4 * index - 4
    world:fill({x, 0, 0}, {x, 0, 1}, "oak_planks")
    world:set({x, 1, 1}, "helm")
    builder:place({x, 1, 0}, x == 0 and "docking_connector[facing=east]" or "docking_connector[facing=west]")
  end
  boats[ann], boats[bob] = ann:assemble({0, 1, 1}, "assemble_as_built"), bob:assemble({4, 1, 1}, "assemble_as_built")
  boats[ann]:inventory{0, 1, 0}:add("coal", 8)
  bob:set({0, 1, 0}, {guests = true, cargo = "Fetch from the other"}, boats[bob])
  world:step(20)
  check.near(boats[bob]:center()[1] - boats[ann]:center()[1], 4, 0.05)
  ann:set({0, 1, 0}, {guests = true}, boats[ann])
  wait_for(world, 200, function() return #world:joints() == 1 end)
  world:step(20)
  check.equal(boats[ann]:inventory{0, 1, 0}:count("coal"), 8)
end)
