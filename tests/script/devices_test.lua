-- Wires, panels and the blocks that work with numbers.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function set_dial(volume, cell, value) volume:configure(cell, {share = 1, scale = value}) end

craft.test("a player wires a lever to a gate, sets its panel, and cuts the wire", "flat", function(world)
  local builder = Builder.new(world)
  builder:fill({3, 0, 3}, {5, 1, 4}, "oak_planks")
  builder:place({3, 2, 3}, "lever[face=floor,facing=east]")
  builder:place({5, 2, 4}, "logic_gate")
  builder:set({5, 2, 4}, {operation = "Xor: just one is on"})
  builder:wire(world, {3, 2, 3}, world, {5, 2, 4}, {to = "Operand B"})
  check.equal(world:wires{5, 2, 4}[1].to, "b")
  check.equal(world:signal{5, 2, 4}, 0)
  builder:use{3, 2, 3}
  world:step(3)
  check.equal(world:signal{5, 2, 4}, 1)
  builder:press({5, 2, 4}, "Cut")
  world:step(2)
  check.equal(world:signal{5, 2, 4}, 0)
  check.equal(#world:wires{3, 2, 3}, 0)
  builder:place({4, 2, 4}, "calculator")
  builder:set({4, 2, 4}, {a = "1,5", b = -4, operation = "A times B"})
  check.equal(world:signal{4, 2, 4}, -6)
end)

craft.test("a wire follows assembling, a reload, a split, an export and mooring", "flat", function(world, reload)
  world:fill({0, 0, 0}, {8, 0, 0}, "oak_planks")
  world:set({0, 1, 0}, "dial")
  world:set({8, 1, 0}, "calculator")
  world:configure({8, 1, 0}, {b = 100})
  world:wire(world, {0, 1, 0}, world, {8, 1, 0})
  local function carries(from, dial, to, calculator, value)
    set_dial(from, dial, value)
    world:step(3)
    check.equal(to:signal(calculator), value + 100)
  end
  carries(world, {0, 1, 0}, world, {8, 1, 0}, 1)
  local id = world:assemble({0, 0, 0}, {8, 1, 0}):id()
  world = reload()
  local group = world:group(id)
  carries(group, {0, 1, 0}, group, {8, 1, 0}, 2)

  local file = os.tmpname()
  world:export(file, group)
  for z = 10, 20, 10 do world:paste(file, {0, 0, z}) end
  os.remove(file)
  carries(world, {0, 1, 10}, world, {8, 1, 10}, 3)
  check.equal(world:signal{8, 1, 20}, 102, "the other copy")
  check.equal(group:signal{8, 1, 0}, 102, "the original")

  local piece = group:remove_blocks{{6, 0, 0}}[1]
  carries(group, {0, 1, 0}, piece, {8, 1, 0}, 4)
  world:step(20)
  group:moor()
  carries(world, {0, 1, 0}, piece, {8, 1, 0}, 5)
  world:set({0, 1, 0}, "air")
  world:step(2)
  check.equal(piece:signal{8, 1, 0}, 100, "with its source gone")
end)

craft.test("a wire between two craft snaps at 64 m", "flat", function(world)
  local a, b = world:spawn_group{{{0, 0, 0}, "dial"}}, world:spawn_group{{{60, 0, 0}, "calculator"}}
  world:wire(a, {0, 0, 0}, b, {60, 0, 0})
  b:drive({5, 0, 0})
  world:step(10)
  check.equal(#a:wires{0, 0, 0}, 1)
  world:step(40)
  check.equal(#a:wires{0, 0, 0}, 0)
  check.fails("reaches 64", world.wire, world, a, {0, 0, 0}, b, {60, 0, 0})
end)

craft.test("bad settings and ports are named, and change nothing", "flat", function(world)
  world:set({0, 0, 0}, "timer")
  world:set({1, 0, 0}, "dial")
  check.fails("it has mode, seconds, on", world.configure, world, {0, 0, 0}, {second = 2})
  check.fails("goes from 0.05 to 3600", world.configure, world, {0, 0, 0}, {mode = "pulse", seconds = 0})
  check.equal(world:settings{0, 0, 0}.mode, "clock")
  check.fails("has no input", world.wire, world, world, {0, 0, 0}, world, {1, 0, 0})
  check.fails("has no signal", world.signal, world, {0, -1, 0})
end)

craft.test("each mode of a timer keeps its time", "flat", function(world)
  local input = "1111111000000110000000"
  local expected = {clock = "1110001000000110000000", delay = "0001111000000000000000", pulse = "1110000000000111000000",
                    hold = "1111111111000111110000"}
  for mode, wanted in pairs(expected) do
    world:fill({0, 0, 0}, {1, 0, 0}, "air")
    world:set({0, 0, 0}, "dial")
    world:set({1, 0, 0}, "timer")
    world:configure({1, 0, 0}, {mode = mode, seconds = 0.15})
    world:wire(world, {0, 0, 0}, world, {1, 0, 0})
    local seen = ""
    for bit in (input .. "0"):gmatch(".") do
      set_dial(world, {0, 0, 0}, tonumber(bit))
      world:step(1)
      seen = seen .. math.floor(world:signal{1, 0, 0})
    end
    check.equal(seen:sub(2), wanted, mode)
  end
end)

craft.test("a selector and a memory cell keep what they were last told", "flat", function(world)
  for x, block in ipairs{"dial", "dial", "selector", "memory_cell"} do world:set({x, 0, 0}, block) end
  world:configure({3, 0, 0}, {["1"] = 2, ["2"] = 7.5, ["3"] = 13})
  world:wire(world, {1, 0, 0}, world, {3, 0, 0}, {to = "2"})
  world:wire(world, {2, 0, 0}, world, {3, 0, 0}, {to = "3"})
  world:wire(world, {1, 0, 0}, world, {4, 0, 0}, {to = "count"})
  world:step(2)
  check.equal(world:signal{3, 0, 0}, 2)
  for _, press in ipairs{{1, 7.5, 1}, {2, 13, 1}, {1, 7.5, 2}} do
    for value = 1, 0, -1 do
      set_dial(world, {press[1], 0, 0}, value)
      world:step(3)
    end
    check.equal(world:signal{3, 0, 0}, press[2])
    check.equal(world:signal{4, 0, 0}, press[3])
  end
end)

craft.test("a PID block holds a leaking tank at its target", "flat", function(world)
  world:set({0, 0, 0}, "dial")
  world:set({1, 0, 0}, "pid")
  world:configure({1, 0, 0}, {target = 5, p = 1, i = 0.5, least = 0, most = 2})
  world:wire(world, {0, 0, 0}, world, {1, 0, 0})
  local level, highest = 0, 0
  for _ = 1, 600 do
    set_dial(world, {0, 0, 0}, level)
    world:step(1)
    level = level + (world:signal{1, 0, 0} - 0.2 * level) / 20
    highest = math.max(highest, level)
  end
  check.near(level, 5, 0.01)
  check.near(world:signal{1, 0, 0}, 1, 0.01, "the flow that makes up for the leak")
  assert(highest < 5.5, "the sum wound up")
end)

craft.test("a seat gives its axes and its number keys", "flat", function(world)
  local group = world:spawn_group{{{0, 0, 0}, "stone"}, {{1, 0, 0}, "stone"}, {{0, 1, 0}, "seat"}, {{1, 1, 0}, "calculator"}}
  world:wire(group, {0, 1, 0}, group, {1, 1, 0}, {from = "right"})
  world:wire(group, {0, 1, 0}, group, {1, 1, 0}, {from = "key3", to = "b"})
  group:configure({1, 1, 0}, {operation = "subtract"})
  local builder = Builder.new(world)
  builder:use({0, 1, 0}, group)
  builder.player:input{right = -1, keys = {3}}
  world:step(5)
  check.equal(group:signal{1, 1, 0}, -2)
  builder.player:leave()
  world:step(5)
  check.equal(group:signal{1, 1, 0}, 0)
end)

craft.test("a device that is placed or set, and moved before any tick, gets its update", "flat", function(world)
  local function place(volume, x)
    volume:set({x, 1, 0}, "logic_gate")
    volume:configure({x, 1, 0}, {operation = "not"})
    volume:set({x, 1, 2}, "calculator")
    volume:configure({x, 1, 2}, {b = 7})
    volume:set({x, 1, 4}, "selector")
  end
  local function check_updated(volume, x, how)
    world:step(2)
    check.equal(volume:signal{x, 1, 0}, 1, how)
    check.equal(volume:signal{x, 1, 2}, 7, how)
    check.equal(volume:signal({x, 1, 4}, "chosen"), 1, how)
  end
  world:fill({0, 0, 0}, {19, 0, 4}, "oak_planks")
  place(world, 0)
  local group = world:assemble({0, 0, 0}, {19, 1, 4})
  check_updated(group, 0, "assembled")
  place(group, 18)
  check_updated(group:remove_blocks{{16, 0, 0}, {16, 0, 1}, {16, 0, 2}, {16, 0, 3}, {16, 0, 4}}[1], 18, "split off")
  place(group, 4)
  group:moor()
  check_updated(world, 4, "moored")
end)
