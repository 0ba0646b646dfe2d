-- What collisions do to blocks. Stone breaks at 300 kJ, planks at 200 kJ and iron at 1,803 kJ.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local test, build, box = craft.test, helpers.build, helpers.box

local function is_unharmed(group, blocks)
  for _, block in ipairs(group:blocks()) do
    if group:wear(block[1]) > 0 then return false end
  end
  return group:block_count() == blocks
end

local function hull(world, a, b)
  world:fill(a, b, "oak_planks")
  world:fill({a[1] + 1, a[2] + 1, a[3] + 1}, {b[1] - 1, b[2] - 1, b[3] - 1}, "air")
end

local function ram_ship(world)
  hull(world, {-5, -3, -20}, {5, 3, 20})
  world:fill({-1, -2, -23}, {1, 0, -21}, "iron_block")
  return world:assemble({-5, -3, -23}, {5, 3, 20}, {trim = true})
end

test("what is left of the energy carries on", "void", function(world)
  world:rule("gravity", 0)
  world:fill({5, -3, -3}, {5, 3, 3}, "oak_planks")
  local bar = world:spawn_group(box({}, {0, 0, 0}, {3, 0, 0}, "iron_block"), {at = {0.8, 0, 0}, velocity = {10, 0, 0}})
  world:step(1)
  -- The plank takes 98.8% of 202.5 kJ. That leaves 31.2 t with 9.33 m/s, which it shares with 600 kg of shards.
  check.near(bar:velocity(), {9.33 * 31200 / 31800, 0, 0}, 0.02)
  check.equal(world:count({5, -3, -3}, {5, 3, 3}, "oak_planks"), 48)
end)

test("a ram goes through wall after wall, with its whole face", "void", function(world)
  world:rule("gravity", 0)
  for x = 10, 16, 2 do world:fill({x, -5, -5}, {x, 9, 9}, "stone") end
  local ram = build(world, {0, 0, 0}, {7, 4, 4}, "iron_block")
  ram:set_velocity({14, 0, 0})
  world:step(60)
  check.equal(world:count({10, -5, -5}, {16, 9, 9}, "stone"), 4 * (225 - 25))
  assert(ram:center()[1] > 22 and ram:block_count() == 200)
end)

test("a crate that is pinned against a wall is crushed by all the mass behind the ram", "void", function(world)
  world:rule("gravity", 0)
  world:fill({6, -2, -2}, {6, 2, 2}, "bedrock")
  local crate = build(world, {5, 0, 0}, {5, 0, 0}, "stone")
  -- A free stone would take only 90 kJ of the ram's 600 kJ.
  build(world, {2, 0, 0}, {3, 0, 0}, "iron_block"):set_velocity({9, 0, 0})
  world:step(10)
  assert(not crate:alive())
end)

test("momentum is kept, but for what broken blocks take with them", "void", function(world)
  world:rule("gravity", 0)
  local wall = build(world, {5, -3, -3}, {5, 3, 3}, "oak_planks")
  local bar = world:spawn_group(box({}, {0, 0, 0}, {3, 0, 0}, "iron_block"), {at = {0.8, 0, 0}, velocity = {10, 0, 0}})
  world:step(1)
  check.equal(wall:block_count(), 48)
  check.near(bar:mass() * bar:velocity()[1] + 49 * 600 * wall:velocity()[1], 312000, 1)
  assert(bar:velocity()[1] > 8)
end)

test("nothing breaks under 2 m/s, whatever the mass", "void", function(world)
  world:rule("gravity", 0)
  world:set({21, 10, 10}, "glass")
  local ram = build(world, {0, 0, 0}, {19, 19, 19}, "gold_block")
  ram:set_velocity({1.99, 0, 0})
  world:step(30)
  check.equal(world:wear({21, 10, 10}), 0)
  check.equal(world:get({21, 10, 10}), "glass")
  ram:set_velocity({-1, 0, 0}, {0, 0, 0})
  world:step(10)
  ram:set_velocity({2.3, 0, 0}, {0, 0, 0})
  world:step(30)
  check.equal(world:get({21, 10, 10}), "air")
end)

test("1,900 t of iron-nosed ship at 6 m/s holes a hull of planks", "ocean", function(world)
  local ram = ram_ship(world)
  hull(world, {-20, -3, -45}, {20, 3, -35})
  local prey = world:assemble({-20, -3, -45}, {20, 3, -35}, {trim = true})
  world:step(60)
  local blocks = prey:block_count()
  while ram:to_world({5.5, 2, 0})[3] > -33.5 do
    ram:set_velocity({0, 0, -6})
    world:step(1)
  end
  world:step(100)
  assert(prey:block_count() <= blocks - 9 and prey:flooded() > 0, blocks - prey:block_count())
  check.equal(ram:count({4, 1, 0}, {6, 3, 2}, "iron_block"), 27)
end)

test("a ship nudges a quay", "ocean", function(world)
  local ship = ram_ship(world)
  world:fill({-12, -8, -28}, {12, 2, -26}, "oak_planks")
  world:step(60)
  local blocks = ship:block_count()
  for _ = 1, 40 do
    ship:set_velocity({0, 0, -1.8})
    world:step(1)
  end
  assert(is_unharmed(ship, blocks))
  check.equal(world:count({-12, -8, -28}, {12, 2, -26}, "oak_planks"), 25 * 11 * 3)
end)

test("masonry shatters where it lands, and leaves the lawn", "flat", function(world)
  local block = build(world, {0, 20, 0}, {4, 25, 4}, "stone_bricks")
  world:step(200)
  assert(block:block_count() <= 125 and block:block_count() >= 50, block:block_count())
  check.equal(block:count({0, 5, 0}, {4, 5, 4}, "stone_bricks"), 25)
  assert(#world:groups() > 1, "it left no rubble")
  check.equal(world:count({-20, -4, -20}, {20, -1, 20}, "air"), 0)
end)

test("a tower that is dropped by a block is unharmed, and by three does not grind itself away", "flat", function(world)
  local function tower(x, height)
    world:fill({x, height, 0}, {x + 8, height + 29, 8}, "stone_bricks")
    world:fill({x + 1, height, 1}, {x + 7, height + 29, 7}, "air")
    return world:assemble({x, height, 0}, {x + 8, height + 29, 8})
  end
  local low, high = tower(0, 1), tower(100, 3)
  world:step(100)
  assert(is_unharmed(low, 960))
  assert(not is_unharmed(high, 960) and helpers.blocks_in_groups(world) > 960 + 800)
end)

test("a lone block of up to 2,500 kg survives any landing", "flat", function(world)
  world:fill({-3, 0, -3}, {9, 0, 3}, "glass")
  for x, name in pairs{[0] = "stone", [6] = "glass"} do
    local block = world:spawn_group({{{0, 0, 0}, name}}, {at = {x, 9, 0}, velocity = {0, -100, 0}})
    world:step(60)
    assert(is_unharmed(block, 1))
  end
  check.equal(world:count({-3, 0, -3}, {9, 0, 3}, "glass"), 13 * 7)
end)

test("a cannonball goes a few blocks into a wall, and hardly into the ground", "flat", function(world)
  world:fill({3, 0, -4}, {22, 8, 4}, "stone")
  local level = world:spawn_group({{{0, 0, 0}, "iron_block"}}, {at = {0, 4, 0}, velocity = {45, 0, 0}})
  local plunging = world:spawn_group({{{0, 0, 0}, "iron_block"}}, {at = {-20, 4, 0}, velocity = {0, -45, 0}})
  world:step(60)
  assert(level:center()[1] > 4 and level:center()[1] < 10, level:center()[1])
  assert(plunging:alive() and world:count({-30, -9, -9}, {-10, -1, 9}, "air") <= 2)
end)

test("a plane at 40 m/s crumples against a wall", "flat", function(world)
  world:fill({-20, 0, -24}, {20, 30, -20}, "stone")
  local plane = craft.spawn(world, "plane", {0.5, 10, 0.5})
  local blocks = plane:block_count()
  plane:set_velocity({0, 0, -40})
  world:step(40)
  for _, piece in ipairs(world:groups()) do
    assert(piece:block_count() < blocks * 0.75 and piece:center()[3] > -23)
  end
  assert(helpers.blocks_in_groups(world) > 0, "it left no wreck")
end)

test("a body of several bricks that is swept against a thin wall names the block at its nose", "void", function(world)
  world:rule("gravity", 0)
  world:fill({30, -3, -3}, {30, 3, 3}, "stone")
  local cells = box(box({}, {0, 0, 0}, {13, 0, 0}, "iron_block"), {8, 1, 0}, {9, 4, 0}, "oak_planks")
  world:spawn_group(cells, {velocity = {60, 0, 0}})
  world:step(10)
  check.equal(world:get({30, 0, 0}), "air")
end)

test("a felled tree lies whole", "flat", function(world)
  world:fill({-2, 11, -2}, {2, 15, 2}, "oak_leaves[persistent=false]")
  world:fill({0, 0, 0}, {0, 14, 0}, "oak_log")
  world:break_block{0, 0, 0}
  local tree = world:groups()[1]
  local blocks = tree:block_count()
  world:step(300)
  assert(craft.tilt(tree) > 60 and is_unharmed(tree, blocks))
end)

test("a tick breaks a bounded number of blocks, and the rest follow", "void", function(world)
  world:rule("gravity", 0)
  world:fill({3, -1, -1}, {3, 30, 30}, "glass")
  build(world, {0, 0, 0}, {1, 29, 29}, "iron_block"):set_velocity({10, 0, 0})
  local left = 32 * 32
  for _ = 1, 20 do
    world:step(1)
    local now = world:count({3, -1, -1}, {3, 30, 30}, "glass")
    assert(left - now <= 400)
    left = now
  end
  assert(left <= 32 * 32 - 900)
end)

test("a stranger's ram crumples against a claimed raft, and does not move it", "flat", function(world)
  world:fill({-9, -1, -9}, {30, -1, 9}, "packed_ice")
  local raft = build(world, {0, 0, 0}, {2, 1, 2}, "stone")
  local owner = world:join("owner", {at = {1.5, 2, 1.5}, operator = false})
  world:step(10)
  assert(owner:say("/claim ship"):find("yours"))
  world:join("stranger", {at = {0, 0, 20}, operator = false})
  local ram = build(world, {8, 0, 0}, {19, 0, 2}, "oak_planks")
  ram:set_velocity({-25, 0, 0})
  world:step(30)
  assert(ram:block_count() < 36 and is_unharmed(raft, 18))
  check.near(raft:center(), {1.5, 1, 1.5}, 0.05)
  check.equal(owner:health(), 20)
end)

test("a build's obsidian shields the wool behind it from a blast, and only that", "void", function(world)
  world:fill({0, 0, 0}, {0, 6, 6}, "obsidian")
  world:fill({1, 0, 0}, {1, 6, 6}, "white_wool")
  local wall = world:assemble({0, 0, 0}, {1, 6, 6})
  wall:drive({0, 0, 0})
  world:explode({-0.6, 3.5, 3.5}, 4)
  check.equal(wall:count({0, 0, 0}, {1, 6, 6}, "white_wool"), 49)
  world:explode({2.6, 3.5, 3.5}, 4)
  check.equal(wall:count({0, 0, 0}, {1, 6, 6}, "white_wool"), 0)
end)
