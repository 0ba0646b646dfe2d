-- Drills, saws and harvesters.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function state(volume, cell, property) return select(2, volume:get(cell))[property] end

local function lying(world, item)
  local count = 0
  for _, entity in ipairs(world:entities("item")) do
    local name, number = entity:item()
    if name == item then count = count + number end
  end
  return count
end

local function label(builder, cell, volume)
  builder:open_panel(cell, volume)
  local words = builder.player:widget("state").text
  builder.player:close_menu()
  return words
end

craft.test("each tier takes as long as its hand tool", "flat", function(world)
  -- 1.5 s for each unit of hardness, over 6 for iron and 8 for diamond, in whole ticks.
  for row, case in ipairs{{"drill", "stone", 8, "cobblestone"}, {"diamond_drill", "stone", 6, "cobblestone"},
                          {"drill", "dirt", 3, "dirt"}, {"saw", "oak_planks", 10, "oak_planks"},
                          {"diamond_saw", "oak_planks", 8, "oak_planks"}} do
    local z = 6 * row
    world:set({0, 0, z}, "chest")
    world:set({1, 0, z}, case[1] .. "[facing=east]")
    world:configure({1, 0, z}, {on = true})
    world:step(5)
    world:fill({2, 0, z}, {3, 0, z}, case[2])
    world:step(case[3] - 1)
    check.equal(world:get{2, 0, z}, case[2], case[1])
    check.equal(world:signal{1, 0, z}, 1)
    world:step(1)
    check.equal(world:get{2, 0, z}, "air", case[1])
    world:step(20)
    check.equal(world:get{3, 0, z}, case[2], "the block behind")
    check.equal(world:inventory{0, 0, z}:count(case[4]), 1)
    check.equal(world:signal{1, 0, z}, 0)
  end
  check.equal(world:count({0, -1, 0}, {4, -1, 32}, "air"), 0, "holes in the floor")
end)

craft.test("a drill says why it stops, and loses nothing", "flat", function(world, reload)
  local builder, drill, ahead = Builder.new(world), {1, 0, 0}, {2, 0, 0}
  builder:place(drill, "drill[facing=east]")
  builder:place({0, 0, 0}, "chest")
  world:set(ahead, "obsidian")
  check.equal(label(builder, drill), "It is switched off")
  builder:set(drill, {on = true})
  assert(label(builder, drill):find("too hard"))
  world:inventory{0, 0, 0}:add("dirt", 27 * 64)
  world:set(ahead, "stone")
  world:step(40)
  assert(label(builder, drill):find("chests are full"))
  check.equal(world:signal(drill, "stopped"), 1)
  world = reload()
  world:load(drill, ahead)
  check.equal(world:get(ahead), "stone")
  world:inventory{0, 0, 0}:take("dirt", 64)
  world:step(25)
  check.equal(world:inventory{0, 0, 0}:count("cobblestone"), 1)
  world:configure(drill, {when_full = "drop"})
  world:set(ahead, "barrel")
  world:inventory(ahead):add("cobblestone", 70)
  world:step(90)
  check.equal(world:inventory{0, 0, 0}:count("cobblestone"), 64)
  check.equal(lying(world, "cobblestone"), 7)
  check.equal(lying(world, "barrel"), 1)
end)

craft.test("a drill that is driven askew clears its own way", "flat", function(world)
  world:fill({4, 0, -5}, {9, 6, 3}, "dirt")
  local borer = world:spawn_group({{{0, 0, 0}, "chest"}, {{1, 0, 0}, "diamond_drill[facing=east]"}},
                                  {at = {1, 3, 0.2}, rotation = craft.turn(9, {0, 1, 0})})
  borer:configure({1, 0, 0}, {on = true})
  local ahead = craft.axis(borer, {0.8, 0, 0})
  borer:drive(ahead)
  for _ = 1, 240 do
    world:step(1)
    for _, corner in ipairs{{2, 0, 0}, {2, 1, 0}, {2, 0, 1}, {2, 1, 1}} do
      corner[2] = math.max(corner[2], 0.01)
      check.equal(world:get(borer:to_world(corner)), "air", "at a corner of the drill")
    end
  end
  local dug = world:count({4, 0, -5}, {9, 6, 3}, "air")
  assert(dug >= 12 and dug <= 36, dug)
  check.equal(borer:inventory{0, 0, 0}:count("dirt"), dug)
end)

craft.test("a drill cuts another group but not its own machine, and fills a chest across a joint", "flat", function(world)
  local arm = world:spawn_group{{{0, 0, 0}, "drill[facing=east]"}, {{0, 0, 1}, "drill[facing=east]"}}
  local cart = world:spawn_group{{{1, 0, 0}, "stone"}, {{1, 0, -1}, "chest"}}
  local rock = world:spawn_group{{{1, 0, 1}, "dirt"}, {{2, 0, 1}, "dirt"}}
  world:link(arm, cart, {kind = "weld", at = {1, 0.5, 0.5}})
  for z = 0, 1 do arm:configure({0, 0, z}, {on = true}) end
  world:step(40)
  check.equal(cart:block_count(), 2)
  check.equal(rock:block_count(), 1)
  check.equal(cart:inventory{1, 0, -1}:count("dirt"), 1)
  world:step(80)
  assert(arm:asleep(), "a drill that meets nothing keeps its group awake")
end)

craft.test("a saw fells a tree and cuts it up", "flat", function(world)
  world:set({3, -1, 0}, "dirt")
  world:grow_tree({3, 0, 0}, "oak")
  local logs = world:count({-3, 0, -6}, {9, 14, 6}, "oak_log")
  assert(logs >= 5)
  world:set({1, 0, 0}, "chest")
  world:set({2, 0, 0}, "saw[facing=east]")
  world:configure({2, 0, 0}, {on = true})
  world:step(14)
  check.equal(world:groups()[1]:kind(), "tree")
  world:step(10 * logs + 20)
  check.equal(world:inventory{1, 0, 0}:count("oak_log"), logs)
  check.equal(#world:groups(), 0)
  world:set({3, 0, 0}, "stone")
  world:step(60)
  check.equal(world:get{3, 0, 0}, "stone")
end)

craft.test("a harvester reaps only what is ripe, sows again, and leaves the root of a cane", "flat", function(world)
  world:rule("random_tick_speed", 0)
  world:set({0, 0, 0}, "chest")
  world:fill({2, -1, 0}, {2, -1, 1}, "farmland")
  world:set({2, -1, 2}, "sand")
  world:set({2, 0, 0}, "wheat[age=7]")
  world:set({2, 0, 1}, "carrots[age=6]")
  world:fill({2, 0, 2}, {2, 2, 2}, "sugar_cane")
  for z = 0, 2 do
    world:set({1, z // 2, z}, "harvester[facing=east]")
    world:configure({1, z // 2, z}, {on = true})
  end
  world:step(10)
  local chest = world:inventory{0, 0, 0}
  check.equal(chest:count("wheat"), 1)
  assert(chest:count("wheat_seeds") <= 2)
  check.equal(tostring(state(world, {2, 0, 0}, "age")), "0")
  check.equal(chest:count("carrot"), 0)
  check.equal(chest:count("sugar_cane"), 2)
  check.equal(world:get{2, 0, 2}, "sugar_cane")
  world:set({2, 0, 1}, "carrots[age=7]")
  world:step(5)
  assert(chest:count("carrot") >= 1)
end)

craft.test("a tool hurts only while it runs", "flat", function(world)
  world:set({0, 0, 0}, "saw[facing=up]")
  local player = world:join("ann", {at = {0.5, 1, 0.5}})
  world:step(80)
  check.equal(player:health(), 20)
  world:configure({0, 0, 0}, {on = true})
  world:step(6)
  check.equal(player:health(), 16)
end)

craft.test("a mod may refuse a block, or change what it drops", "flat", function(world)
  local asked = 0
  unmoor.on("before_block_broken", function(_, event)
    if event.item ~= "diamond_drill" then return end
    if event.block == "gold_block" then
      asked = asked + 1
      return false
    end
    if event.block == "clay" then event.drops = {"diamond"} end
  end)
  world:set({0, 0, 0}, "chest")
  world:set({1, 0, 0}, "diamond_drill[facing=east]")
  world:set({2, 0, 0}, "gold_block")
  world:configure({1, 0, 0}, {on = true})
  world:step(80)
  assert(asked >= 1 and asked <= 4, asked)
  check.equal(world:get{2, 0, 0}, "gold_block")
  world:set({2, 0, 0}, "clay")
  world:step(40)
  check.equal(world:inventory{0, 0, 0}:count("diamond"), 1)
end)

craft.test("a claim holds back a stranger's drill, and the owner's in a stranger's hands", "flat", function(world)
  local ann, bob = Builder.new(world, "ann"), Builder.new(world, "bob")
  ann.player:teleport{110.5, 0, 0.5}
  world:step(2)
  ann.player:say("/claim 4")
  bob:place({105, 0, -3}, "drill[facing=east]")
  world:fill({106, 0, -4}, {106, 1, 4}, "dirt")
  bob:set({105, 0, -3}, {on = true})
  world:step(30)
  assert(label(bob, {105, 0, -3}):find("a claim holds it back"))
  check.equal(world:get{106, 0, -3}, "dirt")
  ann:set({105, 0, -3}, {when_full = 2})
  world:step(30)
  check.equal(world:get{106, 0, -3}, "air", "once the owner has set it")

  local borer = world:spawn_group{{{103, 0, 2}, "oak_planks"}, {{104, 0, 2}, "oak_planks"}, {{103, 1, 2}, "seat[facing=east]"},
                                  {{105, 0, 2}, "drill[facing=east]"}}
  ann:set({105, 0, 2}, {on = true}, borer)
  world:step(30)
  check.equal(world:get{106, 0, 2}, "dirt", "by a craft that anyone could have pushed there")
  bob:use({103, 1, 2}, borer)
  assert(bob.player:seat())
  world:step(40)
  bob.player:input{sneak = true}
  world:step(40)
  check.equal(world:get{106, 0, 2}, "dirt", "with a stranger in its seat")
  bob.player:teleport{90, 0, 0}
  ann:use({103, 1, 2}, borer)
  world:step(40)
  check.equal(world:get{106, 0, 2}, "air", "with the owner in its seat")
end)
