-- Lava does not renew, so no way between the world's cells and a group's compartments may make any or lose a bucket.
local check = require "check"
local craft = require "craft"
local test = craft.test

local function sources(world, name)
  local count = 0
  for x = -12, 22 do
    for y = -3, 5 do
      for z = -12, 18 do count = count + (world:fluid{x, y, z} == (name or "lava_source") and 1 or 0) end
    end
  end
  return count
end

local function aboard(world)
  local volume = 0
  for _, group in ipairs(world:groups()) do volume = volume + group:flooded() end
  return volume
end

-- Its inside is 3 by 3, from {x + 2, y + 1, 2} up.
local function tub(world, x, y, depth, buckets)
  world:fill({x, y, 0}, {x + 6, y + depth, 6}, "stone_bricks")
  world:fill({x + 2, y + 1, 2}, {x + 4, y + depth, 4}, "air")
  for i = 0, buckets - 1 do world:set_fluid({x + 2 + i % 3, y + 1 + i // 9, 2 + i // 3 % 3}, "lava_source", 8) end
end

for _, case in ipairs{{1, 9}, {1, 5}, {1, 4}, {1, 1}, {3, 13}, {3, 14}} do
  local depth, buckets = case[1], case[2]
  test(buckets .. " buckets are assembled, turned and moored three times", "flat", function(world)
    tub(world, 0, 0, depth, buckets)
    for _ = 1, 3 do
      world:step(100)
      local group = world:assemble({0, 0, 0}, {6, depth, 6})
      group:drive({0, 0, 0}, {0, math.pi / 2, 0})
      world:step(20)
      check.near(group:flooded(), buckets, 0.01)
      check.equal(sources(world), 0)
      group:moor()
      world:step(100)
      check.equal(sources(world), buckets)
    end
  end)
end

for _, block in ipairs{"stone_slab", "oak_stairs", "iron_bars"} do
  test("lava in a " .. block .. " counts as a bucket", "flat", function(world)
    tub(world, 0, 0, 1, 0)
    world:fill({2, 1, 2}, {4, 1, 2}, block)
    for i = 0, 8 do world:set_fluid({2 + i % 3, 1, 2 + i // 3}, "lava_source", 8) end
    local group = world:assemble({0, 0, 0}, {6, 1, 6})
    check.near(group:flooded() + sources(world), 9, 0.01)
    group:moor()
    check.equal(sources(world), 9)
  end)
end

test("parts of buckets in two compartments add up", "flat", function(world)
  tub(world, 0, 0, 1, 0)
  tub(world, 7, 0, 1, 0)
  local group = world:assemble({0, 0, 0}, {13, 1, 6})
  group:set_fluid({2, 1, 2}, "lava", 4)
  group:set_fluid({9, 1, 2}, "lava", 4)
  check.near(group:flooded(), 1, 1e-6)
  group:moor()
  check.equal(sources(world), 1)
end)

test("a tank under the waterline keeps its lava", "ocean", function(world)
  tub(world, 0, -3, 3, 5)
  local group = world:assemble({0, -3, 0}, {6, 0, 6})
  check.near(group:flooded(), 5, 0.01)
  check.equal(sources(world), 0)
end)

test("water in the same basin does not turn into lava", "flat", function(world)
  tub(world, 0, 0, 3, 5)
  world:set_fluid({4, 3, 4}, "water_source", 8)
  local group = world:assemble({0, 0, 0}, {6, 3, 6})
  check.near(group:flooded(), 5, 0.01)
  check.equal(sources(world, "water_source"), 1)
end)

test("the sea that gets in does not turn into lava", "ocean", function(world)
  tub(world, 0, 1, 2, 5)
  local group = world:assemble({0, 1, 0}, {6, 3, 6})
  world:step(200)
  check.near(group:flooded(), 18, 0.01)
  check.equal(group:fluid{3, 1, 3}, "water_source")
end)

test("a tub that is tipped out leaves its buckets on the ground", "flat", function(world)
  tub(world, 0, 9, 2, 7)
  local group = world:assemble({0, 9, 0}, {6, 11, 6})
  group:drive({0, 0, 0}, {1, 0, 0})
  world:step(60)
  group:drive({0, 0, 0}, {0, 0, 0})
  world:step(200)
  check.equal(group:flooded() .. " " .. sources(world), "0.0 7")
end)

for _, wall in ipairs{{{0, 1, 3}, {1, 1, 3}}, {{0, 1, 0}, {6, 1, 1}}, {{0, 0, 3}, {6, 1, 3}}} do
  test("a tub that is holed or cut in two keeps or spills its buckets", "flat", function(world)
    tub(world, 0, 0, 1, 8)
    world:assemble({0, 0, 0}, {6, 1, 6}):fill(wall[1], wall[2], "air")
    world:step(600)
    local left = aboard(world) + sources(world)
    assert(left > 7 and left < 8.001, left)
    assert(sources(world) > 0)
  end)
end

test("a holed tub in a pool takes its lava from the pool", "flat", function(world)
  world:fill({-3, -2, -3}, {9, -1, 9}, "air")
  world:fill({0, -2, 0}, {6, 0, 6}, "stone_bricks")
  world:fill({1, -1, 1}, {5, 0, 5}, "air")
  local group = world:assemble({0, -2, 0}, {6, 0, 6})
  world:command("fluid lava_source 8 -3 -2 -3 9 -1 -1")
  world:step(200)
  local before = sources(world)
  group:fill({2, 1, 0}, {3, 1, 0}, "air")
  world:step(600)
  assert(group:flooded() > 1)
  check.near(group:flooded() + sources(world), before, 0.01)
end)
