-- Health, hunger, armour and wear.
local check = require "check"
local yard = require "yard"

yard.test("a fall costs a point for each metre past three, and a jump nothing", function(y, volume, world, player)
  y:press({jump = true}, 40)
  world:step(20)
  check.equal(player:health(), 20)
  assert(player:statistic("jumps") >= 3)
  volume:set({10, 8, 10}, "glass")
  y:stand{10.5, 9, 10.5}
  volume:set({10, 8, 10}, "air")
  world:step(30)
  check.equal(player:health(), 15)
  -- The well fed heal a point every four seconds.
  world:step(160)
  check.equal(player:health(), 17)
end)

yard.test("a tool wears out", function(y, volume, world, player)
  volume:fill({4, 1, 4}, {4, 2, 4}, "stone")
  y:hold("golden_pickaxe")
  local dug = 0
  while player:count("golden_pickaxe") > 0 do
    volume:set({4, 2, 4}, "stone")
    y:dig({4, 2, 4})
    dug = dug + 1
  end
  world:step(40)
  check.equal(dug .. " " .. y:loose("cobblestone"), "32 32")
  assert(#world:entities("item") < 16, "stacks that lie together become one")
end)

yard.test("thrown items are picked up again, and others expire", function(y, _, world, player)
  player:give("apple", 5)
  player:look_at(y:at{2.5, 2.6, 0})
  player:throw()
  world:step(60)
  local apple = world:entities("item")[1]
  local rested = y:here(apple:position())
  world:step(60)
  check.near(y:here(apple:position()), rested, 0.01)
  assert(rested[3] < 18 and player:count("apple") == 4)
  y:stand(rested)
  check.equal(player:count("apple"), 5)
  player:throw(true)
  world:rule("item_lifetime", 30)
  world:step(35)
  check.equal(y:loose("apple"), 0)
end)

-- Breath lasts 15 seconds, and then two points go each second. Water breaks any fall.
local world = unmoor.open{generator = "ocean"}
local player = world:join("diver", {at = {0.5, 60, 0.5}})
while player:position()[2] > -1.7 do world:step(1) end
world:step(300)
check.equal(player:health(), 20)
world:step(65)
check.equal(player:health(), 14)
player:give("bucket")
player:hold("bucket")
player:input{use = true}
world:step(20)
check.equal(player:count("water_bucket"), 1)

-- Lava sets a player alight, who burns on until water puts it out.
world = unmoor.open{generator = "flat"}
world:set_fluid({5, 0, 0}, "lava_source", 8)
world:set_fluid({9, 0, 0}, "water_source", 8)
player = world:join("smith", {at = {5.5, 0, 0.5}})
local lost = world:spawn("item", {5.5, 0.5, 0.5}, nil, {item = "stick"})
world:step(2)
player:teleport({0.5, 0, 0.5})
world:step(50)
check.equal(lost:alive(), false)
check.equal(player:health(), 20 - 4 - 2)
player:teleport({9.5, 0, 0.5})
world:step(60)
assert(player:health() >= 14)

-- Sprinting uses up 5 points of saturation and then food, at a point for 40 m. The hungry cannot sprint.
player = world:join("runner", {at = {0.5, 0, 50.5}})
player:look_at({1000, 1.6, 50.5})
player:input{forward = 1, sprint = true}
while player:food() > 6 do world:step(1) end
check.near(player:position()[1], (5 + 14) * 40, 2)
world:step(10)
local from = player:position()[1]
world:step(20)
check.near(player:position()[1] - from, 4.317, 0.01)
player:give("bread", 2)
player:hold("bread")
player:input{use = true}
world:step(30)
check.equal(player:food(), 6)
world:step(4)
check.equal(player:food() .. " " .. player:count("bread"), "11 1")

-- For five seconds after respawning nothing can attack a player, unless they strike first. A fall still hurts.
world = unmoor.open{generator = "flat"}
world:command("time night")
player = world:join("prey")
local function respawn_among_hunters()
  world:step(12)
  player:hurt(100)
  player:respawn()
  local at = player:position()
  return world:spawn("night_walker", {at[1] + 1, at[2], at[3]}), at
end
local hunter, home = respawn_among_hunters()
world:explode({home[1] - 3, home[2] + 2, home[3]}, 2)
world:step(95)
check.equal(player:health(), 20)
world:step(60)
assert(player:health() < 20)
hunter:hurt(100)
hunter = respawn_among_hunters()
world:step(5)
player:look_at({hunter:position()[1], hunter:position()[2] + 1, hunter:position()[3]})
player:input{attack = true}
world:step(3)
player:input{}
world:step(70)
assert(hunter:health() < 20 and player:health() < 20)
hunter:hurt(100)
respawn_among_hunters()
player:teleport({home[1] + 30, 8, home[3]})
world:step(30)
check.equal(player:health(), 15)

-- Falling out of the world is death.
world = unmoor.open{generator = "void"}
player = world:join("faller", {at = {0.5, -250, 0.5}})
world:step(100)
check.equal(player:health(), 0)
