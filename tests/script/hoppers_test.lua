-- Hoppers, belts, droppers and dispensers.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function state(volume, cell, property) return tostring(select(2, volume:get(cell))[property]) end
local function count(volume, cell, item) return volume:inventory(cell):count(item) end

local function put(volume, cell, block, item, number)
  volume:set(cell, block)
  if item then volume:inventory(cell):add(item, number) end
end

-- Wires a dial to those blocks, and returns a function that sets it.
local function switch(world, cell, targets, port)
  world:set(cell, "dial")
  world:configure(cell, {share = 0})
  for _, target in ipairs(targets) do world:wire(world, cell, world, target, {to = port}) end
  world:step(2)
  return function(value)
    world:configure(cell, {share = 1, scale = value})
    world:step(4)
  end
end

craft.test("a placed hopper points at the clicked block, and keeps its storage screen", "flat", function(world)
  local builder = Builder.new(world)
  builder:place({0, 0, 0}, "chest")
  builder:hold("hopper", 2)
  builder:click({0, 0, 0}, nil, {face = "east", sneak = true})
  builder:click({0, 0, 0}, nil, {face = "up", sneak = true})
  check.equal(state(world, {1, 0, 0}, "facing"), "west")
  check.equal(state(world, {0, 1, 0}, "facing"), "down")
  builder:stock({1, 0, 0}, "coal", 3)
  world:step(32)
  check.equal(count(world, {0, 0, 0}, "coal"), 3)
end)

craft.test("an item takes one beat for each hopper, whichever way and in whatever order they were built", "flat", function(world)
  local lines = {}
  for row, way in ipairs{{"east", 1, 1}, {"west", -1, 1}, {"east", 1, -1}, {"west", -1, -1}} do
    for step = 0, 3 do world:set({way[2] * (way[3] > 0 and step or 3 - step), 0, 2 * row}, "hopper[facing=" .. way[1] .. "]") end
    lines[row] = way[2]
  end
  world:step(8 - world:tick() % 8 + 1)
  for row in ipairs(lines) do world:inventory{0, 0, 2 * row}:add("coal") end
  for beat = 1, 3 do
    world:step(8)
    for row, sign in ipairs(lines) do check.equal(count(world, {sign * beat, 0, 2 * row}, "coal"), 1, "in row " .. row) end
  end
end)

craft.test("hoppers work a furnace by its sides", "flat", function(world)
  put(world, {0, 2, 0}, "hopper", "oak_log", 1)
  put(world, {0, 1, 0}, "furnace")
  put(world, {1, 1, 0}, "hopper[facing=west]", "dirt", 1)
  world:inventory{1, 1, 0}:add("oak_log", 2)
  put(world, {0, 0, 0}, "hopper")
  world:step(240)
  check.equal(count(world, {0, 0, 0}, "charcoal"), 1)
  check.equal(count(world, {0, 0, 0}, "oak_log"), 0)
  check.equal(world:inventory{0, 1, 0}:stack(2).count, 1, "fuel")
  check.equal(count(world, {1, 1, 0}, "dirt"), 1)
end)

craft.test("a signal locks a hopper, and a filter sorts a line", "flat", function(world)
  local builder = Builder.new(world)
  put(world, {0, 2, 0}, "chest")
  for x = 0, 1 do put(world, {x, 1, 0}, "hopper[facing=east]") end
  put(world, {2, 1, 0}, "chest")
  put(world, {1, 0, 0}, "hopper", "iron_ingot", 1)
  builder:press({1, 0, 0}, "sample")
  check.equal(world:settings{1, 0, 0}.filter, "iron_ingot")
  local lock = switch(world, {0, 0, 3}, {{0, 1, 0}})
  lock(1)
  for _, item in ipairs{"coal", "iron_ingot", "stick"} do world:inventory{0, 2, 0}:add(item, 3) end
  world:drop("iron_ingot", {0.5, 1.7, 0.5})
  world:step(30)
  check.equal(count(world, {0, 2, 0}, "coal"), 3)
  check.equal(#world:entities("item"), 1)
  lock(0)
  world:step(110)
  check.equal(count(world, {1, 0, 0}, "iron_ingot"), 5)
  check.equal(count(world, {2, 1, 0}, "coal") + count(world, {2, 1, 0}, "stick"), 6)
  builder:set({1, 0, 0}, {filter = "Iron ingot, colal"})
  builder:open_panel{1, 0, 0}
  check.equal(builder.player:widget("state").text, "There is no item called colal")
end)

craft.test("hoppers load and unload a craft that lies askew, and start when it arrives", "flat", function(world, reload)
  put(world, {0, 2, 0}, "hopper", "coal", 6)
  put(world, {3, -1, 0}, "hopper")
  world:step(20)
  local turn = craft.turn(35, {0, 1, 0})
  local barge = world:spawn_group({{{0, 0, 0}, "chest"}}, {at = {-3.2, 0.3, 0.38}, rotation = turn})
  barge:drive{3, 0, 0}
  world:step(20)
  barge:drive{0, 0, 0}
  world:step(60)
  check.equal(count(barge, {0, 0, 0}, "coal"), 6)
  barge:drive{3, 0, 0}
  world:step(20)
  barge:drive{0, 0, 0}
  world:step(16)
  local id = barge:id()
  world = reload()
  world:group(id)
  world:load({0, -1, 0}, {3, 0, 0})
  world:step(60)
  check.equal(count(world, {3, -1, 0}, "coal"), 6)
end)

craft.test("a stranger's hopper or belt takes nothing out of a claim", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  put(world, {106, 1, 0}, "chest", "diamond", 5)
  put(world, {106, 0, 3}, "chest", "diamond", 5)
  ann.player:teleport{110.5, 0, 0.5}
  world:step(2)
  ann.player:say("/claim 4")
  bob:place({105, 0, 3}, "belt[facing=west]")
  local cart = world:spawn_group({{{0, 0, 0}, "hopper"}}, {at = {102, 0, 0}})
  bob:set({0, 0, 0}, {filter = "diamond"}, cart)
  cart:drive{4, 0, 0}
  world:step(20)
  cart:drive{0, 0, 0}
  world:step(40)
  check.equal(count(world, {106, 1, 0}, "diamond") + count(world, {106, 0, 3}, "diamond"), 10)
  ann.player:say("/share bob")
  world:step(60)
  check.equal(count(cart, {0, 0, 0}, "diamond"), 5)
  check.equal(count(world, {106, 0, 3}, "diamond"), 0)
end)

-- From a chest: east, up a step, along, round a corner to the south, and down to a chest.
local function lay_line(volume)
  put(volume, {0, 1, 0}, "chest")
  for _, cell in ipairs{{1, 1, 0}, {2, 1, 0}, {3, 2, 0}} do volume:set(cell, "belt[facing=east]") end
  for _, cell in ipairs{{4, 2, 0}, {4, 2, 1}, {4, 1, 2}, {4, 1, 3}} do volume:set(cell, "belt[facing=south]") end
  put(volume, {4, 1, 4}, "chest")
end

for _, is_aboard in ipairs{false, true} do
  craft.test("a belt carries items up, round and down, and back again, " .. (is_aboard and "aboard" or "ashore"), "flat", function(world)
    world:fill({0, 0, 0}, {4, 0, 4}, "oak_planks")
    world:fill({3, 1, 0}, {4, 1, 1}, "oak_planks")
    lay_line(world)
    local volume = world
    if is_aboard then
      volume = world:assemble({0, 0, 0}, {4, 2, 4})
      volume:drive({0.5, 0.2, 0}, {0, 0.3, 0})
    end
    world:step(10)
    check.equal(state(volume, {2, 1, 0}, "course"), "rising")
    check.equal(state(volume, {4, 2, 0}, "course"), "right")
    check.equal(state(volume, {4, 1, 2}, "course"), "falling")
    volume:inventory{0, 1, 0}:add("coal", 4)
    world:step(130)
    check.equal(count(volume, {4, 1, 4}, "coal"), 4)
    volume:configure({4, 2, 1}, {speed = -3})
    world:step(130)
    check.equal(volume:settings{1, 1, 0}.speed, -3)
    check.equal(count(volume, {0, 1, 0}, "coal"), 4)
  end)
end

craft.test("a belt carries a player and a crate at its speed, and a signal stops the line", "flat", function(world)
  world:fill({0, 0, 0}, {24, 0, 0}, "belt[facing=east]")
  local run = switch(world, {0, 0, 3}, {{0, 0, 0}})
  local player = world:join("ann", {at = {1.5, 0.25, 0.5}, operator = false})
  local crate = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {6, 0.26, 0}})
  world:step(60)
  check.near(player:position()[1], 1.5, 0.3)
  run(1)
  world:step(10)
  local from, crate_from = player:position()[1], crate:center()[1]
  world:step(20)
  check.near(player:position()[1] - from, 2, 0.15)
  check.near(crate:center()[1] - crate_from, 2, 0.15)
  world:configure({9, 0, 0}, {speed = 4})
  player:look_at{30, 1.6, 0.5}
  player:input{forward = 1, sprint = true}
  world:step(15)
  check.equal(player:corrections(), 0)
  run(0)
  check.equal(state(world, {24, 0, 0}, "pace"), "0")
end)

craft.test("a hopper loads a belt, and one under it takes what its filter names", "flat", function(world)
  world:fill({0, 0, 0}, {4, 0, 0}, "belt[facing=east]")
  put(world, {0, 1, 0}, "hopper", "coal", 3)
  world:inventory{0, 1, 0}:add("stick", 3)
  put(world, {2, -1, 0}, "hopper")
  world:configure({2, -1, 0}, {filter = "stick"})
  put(world, {5, 0, 0}, "hopper")
  world:configure({0, 0, 0}, {speed = 4})
  world:step(100)
  check.equal(count(world, {2, -1, 0}, "stick"), 3)
  check.equal(count(world, {5, 0, 0}, "coal"), 3)
end)

craft.test("droppers pass an item on by one at each rise", "flat", function(world)
  for x = 0, 2 do world:set({x, 0, 0}, "dropper[facing=east]") end
  world:inventory{0, 0, 0}:add("arrow")
  local signal = switch(world, {0, 0, 3}, {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}})
  for x = 1, 2 do
    signal(1)
    world:step(10)
    check.equal(count(world, {x, 0, 0}, "arrow"), 1)
    signal(0)
  end
  signal(1)
  check.equal(world:entities("item")[1]:item(), "arrow")
end)

craft.test("a dispenser uses what it holds", "flat", function(world)
  local cells = {}
  for row, item in ipairs{"arrow", "water_bucket", "bone_meal", "flint_and_steel", "tnt", "stick"} do
    cells[row] = {0, 0, 4 * row}
    put(world, cells[row], "dispenser[facing=east]", item, 1)
  end
  world:set({1, -1, 16}, "oak_planks")
  world:set({1, -1, 12}, "farmland")
  world:set({1, 0, 12}, "wheat")
  local sheep = world:spawn("sheep", {2.5, 0, 4.5})
  local health = sheep:health()
  local signal = switch(world, {-3, 0, 0}, cells)
  signal(1)
  assert(sheep:health() < health)
  check.equal(world:fluid{1, 0, 8}, "water_source")
  check.equal(count(world, cells[2], "bucket"), 1)
  assert(tonumber(state(world, {1, 0, 12}, "age")) >= 2)
  check.equal(count(world, cells[3], "bone_meal"), 0)
  check.equal(world:get{1, 0, 16}, "fire")
  check.equal(world:inventory(cells[4]):stack(1).wear, 1)
  check.equal(#world:entities("tnt"), 1)
  check.equal(#world:find_entities({1.5, 0, 24.5}, 2, "item"), 1)
  signal(0)
  signal(1)
  check.equal(count(world, cells[2], "water_bucket"), 1)
end)

craft.test("a reload in mid-motion changes nothing", "flat", function(world, reload)
  local function start(each)
    put(each, {0, 2, 0}, "chest", "coal", 20)
    each:set({0, 1, 0}, "hopper")
    each:fill({0, 0, 0}, {3, 0, 0}, "belt[facing=east]")
    each:set({4, 0, 0}, "hopper")
    each:set({4, 0, 3}, "drill[facing=east]")
    each:set({5, 0, 3}, "oak_log")
    each:configure({4, 0, 3}, {on = true})
    each:step(29)
  end
  local twin = unmoor.open{generator = "flat"}
  start(twin)
  start(world)
  world = reload()
  world:load({-16, -8, -16}, {16, 8, 16})
  twin:step(90)
  world:step(90)
  assert(count(world, {4, 0, 0}, "coal") > 5)
  check.equal(world:hash(), twin:hash())
  twin:close()
end)
