-- What a player does with fire, TNT, bows, spears and cannons, and what those do to them.
local check = require "check"
local yard = require "yard"

local function shoot(y, target, ticks)
  y.player:look_at(y:at(target))
  y:press({use = true}, ticks)
end

yard.test("the catalogue's fire lights a block", function(y, volume)
  volume:set({5, 1, 5}, "oak_planks")
  y:use({5.5, 1.5, 6}, "fire")
  check.equal(volume:fire({5, 1, 6}), 0)
end)

yard.test("flint and steel lights a block, and a fist puts it out", function(y, volume, world, player)
  world:rule("fire_spread", false)
  volume:set({5, 1, 5}, "oak_planks")
  volume:set({8, 1, 5}, "stone")
  y:use({8.5, 1.5, 6}, "flint_and_steel")
  check.equal(volume:fire_count(), 0)
  y:use({5.5, 1.5, 6})
  check.equal(volume:fire({5, 1, 6}), 0)
  check.equal(select(2, volume:light({5, 1, 7})), 14)
  player:look_at(y:at{5.5, 1.5, 6})
  y:press{attack = true}
  check.equal(volume:fire_count(), 0)
  check.equal(volume:get({5, 1, 5}), "oak_planks")

  y:use({5.5, 1.5, 6}, "fire_charge")
  check.equal(volume:fire_count(), 1)
  check.equal(player:count("fire_charge"), 0)
end)

yard.test("whoever stands in a flame burns for eight seconds more, unless it rains", function(y, volume, world, player)
  volume:set({5, 0, 5}, "netherrack")
  assert(volume:ignite({5, 0, 5}))
  for _, rains in ipairs{false, true} do
    y:stand{5.5, 1, 5.5}
    assert(player:health() < 20)
    y:stand{15.5, 1, 5.5}
    world:weather(rains and "rain" or "clear")
    world:step(10)
    local before = player:statistic("damage_taken")
    world:step(200)
    check.near(player:statistic("damage_taken") - before, rains and 0 or 8, rains and 0 or 1)
  end
end)

yard.test("lit TNT rides along, and sets off more", function(y, volume, world, player)
  volume:fill({0, 0, 0}, {39, 0, 23}, "obsidian")
  volume:set({5, 1, 5}, "tnt")
  volume:set({7, 1, 5}, "tnt")
  volume:set({5, 1, 3}, "glass")
  y:use({5.5, 1.5, 6}, "flint_and_steel")
  y:stand{5.5, 1, 11.5}
  world:step(60)
  check.near(y:here(world:entities("tnt")[1]:position()), {5.5, 1, 5.5}, 0.05)
  check.equal(volume:get({7, 1, 5}), "tnt")
  world:step(20)
  check.equal(volume:count({0, 1, 0}, {9, 1, 9}, "air"), 100)
  assert(player:health() < 13 and player:health() > 5, player:health())
  y:wait(31, function() return #world:entities("tnt") == 0 end)
  world:step(30)
  assert(y:here(player:position())[3] > 11.7, "the player was not thrown")
  check.equal(player:corrections(), 0)
end)

yard.test("an arrow sticks, rides along, falls out with its block, and is picked up", function(y, volume, world, player)
  volume:fill({5, 1, 3}, {5, 3, 3}, "stone")
  volume:fill({6, 1, 3}, {6, 3, 3}, "stone")
  y:stand{5.5, 1, 13.5}
  y:hold("bow")
  shoot(y, {5.5, 2.8, 4}, 21)
  check.equal(#world:entities("arrow"), 0)
  player:give("arrow", 2)
  shoot(y, {5.5, 2.8, 4}, 21)
  world:step(100)
  local arrow = world:entities("arrow")[1]
  check.near(y:here(arrow:position()), {5.5, 2.5, 4}, 0.2)
  check.equal(player:count("arrow"), 1)
  volume:set({5, 2, 3}, "air")
  world:step(20)
  assert(y:here(arrow:position())[2] < 2.05)
  y:stand{5.5, 1, 4.5}
  world:step(10)
  check.equal(player:count("arrow"), 2)
  assert(not arrow:alive())
end)

yard.test("a full draw takes six points, and a weak one less", function(y, _, world, player)
  player:give("arrow", 2)
  y:stand{5.5, 1, 9.5}
  y:hold("bow")
  for draw, damage in pairs{[25] = 6, [10] = 2.5} do
    player:input{use = true}
    world:step(draw)
    local boar = world:spawn("boar", y:at{5.5, 1, 6.5})
    player:look_at(y:at{5.5, 1.7, 6.5})
    y:press({}, 3)
    check.near(10 - boar:health(), damage, 0.5)
    world:step(100)
  end
end)

yard.test("a spear comes back, also from the void", function(y, volume, world, player)
  volume:fill({5, 1, 3}, {5, 3, 3}, "stone")
  y:stand{5.5, 1, 13.5}
  y:hold("spear")
  for _, target in ipairs{{5.5, 2.8, 4}, {-30, 9, 13}} do
    shoot(y, target, 21)
    check.equal(player:count("spear"), 0)
    y:wait(300, function() return player:count("spear") == 1 end)
    check.equal(#world:entities(), 0)
  end
end)

yard.test("a fire charge and a burning arrow light what they hit or pass through", function(y, volume, world, player)
  world:rule("fire_spread", false)
  volume:fill({5, 1, 3}, {15, 3, 3}, "oak_planks")
  y:stand{5.5, 1, 13.5}
  y:hold("fire_charge")
  shoot(y, {6.5, 2.8, 4}, 1)
  world:step(20)
  assert(volume:fire({6, 2, 4}))
  check.equal(#world:entities(), 0)

  volume:set({12, 0, 6}, "grass_block")
  volume:set({12, 1, 6}, "short_grass")
  local from, to = y:at{12.5, 1.6, 8}, y:at{12.5, 1.6, 4}
  local arrow = world:spawn("fire_arrow", from, {(to[1] - from[1]) * 15, 0, (to[3] - from[3]) * 15})
  world:step(5)
  assert(arrow:burning() and volume:fire({12, 1, 4}) and volume:fire({12, 2, 6}))
end)

yard.test("an archer shoots from afar, and a smoulder blows up unless one runs", function(y, volume, world, player)
  world:time(0)
  y:stand{5.5, 1, 12.5}
  local archer = world:spawn("archer", y:at{17.5, 1, 12.5})
  y:wait(300, function() return player:health() < 20 end)
  assert(y:here(archer:position())[1] > 14)
  world:explode(archer:position(), 2)
  assert(not archer:alive())

  volume:fill({0, 0, 0}, {39, 0, 23}, "obsidian")
  volume:set({5, 1, 10}, "glass")
  local smoulder = world:spawn("smoulder", y:at{7.5, 1, 12.5})
  world:step(20)
  y:stand{30.5, 1, 2.5}
  world:step(30)
  assert(smoulder:alive())
  y:wait(600, function() return not smoulder:alive() end)
  assert(player:health() < 12)
end)

yard.test("a cannon fires an iron block as a group, which holes a wall", function(y, volume, world)
  volume:set({3, 1, 12}, "cannon[facing=east]")
  volume:fill({14, 1, 8}, {14, 6, 16}, "stone")
  local stores = volume:inventory({3, 1, 12})
  stores:add("iron_block", 2)
  assert(not volume:ignite({3, 1, 12}), "it fired with no powder")
  stores:add("gunpowder", 1)
  local before = #world:groups()
  y:use({3.5, 1.5, 12.9}, "flint_and_steel")
  check.equal(#world:groups(), before + 1)
  local shot = world:groups()[before + 1]
  check.equal(shot:mass(), 7800)
  check.equal(stores:count("iron_block") + stores:count("gunpowder"), 1)
  world:step(12)
  assert(volume:count({14, 1, 8}, {14, 6, 16}, "air") > 0 and shot:alive())
end)

yard.test("a tree falls away from whoever cuts it", function(y, volume, world)
  if y.aboard then return end
  volume:fill({8, 5, 10}, {12, 7, 14}, "oak_leaves[persistent=false]")
  volume:fill({10, 1, 12}, {10, 6, 12}, "oak_log")
  y:dig({10, 1, 12}, "iron_axe")
  world:step(80)
  assert(world:groups()[1]:center()[3] < 10)
end)

-- An arrow takes the nearer of the world and a group, also a fast one, and leaves a group that goes at its speed.
local folder = os.tmpname()
os.remove(folder)
local world = unmoor.open{generator = "flat", path = folder}
world:fill({20, 0, 0}, {20, 9, 9}, "stone")
local near = world:spawn_group({{{0, 0, 0}, "oak_planks"}, {{0, 0, 1}, "oak_planks"}}, {at = {12, 5, 2}})
local far = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {21.5, 5, 7}})
near:drive({-40, 0, 0})
far:drive({0, 0, 0})
local first = world:spawn("arrow", {0, 5.6, 3.5}, {120, 0, 0})
local second = world:spawn("arrow", {0, 5.6, 7.5}, {120, 0, 0})
world:step(5)
check.near(near:to_local(first:position()), {0, 0.5, 1.5}, 0.1)
check.near(second:position()[1], 20, 0.1)
near:drive({0, 2, 0}, {0, 1, 0})
world:step(10)
local id = near:id()
world:close()

world = unmoor.open{path = folder}
near, first, second = world:group(id), table.unpack(world:entities("arrow"))
world:step(20)
check.near(near:to_local(first:position()), {0, 0.5, 1.5}, 0.1)
near:drive({0, 0, 10})
world:step(1)
local start = first:position()
near:remove()
world:step(3)
check.near(first:position()[3] - start[3], 3 * 10 / 20, 0.05)
world:step(1150)
assert(second:alive())
world:step(20)
assert(not second:alive())

-- Fire, wear and weather are saved.
local bale = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "white_wool"}}, {at = {-20, 0, 0}})
world:explode({-26, 0.5, 0.5}, 4)
world:set({-40, 0, 0}, "white_wool")
assert(bale:ignite({1, 0, 0}) and world:ignite({-40, 0, 0}))
local wear = bale:wear({0, 0, 0})
world:command("weather storm")
id = bale:id()
world:close()
world = unmoor.open{path = folder}
assert(wear > 0.1)
check.equal(world:group(id):wear({0, 0, 0}), wear)
check.equal(world:group(id):fire_count() + world:fire_count(), 2)
check.equal(world:weather(), "storm")
world:step(2000)
check.equal(world:group(id):fire_count() + world:fire_count(), 0)
world:close()
os.remove(folder .. "/world.sqlite")
os.remove(folder)

-- Two groups with TNT and a rider are destroyed in one tick, while a script holds them.
world = unmoor.open{generator = "flat"}
local rafts = {}
for i = 1, 2 do
  world:fill({i * 3, 6, 0}, {i * 3 + 2, 6, 2}, "white_wool")
  world:set({i * 3 + 1, 7, 1}, "tnt")
  rafts[i] = world:assemble({i * 3, 6, 0}, {i * 3 + 2, 7, 2})
  rafts[i]:drive({0, 0, 0})
end
local rider = world:join("rider", {at = {5.5, 7, 0.5}, latency_ms = 100})
rider:set_mode("creative")
local passenger = world:spawn("sheep", {6.5, 7, 2.5})
world:step(20)
check.equal(rider:standing_on():id(), rafts[1]:id())
world:explode({6, 7, 1.5}, 5)
for _, raft in ipairs(rafts) do
  assert(not raft:alive() and not world:group(raft:id()))
  check.fails("gone", raft.center, raft)
  check.fails("gone", raft.ignite, raft, {0, 0, 0})
  check.fails("gone", raft.fire_count, raft)
end
world:step(200)
assert(not passenger:alive() and rider:position()[2] < 2)
check.equal(#world:entities("tnt"), 0)
check.fails("radius", world.explode, world, {0, 0, 0}, 100)
check.fails("storm", world.weather, world, "hail")

assert(world:command("blast fiery 3 40 0 0"):find("40 0 0") and world:fire_count() > 0 and world:get({40, -1, 0}) ~= "stone")
world:set({60, 0, 0}, "hay_block")
world:command("lightning 60 1 0")
assert(world:fire({60, 1, 0}))
check.equal(world:command("weather rain 60"), "The weather is rain")
assert(world:is_raining({70, 0, 0}))
check.fails("no weather", world.command, world, "weather hail")

-- Rain puts a burning arrow out, and a cannon does not fire into another volume's wall.
local damp = world:spawn("fire_arrow", {70, 9, 0}, {10, 0, 0})
world:step(2)
assert(not damp:burning())
world:fill({81, 0, -2}, {81, 4, 2}, "stone")
local gun = world:spawn_group({{{0, 0, 0}, "cannon[facing=east]"}}, {at = {80, 0, 0}})
gun:inventory({0, 0, 0}):add("iron_block")
gun:inventory({0, 0, 0}):add("gunpowder")
assert(not gun:ignite({0, 0, 0}))
world:set({81, 0, 0}, "air")
assert(gun:ignite({0, 0, 0}))
world:close()

-- However many blasts have pushed something, its world opens again, and as it was.
world = unmoor.open{generator = "flat", path = folder}
world:fill({-9, -1, -9}, {9, -1, 9}, "obsidian")
world:spawn("item", {200, 0, 0})
world:spawn("item", {1.5, 0.2, 0.5})
world:step(33)
for _ = 1, 60 do world:explode({0.5, 0.5, 0.5}, 4) end
world:close()
world = unmoor.open{path = folder}
world:rule("item_lifetime", 34)
world:load({190, -9, -9}, {210, 9, 9})
local lying = world:entities("item")[1]
world:step(1)
assert(lying:alive())
world:step(1)
assert(not lying:alive(), "its age was not saved")
world:close()
os.remove(folder .. "/world.sqlite")
os.remove(folder)

-- A block under water does not catch, even before anything has needed the sea there.
world = unmoor.open{generator = "ocean"}
check.equal(world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {0, -25, 0}}):ignite{0, 0, 0}, false)
check.equal(world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {200, -25, 0}}):ignite_near({0.5, 0.5, 0.5}, 2), 0)
world:close()
