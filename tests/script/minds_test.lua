-- Creatures of any size that walk, swim and fly, their moves, and minds in Lua.
local check = require "check"
local craft = require "craft"

local distance = craft.distance
local body = {{box = {-4, 0, -4, 4, 8, 4}, texture = "plain #808080"}}

-- What the mind "test:noting" has been told, oldest first.
local told = {}
local noting = {interval = 10, notices = {"player", "hen"}}
for _, what in ipairs{"spawn", "think", "hurt", "died", "seen", "arrived", "failed"} do
  noting["on_" .. what] = function(_, creature, event)
    event.what, event.id = what, creature:id()
    told[#told + 1] = event
  end
end
unmoor.register_mind("test:noting", noting)
unmoor.register_mind("test:restless", {
  on_think = function(_, creature) creature:wander{range = 6, pace = 1} end,
})

local creatures = {}
for name, definition in pairs{
  walker = {speed = 4, damage = 4},
  bowman = {damage = 2, shoots = "arrow"},
  fawn = {},
  magpie = {picks_up = true},
  mouse = {width = 0.2, height = 0.2, speed = 4},
  ogre = {width = 2.6, height = 3.6, speed = 4, damage = 6},
  fish = {medium = "water", width = 0.5, height = 0.4, speed = 4},
  whale = {medium = "water", breathes = "both", width = 5, height = 3, speed = 4},
  gull = {medium = "air", width = 0.5, height = 0.4, speed = 6},
  bat = {medium = "air", height = 0.4, spawn_weight = 10, spawns = {light = {0, 5}, depth = {-9, -7}, limit = 3}},
  mole = {height = 0.4, spawn_weight = 10, spawns = {biomes = {"desert"}}},
  wasp = {medium = "air", width = 0.3, height = 0.3, speed = 5, damage = 1, mind = ""},
} do
  definition.name, definition.parts, definition.mind = "test:" .. name, body, definition.mind or "test:noting"
  creatures[#creatures + 1] = definition
end
table.sort(creatures, function(a, b) return a.name < b.name end)
unmoor.register_content{creatures = creatures}

local function events(what, creature)
  local found = {}
  for _, event in ipairs(told) do
    if event.what == what and event.id == creature:id() then found[#found + 1] = event end
  end
  return found
end

-- Steps until the creature's move has ended. Gives "arrived" or why it failed, and the ticks that it took.
local function finish(world, creature, most)
  told = {}
  for tick = 1, most do
    world:step(1)
    if not creature:move() then
      local failed = events("failed", creature)[1]
      check.equal(#events("arrived", creature), failed and 0 or 1)
      return failed and failed.reason or "arrived", tick
    end
  end
  error(("it is still making its move, at %s"):format(table.concat(creature:position(), " ")), 2)
end

local function test(name, generator, run)
  told = {}
  craft.test(name, generator, run)
end

test("a mind is told of its life", "flat", function(world)
  local walker = world:spawn("test:walker", {0.5, 0, 0.5})
  world:step(1)
  check.equal(told[1].what, "spawn")
  check.equal(told[2].what, "think")
  told = {}
  world:step(50)
  check.equal(#events("think", walker), 5)
  check.near(walker:position(), {0.5, 0, 0.5}, 1e-6, "it does nothing unasked")

  world:fill({3, 0, -3}, {3, 3, 3}, "stone")
  local ann = world:join("ann", {at = {6.5, 0, 0.5}})
  world:step(20)
  check.equal(#events("seen", walker), 0)
  world:fill({3, 0, -3}, {3, 3, 3}, "air")
  world:step(30)
  check.equal(#events("seen", walker), 1)
  check.equal(events("seen", walker)[1].target, ann)
  check.equal(walker:look_around()[1], ann)

  ann:teleport{2.5, 0, 0.5}
  ann:look_at{0.5, 1, 0.5}
  ann:input{attack = true}
  world:step(4)
  ann:input{}
  check.equal(events("hurt", walker)[1].by, ann)
  world:step(12)
  walker:hurt(100)
  world:step(1)
  check.equal(events("died", walker)[1].points, 100)
end)

test("a walker goes at its speed, and says why it cannot", "flat", function(world)
  local walker = world:spawn("test:walker", {0.5, 0, 0.5})
  walker:go_to{20.5, 0, 0.5}
  local outcome, ticks = finish(world, walker, 200)
  check.equal(outcome, "arrived")
  check.near(ticks, 19.5 / 4 * 20, 6)
  walker:go_to({0, 0, 0}, {timeout = 10})
  check.equal(finish(world, walker, 11), "timeout")
  world:fill({24, 0, -1}, {26, 3, 1}, "stone")
  walker:go_to{25.5, 4, 0.5}
  check.equal(finish(world, walker, 150), "unreachable")
  local hen = world:spawn("hen", {10, 0, 10})
  walker:follow(hen)
  hen:remove()
  check.equal(finish(world, walker, 2), "lost")

  check.fails("a position, a player, an entity or a group", walker.go_to, walker, "home")
  check.fails('no option "speed"', walker.go_to, walker, {0, 0, 0}, {speed = 2})
  check.fails("a player or a creature", walker.attack, walker, world:spawn("item", {5, 0, 5}))
  check.fails("only a creature", walker.wander, world:spawn("item", {5, 0, 5}))
  check.fails("the name of a mind", walker.set_mind, walker, "test:none")
end)

test("each takes the way that fits it", "flat", function(world)
  -- A wall with a hole at z = 0, a door at z = 5 and a gate at z = 10.
  world:fill({5, 0, -30}, {5, 6, 30}, "stone")
  world:set({5, 0, 0}, "air")
  world:fill({5, 0, 5}, {5, 1, 5}, "air")
  world:fill({5, 0, 9}, {5, 3, 11}, "air")
  for kind, z in pairs{mouse = 0.5, walker = 5.5, ogre = 10.5} do
    local creature = world:spawn("test:" .. kind, {1.5, 0, 0.5})
    creature:go_to{9.5, 0, 0.5}
    repeat world:step(1) until creature:position()[1] >= 5.5 or not creature:move()
    check.near(creature:position()[3], z, 0.5, kind)
    check.equal(finish(world, creature, 200), "arrived", kind)
    creature:remove()
  end
end)

test("reach follows size, and a victim flees", "flat", function(world)
  local ogre, sheep = world:spawn("test:ogre", {0.5, 0, 0.5}), world:spawn("test:mouse", {8.5, 0, 0.5})
  ogre:attack(sheep)
  while sheep:health() == 10 do world:step(1) end
  -- Half of each width, and a reach of 0.8 + 1.6 / 4, less at most a step.
  check.near(8.5 - ogre:position()[1], 1.3 + 0.1 + 1.2, 0.3)
  check.equal(sheep:health(), 4)
  check.equal(events("hurt", sheep)[1].by, ogre)
  ogre:stop()
  sheep:flee(ogre, {range = 10})
  check.equal(finish(world, sheep, 150), "arrived")
  assert(distance(sheep:position(), ogre:position()) > 11)
  ogre:attack(sheep)
  check.equal(finish(world, ogre, 150), "arrived")
  assert(not sheep:alive())
end)

test("swimmers go in three dimensions, and stay in the water", "ocean", function(world)
  world:fill({6, -12, -12}, {6, 2, 12}, "stone")
  local fish, whale = world:spawn("test:fish", {0.5, -9, 0.5}), world:spawn("test:whale", {0.5, -10, 0.5})
  for _, swimmer in ipairs{fish, whale} do
    swimmer:go_to{14, -8, 0.5}
    local lowest = 0
    while swimmer:move() do
      world:step(1)
      lowest = math.min(lowest, swimmer:position()[2])
    end
    check.equal(#events("arrived", swimmer), 1, swimmer:kind())
    assert(lowest < (swimmer == fish and -12.3 or -14.9), "it passes under the wall")
  end
  fish:go_to{14, 10, 0.5}
  check.equal(finish(world, fish, 200), "unreachable")
  assert(fish:in_water() and fish:position()[2] > -1.5)
  world:step(330)
  check.equal(fish:health(), 10)
  check.equal(whale:health(), 10)
end)

test("a flier hovers, and goes over a wall", "flat", function(world)
  world:fill({6, 0, -12}, {6, 6, 12}, "stone")
  local gull = world:spawn("test:gull", {0.5, 4, 0.5})
  world:step(20)
  check.near(gull:position(), {0.5, 4, 0.5}, 1e-6)
  gull:go_to{12, 0.2, 0.5}
  check.equal(finish(world, gull, 150), "arrived")
  check.equal(gull:health(), 10)

  -- Without a script, a hostile flier hunts by itself.
  local ann = world:join("ann", {at = {-8, 0, 0}})
  world:spawn("test:wasp", {-2, 6, 0})
  world:step(70)
  assert(ann:health() < 20)
end)

test("a move goes on after a save just as it would have", "flat", function(_, reload)
  local function run(world, between)
    world:load({-20, -8, -20}, {20, 20, 20})
    world:fill({5, 0, -4}, {5, 2, 4}, "stone")
    world:spawn("test:walker", {0.5, 0, 0.5}):go_to{12.5, 0, 0.5}
    world:spawn("test:gull", {0.5, 2, 0.5}):set_mind("test:restless")
    world:step(25)
    world = between(world)
    world:load({-20, -8, -20}, {20, 20, 20})
    world:step(80)
    return {world:entity(1):position(), world:entity(2):position(), world:entity(2):mind()}
  end
  local other = unmoor.open{generator = "flat"}
  local straight = run(other, function(world) return world end)
  other:close()
  local saved = run(reload(), reload)
  check.near(saved[1], straight[1], 0)
  check.near(saved[2], straight[2], 0)
  check.near(saved[1], {12.5, 0, 0.5}, 0.6)
  check.equal(saved[3], "test:restless")
end)

test("creatures pick things up", "flat", function(world)
  local walker, magpie = world:spawn("test:walker", {0.5, 0, 0.5}), world:spawn("test:magpie", {0.5, 0, 9.5})
  local apples = world:spawn("item", {5.5, 0, 0.5}, nil, {item = "apple", count = 3})
  world:spawn("item", {0.5, 0, 0.5}, nil, {item = "coal"})
  world:spawn("item", {0.5, 0, 9.5}, nil, {item = "coal", count = 2})
  walker:pick_up(apples)
  check.equal(finish(world, walker, 60), "arrived")
  check.equal(walker:count("apple"), 3)
  check.equal(walker:count("coal"), 0)
  check.equal(magpie:count("coal"), 2)
  magpie:hurt(100)
  check.equal(#world:entities("item"), 2, "it drops what it has")
end)

test("a creature's arrow is its owner's doing", "flat", function(world)
  local ann = world:join("ann", {at = {200.5, 0, 0.5}, operator = false})
  local bob = world:join("bob", {at = {100, 0, 0}, operator = false})
  assert(ann:say("/claim 8"):find("yours"))
  local target = world:spawn("test:fawn", {203.5, 0, 0.5})
  local bowman = world:spawn("test:bowman", {203.5, 0, 4.5})
  bowman:set_owner(bob)
  bowman:attack(target)
  world:step(2)
  check.equal(world:entities("arrow")[1]:owner(), bowman)
  world:step(90)
  check.equal(target:health(), 10, "her land keeps her animals from his creature")
  bowman:set_owner(ann)
  world:step(90)
  check.equal(events("hurt", target)[1].by, bowman)
end)

test("a crew works a moving ship", "ocean", function(world, reload)
  local ship = world:spawn_vehicle("ship", {0, 0, 0})
  ship:set({2, 3, 0}, "cannon[facing=east]")
  ship:inventory({2, 3, 0}):add("gunpowder")
  ship:inventory({2, 3, 0}):add("iron_block")
  ship:set({-1, 3, 0}, "white_wool")
  world:wind{0, 0, -9}
  ship:control{throttle = 1}
  world:step(60)
  local hand = world:spawn("test:walker", ship:to_world{-0.5, 3.1, 4.5})
  hand:go_to({-0.5, 3, -3.5}, {on = ship})
  check.equal(finish(world, hand, 100), "arrived")
  assert(craft.speed(ship) > 1 and hand:standing_on() == ship)
  check.near(ship:to_local(hand:position()), {-0.5, 3, -3.5}, 0.7)

  hand:dig(ship, {-1, 3, 0})
  check.equal(finish(world, hand, 100), "arrived")
  check.equal(ship:get{-1, 3, 0}, "air")
  hand:give("flint_and_steel")
  hand:hold("flint_and_steel")
  hand:use(ship, {2, 3, 0})
  check.equal(finish(world, hand, 100), "arrived")
  check.equal(ship:inventory({2, 3, 0}):count("gunpowder"), 0)
  local ball = world:groups()[2]
  assert(ball:velocity()[1] > 40)
  ball:remove()

  hand:steer{throttle = 1}
  check.equal(finish(world, hand, 1), "refused")
  ship:control{}
  hand:take_seat(ship)
  check.equal(finish(world, hand, 100), "arrived")
  check.equal(ship:driver(), hand)
  local at = ship:center()
  local goal = {at[1] + 25, 0, at[3] - 45}
  hand:steer_to(goal)
  world:step(40)
  local ship_id, hand_id = ship:id(), hand:id()
  world = reload()
  ship, hand = world:group(ship_id), world:entity(hand_id)
  check.equal(finish(world, hand, 600), "arrived")
  check.near(distance(ship:center(), goal), 10, 1)
end)

test("a stranger's creature may not take the helm of a claimed ship", "ocean", function(world)
  local ship = world:spawn_vehicle("ship", {0, 0, 0})
  local ann = world:join("ann", {at = ship:to_world{0.5, 3, 1.5}, operator = false})
  local bob = world:join("bob", {at = {60, 0, 0}, operator = false})
  world:step(10)
  assert(ann:say("/claim ship"):find("yours"))
  local hand = world:spawn("test:walker", ship:to_world{-0.5, 3.1, 4.5})
  hand:set_owner(bob)
  hand:take_seat(ship)
  check.equal(finish(world, hand, 100), "refused")
  hand:set_owner(ann)
  hand:take_seat(ship)
  check.equal(finish(world, hand, 100), "arrived")
end)

test("kinds spawn where their rules say", {generator = "flat", mode = "creative"}, function(world)
  world:load({-64, -8, -64}, {64, 20, 64})
  world:join("ann", {at = {0, 0, 0}})
  world:rule("mob_spawning", true)
  world:time(0.5)
  world:step(100)
  check.equal(#world:entities("test:bat"), 0)
  world:time(0)
  world:step(200)
  check.equal(#world:entities("test:bat"), 3)
  for _, bat in ipairs(world:entities("test:bat")) do check.near(bat:position()[2], 8, 1) end
  check.equal(#world:entities("test:mole"), 0)
end)

check.fails('no option "on_tick"', unmoor.register_mind, "test:a", {on_tick = print})
check.fails("already", unmoor.register_mind, "test:noting", {})
check.fails("the lesser first", unmoor.register_creature, "test:a", {parts = body, spawns = {depth = {9, 1}}})
check.fails('"medium" must be one of', unmoor.register_creature, "test:a", {parts = body, medium = "fire"})
