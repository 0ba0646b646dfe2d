-- The three mods that come with the game. `mods_test.cpp` runs this with all of them.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local surface = -1 + 8 / 9

craft.test("crates float half under", "ocean", function(world, reload)
  world:set({0, 0, 0}, "stone")
  world:fill({2, 1, -1}, {4, 1, 1}, "crate:crate")
  local ann = world:join("ann", {at = {0.5, 1, 0.5}})
  right_click(world, ann, {2, 1.5, 0.5})
  world:step(200)
  world = reload()
  world:step(200)
  check.equal(#world:groups(), 1)
  check.equal(world:groups()[1]:block_count(), 9)
  check.near(world:groups()[1]:center()[2], surface, 0.04)
end)

craft.test("crates break into crates", "flat", function(world)
  for _, drop in ipairs{{height = 1, groups = 1}, {height = 2.4, groups = 1 + 8}} do
    local x = drop.height * 10 // 1
    world:fill({x, 5, 0}, {x + 1, 6, 1}, "crate:crate")
    local stack = world:assemble({x, 5, 0}, {x + 1, 6, 1})
    local cells = stack:blocks()
    stack:remove()
    world:spawn_group(cells, {kind = "crate:stack", at = {x, drop.height, 0}})
    world:step(100)
    check.equal(#world:groups(), drop.groups)
  end
  local mass = 0
  for _, group in ipairs(world:groups()) do
    check.equal(group:kind(), "crate:stack")
    mass = mass + group:mass()
  end
  check.near(mass, 16 * 500, 1)
end)

craft.test("the ball wrecks a wall", "flat", function(world, reload)
  world:fill({2, 0, -4}, {2, 5, 4}, "bricks")
  world:set({0, 10, 0}, "wrecking_ball:hook")
  world:set({-2, 8, 0}, "stone")
  local ann = world:join("ann", {at = {-1.5, 9, 0.5}})
  right_click(world, ann, {0, 10.5, 0.5})
  local id = world:groups()[1]:id()
  world:step(80)
  local left = world:count({2, 0, -4}, {2, 5, 4}, "bricks")
  assert(left <= 54 - 9, left)
  world = reload()
  -- The blow itself breaks up to four of the nine.
  assert(world:group(id).data.broken >= 5)
  check.equal(#world:joints(), 1)
  world:break_block{0, 10, 0}
  world:step(1)
  check.equal(world:group(id), nil)

  ann = world:join("ann")
  ann:look_at{0, 99, 0}
  world:step(2)
  assert(ann:say("/wreck"):find("/wreck"))
  ann:look_at{2, 3, 3}
  world:step(2)
  assert(ann:say("/wreck"):find("is swinging"))
end)

craft.test("the tree grows beside sap, and is felled", "flat", function(world)
  world:fill({-3, -1, -3}, {23, -1, 3}, "dirt")
  for _, x in ipairs{0, 20} do
    world:set({x, 0, 0}, "mirewood:sapling")
    world:set({x + 2, -1, 0}, "air")
  end
  world:set_fluid({22, -1, 0}, "water_source", 8)
  local ann = world:join("ann", {at = {2.5, 0, 2.5}})
  ann:give("bucket", 1)
  ann:give("mirewood:amber", 2)
  ann:craft("mirewood:sap_bucket")
  ann:hold("mirewood:sap_bucket")
  ann:teleport{2.5, 0, 1.4}
  right_click(world, ann, {2.5, -1, 0.3})
  check.equal(world:fluid{2, -1, 0}, "mirewood:sap_source")
  world:rule("random_tick_speed", 1000)
  world:step(200)
  check.equal(world:get{0, 0, 0}, "mirewood:log")
  check.equal(world:get{20, 0, 0}, "mirewood:sapling")

  ann:set_mode("creative")
  ann:look_at{1, 0.5, 0.5}
  ann:input{attack = true}
  world:step(2)
  ann:input{}
  world:step(2)
  local tree = world:groups()[1]
  check.equal(tree:kind(), "tree")
  assert(tree:count({-20, -20, -20}, {20, 20, 20}, "mirewood:leaves") > 30)
  check.equal(world:count({-5, 0, -5}, {5, 15, 5}, "mirewood:log"), 0)
end)

craft.test("its biome and its ore are generated", "terrain", function(world)
  assert(world:count({0, -40, 0}, {63, -10, 63}, "mirewood:amber_ore") > 10)
  local trunks = 0
  for i = 0, 9999 do
    local x, z = i % 100 * 96, i // 100 * 96
    local y, biome = world:surface(x, z)
    if biome == "mirewood:mire" then trunks = trunks + world:count({x - 16, y, z - 16}, {x + 16, y + 8, z + 16}, "mirewood:log") end
    if trunks > 20 then return end
  end
  error("no mirewood grows")
end)
