-- The signal blocks, one by one. circuit_twin_test.lua has how they work together.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"

local function state(volume, cell, property) return select(2, volume:get(cell))[property] end
local function is_lit(volume, cell) return state(volume, cell, "lit") == "true" end

local function throw(world, volume, cell, on, ticks)
  volume:configure(cell, {on = on})
  world:step(ticks or 3)
end

local function trace(world, cell, ticks)
  local seen = ""
  for _ = 1, ticks do
    world:step(1)
    seen = seen .. (world:signal(cell) > 0 and 1 or 0)
  end
  return seen
end

-- A torch that switches itself off through a repeater. It changes every 2 + 2 * delay ticks.
local function build_clock(volume, x, y, z, delay)
  volume:set({x, y, z}, "stone")
  volume:set({x + 1, y, z}, "redstone_wall_torch[facing=east]")
  volume:fill({x, y, z + 2}, {x + 2, y, z + 2}, "redstone_wire")
  volume:fill({x + 2, y, z}, {x + 2, y, z + 1}, "redstone_wire")
  volume:set({x, y, z + 1}, ("repeater[facing=south,delay=%d]"):format(delay))
end

craft.test("a lever lights a lamp ashore and aboard, until its end breaks off", "flat", function(world)
  world:fill({0, 0, 0}, {11, 0, 0}, "oak_planks")
  world:set({0, 1, 0}, "lever[face=floor]")
  world:fill({1, 1, 0}, {10, 1, 0}, "redstone_wire")
  world:set({11, 1, 0}, "redstone_lamp")
  local player = world:join("player", {at = {0.5, 0, 2.5}})
  local function pull()
    helpers.click(world, player, {0.5, 1.1, 0.5})
    world:step(2)
  end
  pull()
  assert(is_lit(world, {11, 1, 0}))
  check.equal(select(2, world:light{11, 2, 0}), 14, "the lamp's light")
  check.equal(world:settings{0, 1, 0}.on, true)
  local group = world:assemble({0, 0, 0}, {11, 1, 0})
  world:step(20)
  assert(is_lit(group, {11, 1, 0}))
  pull()
  assert(not is_lit(group, {11, 1, 0}))
  pull()
  local piece = group:remove_blocks{{8, 0, 0}, {8, 1, 0}}[1]
  assert(is_lit(piece, {11, 1, 0}))
  world:step(2)
  assert(not is_lit(piece, {11, 1, 0}))
end)

craft.test("a player builds a circuit, and sets its blocks by clicking them", "flat", function(world)
  local builder = Builder.new(world)
  builder:place({3, 0, 3}, "lever[face=floor]")
  builder:place({4, 0, 3}, "redstone_wire", world, "redstone")
  builder:place({5, 0, 3}, "repeater[facing=west]")
  builder:place({6, 0, 3}, "comparator[facing=west]")
  builder:place({7, 0, 3}, "note_block")
  builder:place({7, 0, 5}, "iron_door")
  builder:place({4, 0, 6}, "observer[facing=north]")
  builder:place({2, 0, 6}, "tripwire", world, "string")
  for _, cell in ipairs{{5, 0, 3}, {5, 0, 3}, {6, 0, 3}, {7, 0, 3}, {7, 0, 5}} do builder:use(cell) end
  check.equal(state(world, {5, 0, 3}, "delay"), "3")
  check.equal(world:settings{6, 0, 3}.mode, "subtract")
  check.equal(state(world, {7, 0, 3}, "note"), "1")
  check.equal(state(world, {7, 0, 5}, "open"), "false", "an iron door that was clicked")
  builder:wire(world, {6, 0, 3}, world, {7, 1, 5})
  builder.player:heard()
  builder:use{3, 0, 3}
  world:step(14)
  check.equal(state(world, {7, 0, 5}, "open"), "true")
  local notes = {}
  for _, sound in ipairs(builder.player:heard()) do notes[sound.sound] = sound.pitch end
  check.near(notes.note_drum, 2 ^ (-11 / 12), 1e-4, "over stone")
end)

craft.test("dust loses a level a block, and a machine at its end gets full power", "flat", function(world)
  world:set({0, 0, 0}, "lever[face=floor,powered=true]")
  world:fill({1, 0, 0}, {16, 0, 0}, "redstone_wire")
  world:step(1)
  for x = 1, 16 do check.equal(state(world, {x, 0, 0}, "power"), tostring(16 - x)) end
  check.near(world:signal{6, 0, 0}, 10 / 15, 1e-9)
  world:set({16, 0, 0}, "calculator")
  world:step(3)
  check.equal(world:signal{16, 0, 0}, 1)
  world:set({8, 0, 0}, "air")
  world:step(3)
  check.equal(world:signal{16, 0, 0}, 0)
end)

craft.test("dust takes its shape, and steps up and down", "flat", function(world)
  world:set({0, 0, 0}, "redstone_block")
  world:set({2, 0, 0}, "stone")
  for _, cell in ipairs{{1, 0, 0}, {2, 1, 0}, {3, 0, 0}, {3, 0, 1}} do world:set(cell, "redstone_wire") end
  world:step(1)
  check.equal(state(world, {1, 0, 0}, "east"), "up")
  check.equal(state(world, {3, 0, 0}, "east"), "none")
  check.equal(state(world, {3, 0, 1}, "south"), "side")
  check.equal(state(world, {3, 0, 1}, "power"), "12")
  world:set({1, 1, 0}, "stone")
  world:step(1)
  check.equal(state(world, {3, 0, 1}, "power"), "0", "with a block over the step")
end)

craft.test("a dial powers dust, and a wire does", "flat", function(world)
  world:set({0, 0, 0}, "dial")
  world:set({1, 0, 0}, "redstone_wire")
  world:set({0, 0, 1}, "calculator")
  world:set({5, 0, 5}, "redstone_wire")
  world:wire(world, {0, 0, 0}, world, {5, 0, 5})
  for _, case in ipairs{{0.4, "6"}, {0.39, "6"}, {1, "15"}, {0, "0"}} do
    world:configure({0, 0, 0}, {share = case[1]})
    world:step(3)
    check.equal(state(world, {1, 0, 0}, "power"), case[2])
    check.equal(state(world, {5, 0, 5}, "power"), case[2])
    check.equal(world:signal{0, 0, 1}, case[1])
  end
end)

craft.test("buttons and observers give pulses of their length", "flat", function(world)
  for x, case in ipairs{{"stone_button", 20}, {"oak_button", 30}} do
    world:set({3 * x, 0, 0}, case[1] .. "[face=floor]")
    world:configure({3 * x, 0, 0}, {on = true})
    check.equal(trace(world, {3 * x, 0, 0}, 32), ("1"):rep(case[2]) .. ("0"):rep(32 - case[2]))
  end
  world:set({0, 0, 5}, "observer[facing=east]")
  check.equal(trace(world, {0, 0, 5}, 4), "0000")
  world:set({1, 0, 5}, "dirt")
  check.equal(trace(world, {0, 0, 5}, 7), "0011000")
end)

craft.test("a torch that switches itself burns out, and tries again", "flat", function(world)
  world:set({0, 0, 0}, "stone")
  world:set({1, 0, 0}, "redstone_wall_torch[facing=east]")
  world:set({1, 1, 0}, "stone")
  world:set({0, 1, 0}, "redstone_wire")
  check.equal(trace(world, {1, 0, 0}, 192), ("1100"):rep(8) .. ("0"):rep(158) .. "11")
end)

craft.test("a comparator tells how full a container is, also through a block", "flat", function(world)
  world:set({0, 0, 0}, "chest")
  world:set({1, 0, 0}, "comparator[facing=west]")
  world:set({0, 0, 1}, "stone")
  world:set({0, 0, 2}, "comparator[facing=north]")
  world:set({2, 0, 0}, "calculator")
  -- A chest has 27 slots.
  for _, case in ipairs{{0, 0}, {1, 1}, {863, 8}, {863, 14}, {1, 15}} do
    if case[1] > 0 then world:inventory{0, 0, 0}:add("dirt", case[1]) end
    world:step(5)
    for _, cell in ipairs{{1, 0, 0}, {0, 0, 2}, {2, 0, 0}} do check.near(world:signal(cell), case[2] / 15, 1e-9) end
  end
end)

craft.test("plates feel players, creatures, items and groups, ashore and aboard", "flat", function(world)
  local deck = world:spawn_group(helpers.box({{{1, 1, 1}, "stone_pressure_plate"}, {{4, 1, 1}, "oak_pressure_plate"}},
                                             {0, 0, 0}, {5, 0, 2}, "stone"),
                                 {at = {20, 0, 0}, rotation = craft.turn(35, {0, 1, 0})})
  world:set({1, 0, 1}, "stone_pressure_plate")
  world:set({4, 0, 1}, "oak_pressure_plate")
  local player = world:join("walker", {at = {10, 0, 10}})
  for _, site in ipairs{{world, 0}, {deck, 1}} do
    local volume, y = site[1], site[2]
    for x = 1, 4, 3 do
      local over = {x + 0.5, y + 0.2, 1.5}
      if volume == deck then over = deck:to_world(over) end
      local function is_felt(what, expected, leave)
        world:step(10)
        check.equal(volume:signal{x, y, 1}, expected, what)
        leave()
        world:step(24)
        check.equal(volume:signal{x, y, 1}, 0, what .. " that has gone")
      end
      player:teleport(over)
      is_felt("a player", 1, function() player:teleport{10, 0, 10} end)
      local item = world:spawn("item", over, {0, 0, 0}, {item = "dirt"})
      is_felt("an item", x == 4 and 1 or 0, function() item:remove() end)
      local sheep = world:spawn("sheep", over)
      is_felt("a sheep", 1, function() sheep:remove() end)
      local crate = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {over[1] - 0.5, over[2], over[3] - 0.5}})
      world:step(50)
      is_felt("a crate at rest", 1, function() crate:remove() end)
    end
  end
end)

craft.test("a tripwire works between two hooks", "flat", function(world)
  for x = 0, 9, 9 do world:set({x, 0, 0}, "stone") end
  world:set({1, 0, 0}, "tripwire_hook[facing=east]")
  world:fill({2, 0, 0}, {7, 0, 0}, "tripwire")
  world:set({-1, 0, 0}, "redstone_lamp")
  local item = world:spawn("item", {5.5, 0, 0.5}, {0, 0, 0})
  world:step(3)
  assert(not is_lit(world, {-1, 0, 0}), "with one hook")
  world:set({8, 0, 0}, "tripwire_hook[facing=west]")
  world:step(1)
  assert(is_lit(world, {-1, 0, 0}))
  check.equal(world:signal{8, 0, 0}, 1)
  item:remove()
  world:step(11)
  assert(not is_lit(world, {-1, 0, 0}))
  check.equal(state(world, {1, 0, 0}, "attached"), "true")
  world:set({6, 0, 0}, "air")
  world:step(1)
  check.equal(state(world, {1, 0, 0}, "attached"), "false")
end)

craft.test("doors, trapdoors and gates follow their power, and charges go off", "flat", function(world)
  world:set({0, 0, 0}, "lever[face=floor]")
  world:set({1, 0, 0}, "iron_door")
  world:set({1, 1, 0}, "iron_door[half=upper]")
  world:set({-1, 0, 0}, "oak_trapdoor")
  world:set({0, 0, 1}, "oak_fence_gate")
  for _, on in ipairs{true, false} do
    throw(world, world, {0, 0, 0}, on)
    for _, cell in ipairs{{1, 0, 0}, {1, 1, 0}, {-1, 0, 0}, {0, 0, 1}} do check.equal(state(world, cell, "open"), tostring(on)) end
  end
  world:set({0, 0, -1}, "tnt")
  world:set({9, 0, 9}, "powder_keg")
  world:wire(world, {0, 0, 0}, world, {9, 0, 9})
  world:step(3)
  check.equal(#world:entities("tnt"), 0)
  throw(world, world, {0, 0, 0}, true)
  check.equal(#world:entities("tnt"), 2)
end)

craft.test("a clock keeps its beat through assembling, a reload and mooring", "flat", function(world, reload)
  world:fill({0, 0, 0}, {2, 0, 2}, "oak_planks")
  build_clock(world, 0, 1, 0, 4)
  local volume, seen = world, ""
  for tick = 1, 100 do
    if tick == 16 then volume = world:assemble({0, 0, 0}, {2, 1, 2}) end
    if tick == 35 then
      local id = volume:id()
      world = reload()
      volume = world:group(id)
    end
    if tick == 77 then
      volume:moor()
      volume = world
    end
    world:step(1)
    seen = seen .. (is_lit(volume, {1, 1, 0}) and 1 or 0)
  end
  check.equal(seen, ("11111111110000000000"):rep(5))
end)

craft.test("circuits go on where they were after leaving memory", {generator = "flat", unload = true}, function(world)
  local player = world:join("visitor", {at = {30, 0, 5}})
  world:set({28, 0, 0}, "lever[face=floor,powered=true]")
  world:fill({29, 0, 0}, {35, 0, 0}, "redstone_wire")
  world:set({36, 0, 0}, "oak_trapdoor")
  world:set({10, 0, 10}, "oak_pressure_plate")
  world:set({11, 0, 10}, "oak_trapdoor")
  world:spawn("item", {10.5, 0, 10.5}, {0, 0, 0})
  world:step(5)
  player:teleport{2000, 0, 0}
  world:step(320)
  check.equal(#world:entities("item"), 0, "items in memory")
  throw(world, world, {28, 0, 0}, false, 5)
  check.equal(state(world, {36, 0, 0}, "open"), "false", "in a section that the lever had to load")
  player:teleport{30, 0, 5}
  world:step(30)
  check.equal(state(world, {11, 0, 10}, "open"), "true")
  world:entities("item")[1]:remove()
  world:step(22)
  check.equal(state(world, {11, 0, 10}, "open"), "false")
end)

craft.test("a block that is wired to its neighbour reaches it only by the wire", "flat", function(world)
  world:set({0, 0, 0}, "lever[face=floor,powered=true]")
  world:set({1, 0, 0}, "calculator")
  world:step(3)
  check.equal(world:signal({1, 0, 0}, "a"), 1)
  world:wire(world, {0, 0, 0}, world, {1, 0, 0}, {to = "b"})
  world:step(3)
  check.equal(world:signal({1, 0, 0}, "a"), 0)
  check.equal(world:signal({1, 0, 0}, "b"), 1)
end)

craft.test("a pasted machine has the power beside it, which does not rise", "flat", function(world)
  local group = world:spawn_group{{{0, 0, 0}, "redstone_block"}, {{1, 0, 0}, "memory_cell"}, {{0, 0, 1}, "calculator"}}
  world:step(4)
  check.equal(group:signal({1, 0, 0}, "toggle"), 1)
  check.equal(group:signal{1, 0, 0}, 0, "what the cell keeps")
  check.equal(group:signal{0, 0, 1}, 1)
  group:set({0, 0, 0}, "stone")
  world:step(3)
  group:set({0, 0, 0}, "redstone_block")
  world:step(3)
  check.equal(group:signal{1, 0, 0}, 1, "after a real rise")
end)

-- The file is a world of the last release, with these blocks ashore and, 10 further south, on a group:
-- TNT beside a torch at x = 0, a keg beside a block of redstone at x = 4, a torch, two of dust, a repeater and TNT from
-- x = 8, a lamp that was built lit at x = 15, and an item on a plate beside TNT at x = 18.
local function check_old_build(world, volume, y, z)
  check.equal(state(volume, {10, y, z}, "power"), "14")
  check.equal(state(volume, {10, y, z}, "west"), "side")
  check.equal(state(volume, {11, y, z}, "powered"), "true")
  assert(is_lit(volume, {15, y, z}))
  check.equal(#world:entities("tnt"), 0)
end

do
  local folder <close> = helpers.scratch()
  os.execute(("mkdir -p '%s'"):format(folder.path))
  local kept <close> = assert(io.open(debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "released_circuits.sqlite", "rb"))
  local copy = assert(io.open(folder.path .. "/world.sqlite", "wb"))
  copy:write(kept:read("a"))
  copy:close()
  local world = unmoor.open{path = folder.path}
  world:load({0, 0, 0}, {20, 0, 0})
  local file = folder.path .. "/old.schem"
  world:export(file, {0, -1, 0}, {20, 0, 0})
  world:paste(file, {0, -1, 20})
  local pasted = world:paste(file, {0, 0, 25}, {group = true})
  world:step(30)
  check_old_build(world, world, 0, 0)
  check.equal(world:signal{18, 0, 0}, 1, "the plate")
  check_old_build(world, world:group(1), 1, 0)
  check_old_build(world, world, 0, 20)
  check_old_build(world, pasted, 1, 0)
  world:group(1):moor()
  world:step(5)
  check.equal(#world:entities("tnt"), 0, "after mooring")
  world:set({8, 0, 0}, "air")
  world:step(5)
  world:set({8, 0, 0}, "redstone_torch")
  world:step(5)
  check.equal(#world:entities("tnt"), 1, "once its power has gone and come")
  world:close()
end

craft.test("power does not pass into a claim, nor may a stranger switch it", "flat", function(world)
  local owner = world:join("owner", {at = {200.5, 0, 200.5}, operator = false})
  owner:say("/claim")
  world:step(2)
  world:fill({200, 0, 150}, {200, 0, 199}, "repeater[facing=north]")
  world:set({200, 0, 149}, "redstone_block")
  world:step(110)
  check.equal(world:signal{200, 0, 152}, 1)
  check.equal(world:signal{200, 0, 199}, 0)
  world:set({203, 0, 203}, "lever[face=floor]")
  helpers.click(world, world:join("stranger", {at = {203.5, 0, 205.5}, operator = false}), {203.5, 0.1, 203.5})
  world:step(3)
  check.equal(world:signal{203, 0, 203}, 0, "a lever that a stranger has clicked")
end)

craft.test("a clock that is too large slows itself evenly, and no other", "flat", function(world)
  -- Each row is a repeater and dust, over and over, all fed from one clock of eight ticks.
  local rows, length = 400, 240
  build_clock(world, -10, 0, 200, 1)
  build_clock(world, 10, 0, -10, 1)
  world:fill({0, 0, 0}, {length, 0, rows - 1}, "redstone_wire")
  for x = 1, length, 5 do world:fill({x, 0, 0}, {x, 0, rows - 1}, "repeater[facing=west]") end
  for z = 5, rows - 1, 10 do world:wire(world, {-9, 0, 200}, world, {0, 0, z}) end
  world:step(190)
  local small, large = "", ""
  for _ = 1, 48 do
    world:step(1)
    small, large = small .. math.floor(world:signal{11, 0, -10}), large .. math.floor(world:signal{-9, 0, 200})
    -- The wave along a row is as it would be at full speed: two repeaters on, and two off.
    for x = 1, 100, 5 do assert(world:signal{x, 0, 55} ~= world:signal{x + 10, 0, 55}) end
  end
  assert(small:find(("11110000"):rep(5)), small)
  assert(large:find("11111") and large:find("00000"), large)
  for z = 5, rows - 1, 10 do world:unwire(world, {-9, 0, 200}, world, {0, 0, z}) end
  world:wire(world, {11, 0, -10}, world, {0, 0, 0})
  for z = 15, 235, 10 do world:wire(world, {11, 0, -10}, world, {0, 0, z}) end
  -- Within ten seconds, a clock that has been cut off from the load is at full speed again.
  world:step(200)
  local freed = trace(world, {-9, 0, 200}, 32)
  assert(freed:find(("11110000"):rep(3)), freed)
end)

craft.test("a border closes and opens as its claim is made, shared and given up", "flat", function(world)
  local owner = world:join("owner", {at = {200.5, 0, 200.5}, operator = false})
  local neighbour = world:join("neighbour", {at = {209.5, 0, 200.5}, operator = false})
  world:set({208, 0, 202}, "redstone_block")
  world:fill({203, 0, 202}, {207, 0, 202}, "redstone_wire")
  world:set({202, 0, 202}, "redstone_lamp")
  for _, case in ipairs{
    {owner, "/claims", 1}, {owner, "/claim 4", 0}, {owner, "/unclaim", 1}, {neighbour, "/claim 4", 0}, {owner, "/claim 4", 0},
    {owner, "/share neighbour", 0}, {neighbour, "/share owner", 1}, {owner, "/unshare neighbour", 0},
  } do
    case[1]:say(case[2])
    world:step(20)
    check.equal(world:signal{202, 0, 202}, case[3], case[2])
  end
end)

craft.test("an arrow holds a wooden button down, but not one of stone or a stranger's", "flat", function(world)
  local archer = world:join("archer", {at = {200.5, 0, 200.5}, operator = false})
  local function shoot(volume, cell, block, off)
    volume:set(cell, block .. "[face=wall,facing=south]")
    world:step(1)
    local from, direction = {cell[1] + 0.5, cell[2] + 0.5 + (off or 0), cell[3] + 2}, {0, 0, -1}
    if volume ~= world then from, direction = volume:to_world(from), craft.axis(volume, direction) end
    local arrow = archer:shoot("arrow", {from = from, direction = direction, speed = 60})
    world:step(50)
    return volume:signal(cell), arrow
  end
  world:fill({200, 0, 190}, {230, 2, 190}, "stone")
  check.equal(shoot(world, {200, 1, 191}, "stone_button"), 0)
  check.equal(shoot(world, {202, 1, 191}, "oak_button", 0.45), 0, "after a miss")
  local pressed, arrow = shoot(world, {204, 1, 191}, "oak_button")
  check.equal(pressed, 1)
  arrow:remove()
  world:step(31)
  check.equal(world:signal{204, 1, 191}, 0, "without its arrow")
  local target = craft.build(world, {200, 0, 170}, {203, 2, 173}, "stone")
  target:place({200, 1.5, 170}, {heading = 40})
  check.equal(shoot(target, {1, 1, 4}, "oak_button"), 1, "aboard")
  world:join("owner", {at = {225.5, 0, 193.5}, operator = false}):say("/claim 4")
  check.equal(shoot(world, {223, 1, 191}, "oak_button"), 0, "in a claim")
end)

craft.test("a step that is too large takes several ticks, and comes out the same", "flat", function(world)
  local size = 240
  world:fill({0, 0, 0}, {size - 1, 0, size - 1}, "redstone_wire")
  for x = 5, size, 10 do
    for z = 5, size, 10 do world:set({x, 0, z}, "lever[face=floor]") end
  end
  build_clock(world, 10, 0, -10, 1)
  world:step(30)
  for _, on in ipairs{true, false} do
    for x = 5, size, 10 do
      for z = 5, size, 10 do world:configure({x, 0, z}, {on = on}) end
    end
    local function is_done()
      for x = 0, size - 10, 10 do
        for z = 0, size - 10, 10 do
          -- It is eight blocks from the nearest lever, whose neighbours have 15.
          if state(world, {x + 1, 0, z + 1}, "power") ~= (on and "8" or "0") then return false end
        end
      end
      return true
    end
    world:step(1)
    assert(not is_done())
    local small = trace(world, {11, 0, -10}, 40)
    assert(small:find(("11110000"):rep(4)), small)
    assert(is_done())
  end
end)

craft.test("a charge that its owner has left outside their claim cannot be turned against it", "flat", function(world)
  local builder = require("builder").new(world, "owner")
  builder.player:teleport{200.5, 0, 200.5}
  builder.player:say("/claim 4")
  for _, case in ipairs{{x = 205, spares = true}, {x = 203, spares = false}} do
    world:fill({204, 0, 199}, {204, 0, 201}, "oak_planks")
    builder:place({case.x, 0, 200}, "tnt")
    builder.player:teleport{170.5, 0, 200.5}
    world:set({case.x, 1, 200}, "redstone_block")
    world:step(100)
    check.equal(world:get{case.x, 0, 200}, "air")
    check.equal(world:count({204, 0, 199}, {204, 0, 201}, "oak_planks") == 3, case.spares)
  end
end)

craft.test("nor against their claimed ship", "flat", function(world)
  local builder = require("builder").new(world, "owner")
  world:fill({204, 0, 199}, {204, 0, 201}, "oak_planks")
  local ship = world:assemble({204, 0, 199}, {204, 0, 201})
  ship:set_owner(builder.player)
  builder.player:teleport{200.5, 0, 200.5}
  builder:place({205, 0, 200}, "tnt")
  builder.player:teleport{-300.5, 0, 200.5}
  world:set({205, 1, 200}, "redstone_block")
  world:step(100)
  check.equal(world:get{205, 0, 200}, "air")
  assert(ship:alive() and ship:block_count() == 3, "the blast has harmed the ship")
end)
