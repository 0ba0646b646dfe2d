-- Fishing, breeding, shearing, and the creatures of the sea and the air. `life_kraken_test.lua` has the kraken.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"

local vec = unmoor.vec
local OCEAN = {generator = "ocean"}

local caught = {}
unmoor.mod("unmoor").news.on("fish_caught", function(_, event) caught[#caught + 1] = event.item end)

local function wait(world, ticks, is_done)
  for waited = 0, ticks do
    if is_done() then return waited end
    world:step(1)
  end
  error("it did not happen in time", 2)
end

local function hold(player, item, count)
  player:give(item, count)
  player:hold(item)
end

local function click_on(world, player, animal)
  player:teleport(vec(animal:position()) + {0, 0, 1.2})
  world:step(3)
  helpers.click(world, player, vec(animal:position()) + {0, 0.3, 0})
end

-- Casts, and goes by what a player sees: the second splash is the bite.
local function cast_until_bite(world, player, toward)
  helpers.click(world, player, toward)
  world:step(40)
  player:seen_particles()
  wait(world, 420, function() return player:seen_particles().splash end)
end

local function pen(world)
  world:fill({-4, 0, -4}, {4, 1, 4}, "glass")
  world:fill({-3, 0, -3}, {3, 1, 3}, "air")
  return world:join("ann", {at = {0.5, 0, 2.5}, operator = false})
end

craft.test("a bite must be struck in time, the catch cooks, and nothing bites in a puddle", OCEAN, function(world)
  world:fill({-2, 0, -2}, {2, 0, 2}, "stone")
  world:set({2, 1, 2}, "campfire[lit=true]")
  local ann = world:join("ann", {at = {0.5, 1, 0.5}, operator = false})
  hold(ann, "fishing_rod")
  local out = {0.5, 3, -10}
  cast_until_bite(world, ann, out)
  local float = world:entities("fishing_float")[1]
  assert(float:position()[3] < -5)
  world:step(5)
  assert(float:position()[2] < -0.5, "the float goes under")
  world:step(40)
  check.near(float:position()[2], -0.2, 0.15)
  helpers.click(world, ann, out)
  check.equal(#caught, 0, "too late")
  check.equal(#world:entities("fishing_float"), 0)

  while ann:count("herring") + ann:count("cod") == 0 do
    local before = #caught
    cast_until_bite(world, ann, out)
    world:step(10)
    helpers.click(world, ann, out)
    check.equal(#caught, before + 1)
  end
  local fish = caught[#caught]
  check.equal(ann:count(fish), 1)
  check.equal(ann:held_stack().wear, #caught)

  helpers.click(world, ann, out)
  ann:hold(fish)
  helpers.click(world, ann, {2.5, 1.2, 2.5})
  check.equal(#world:entities("fishing_float"), 0, "the rod is put away")
  world:step(620)
  check.equal(world:entities("item")[1]:item(), "cooked_" .. fish)

  world:fill({-5, -2, -20}, {5, -2, -4}, "stone")
  ann:hold("fishing_rod")
  helpers.click(world, ann, out)
  wait(world, 440, function() return (ann:hud()["life:fishing"] or {}).text == "The water is too shallow here." end)
end)

craft.test("a float is towed by a moving deck", OCEAN, function(world)
  local raft = helpers.build(world, {-2, 0, -2}, {2, 0, 2}, "oak_planks")
  local ann = world:join("ann", {at = {0.5, 1, 0.5}, operator = false})
  raft:drive({7, 0, 0}, {0, 0, 0})
  hold(ann, "fishing_rod")
  world:step(20)
  local before = #caught
  cast_until_bite(world, ann, vec(ann:position()) + {0, 2, -10})
  check.near(craft.distance(world:entities("fishing_float")[1]:position(), ann:position()), 17, 2)
  helpers.click(world, ann, vec(ann:position()) + {0, 2, -10})
  check.equal(#caught, before + 1)
  helpers.click(world, ann, vec(ann:position()) + {0, 2, -10})
  check.equal(#world:entities("fishing_float"), 1)
  ann:leave()
  world:step(5)
  check.equal(#world:entities("fishing_float"), 0, "a rod that was left")
end)

craft.test("two fed sheep have a lamb, which stays and grows up, but not in a crowd", "flat", function(world)
  local ann = pen(world)
  local ewe, ram = world:spawn("sheep", {-2.5, 0, 0.5}), world:spawn("sheep", {2.5, 0, 0.5})
  ewe:keep(false)
  hold(ann, "carrot")
  click_on(world, ann, ewe)
  check.equal(ann:count("carrot"), 1)
  hold(ann, "wheat", 20)
  click_on(world, ann, ewe)
  click_on(world, ann, ewe)
  check.equal(ann:count("wheat"), 19)
  world:step(60)
  check.equal(#world:entities("lamb"), 0, "one alone")
  click_on(world, ann, ram)
  wait(world, 200, function() return world:entities("lamb")[1] end)
  ann:teleport{300, 0, 0}
  world:step(60)
  check.equal(#world:entities("sheep") + #world:entities("lamb"), 3)

  ann:teleport{0.5, 0, 2.5}
  world:step(20)
  ram:remove()
  click_on(world, ann, ewe)
  check.equal(ann:count("wheat"), 18, "it rests")
  local lamb = world:entities("lamb")[1]
  ann:hold("carrot")
  ewe:teleport{12.5, 0, 0.5}
  lamb:teleport{24.5, 0, 0.5}
  wait(world, 200, function() return craft.distance(lamb:position(), ewe:position()) < 2.5 end)
  -- Each meal is worth one of its ten minutes.
  ewe:remove()
  ann:hold("wheat")
  for _ = 1, 9 do click_on(world, ann, lamb) end
  check.equal(ann:count("wheat"), 9)
  assert(lamb:alive())
  wait(world, 1200, function() return not lamb:alive() end)
  check.equal(#world:entities("sheep"), 1)
  assert(world:entities("sheep")[1]:keep())

  for i = 1, 16 do world:spawn("sheep", {i % 4 - 1.5, 0, i // 4 - 2}) end
  click_on(world, ann, world:entities("sheep")[2])
  check.equal(ann:count("wheat"), 9)
  check.equal(ann:hud()["life:breeding"].text, "It is too crowded here for more young.")
  ann:say("/claim")
  local bob = world:join("bob", {at = {0.5, 0, 2.5}, operator = false})
  hold(bob, "shears")
  click_on(world, bob, world:entities("sheep")[2])
  check.equal(#world:entities("shorn_sheep"), 0)
  check.equal(bob:last_notice(), "that is ann's")
end)

craft.test("a sheep is shorn aboard, and its wool grows back", "flat", function(world, reload)
  world:fill({-3, 0, -3}, {3, 2, 3}, "oak_planks")
  world:fill({-2, 1, -2}, {2, 2, 2}, "air")
  local deck = world:assemble({-3, 0, -3}, {3, 2, 3})
  local ann = world:join("ann", {at = {0.5, 1, 2.5}, operator = false})
  local sheep = world:spawn("sheep", {0.5, 1, 0.5})
  sheep:tie(deck, {3, 0, 3}, {length = 1.2})
  hold(ann, "shears")
  click_on(world, ann, sheep)
  local wool, shorn = ann:count("white_wool"), world:entities("shorn_sheep")[1]
  assert(wool == 2 or wool == 3)
  check.equal(shorn:tether(), deck)
  check.equal(shorn:standing_on(), deck)
  click_on(world, ann, shorn)
  check.equal(ann:count("white_wool"), wool)
  check.equal(ann:held_stack().wear, 1)
  world = reload()
  world:load({-8, 0, -8}, {8, 4, 8})
  world:step(170 * 20)
  check.equal(#world:entities("sheep"), 0)
  world:step(12 * 20)
  check.equal(#world:entities("sheep"), 1)
  check.equal(#world:entities("shorn_sheep"), 0)
end)

craft.test("a shark circles and then bites, but not near the spawn or with raids off", OCEAN, function(world)
  local ann = world:join("ann", {at = {0, -1, 0}, operator = false})
  ann:input{jump = true}
  local shark = world:spawn("shark", {8, -3, 0})
  world:rule("raids", true)
  world:step(300)
  check.equal(ann:health(), 20, "near the spawn")
  world:rule("raids", false)
  ann:teleport{400, -1, 0}
  shark:teleport{408, -3, 0}
  world:step(300)
  check.equal(ann:health(), 20, "with raids off")
  shark:teleport{408, -3, 0}
  world:rule("raids", true)
  world:step(120)
  check.near(shark:position()[2], -1, 0.2, "its fin shows")
  check.near(wait(world, 200, function() return ann:health() < 20 end), 90, 50)
  local after_one = ann:health()
  world:step(60)
  assert(ann:health() >= after_one, "it sheers off")
end)

craft.test("fish keep together, a whale blows, and gulls come to a ship", OCEAN, function(world)
  local ship = world:spawn_vehicle("ship", {0, 0, 0})
  world:wind{0, 0, 0}
  local ann = world:join("ann", {at = ship:to_world{0.5, 3, 0.5}})
  for i = 1, 4 do world:spawn("herring", {20 + i, -3, i % 3 * 3}) end
  for i = 1, 4 do world:spawn("gull", {30 + i, 12, 20}) end
  world:spawn("whale", {-30, -12, 0})
  wait(world, 400, function() return ann:seen_particles().spout end)
  local perched
  wait(world, 1500, function()
    for _, gull in ipairs(world:entities("gull")) do
      if gull:standing_on() == ship and ann:seen_animations(gull)[1] == "idle" then perched = gull end
    end
    return perched
  end)
  ann:teleport(vec(perched:position()) + {0, 0.1, 0})
  world:step(60)
  check.equal(ann:seen_animations(perched)[1], "fly")
  wait(world, 200, function() return not perched:keep() end)
  local shoal = world:entities("herring")
  for _, fish in ipairs(shoal) do assert(craft.distance(fish:position(), shoal[1]:position()) < 5) end
end)
