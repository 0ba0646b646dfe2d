-- Choosing what assembles, as an ordinary player.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function chalk(builder, cells, sneak)
  builder:hold("chalk")
  for _, cell in ipairs(cells) do builder:click(cell, nil, {sneak = sneak}) end
  builder:hold(nil)
  builder.world:step(1)
end

local function readings(builder) return builder.player:widget("readings").text end

-- 20 blocks, with the helm at x + 1, y + 1, 1.
local function truck(world, x, y)
  world:fill({x, y, 0}, {x + 2, y, 4}, "oak_planks")
  for _, side in ipairs{-1, 3} do for z = 0, 4, 4 do world:set({x + side, y, z}, "wheel") end end
  world:set({x + 1, y + 1, 1}, "helm")
end

craft.test("a truck leaves its road and the next truck behind", "flat", function(world)
  world:fill({-3, 0, -30}, {14, 0, 30}, "stone_bricks")
  truck(world, 0, 1)
  truck(world, 8, 1)
  local builder = Builder.new(world)
  builder:use{1, 2, 1}
  assert(readings(builder):find("20 blocks") and readings(builder):find("wheels"), readings(builder))
  builder.player:close_menu()
  check.equal(builder:assemble{1, 2, 1}:block_count(), 20)
  check.equal(world:count({-3, 0, -30}, {14, 0, 30}, "stone_bricks"), 18 * 61)
end)

craft.test("a road that is too long for a helm does not stop a truck", "flat", function(world)
  world:fill({-1, 0, -560}, {3, 0, 560}, "stone_bricks")
  truck(world, 0, 1)
  check.equal(Builder.new(world):assemble{1, 2, 1}:block_count(), 20)
end)

craft.test("spare wheels do not cut a truck in two", "flat", function(world)
  truck(world, 0, 0)
  world:fill({1, 1, 2}, {1, 1, 3}, "wheel")
  check.equal(Builder.new(world):assemble{1, 1, 1}:block_count(), 22)
end)

local function jetty_and_boat(world)
  world:fill({0, 0, -6}, {1, 0, 12}, "spruce_planks")
  world:fill({2, 0, 0}, {4, 0, 4}, "oak_planks")
  world:set({3, 1, 2}, "helm")
end

craft.test("a box keeps a boat from its jetty, after a reload and after mooring too", "flat", function(world, reload)
  jetty_and_boat(world)
  local builder = Builder.new(world)
  builder.player:give("stick")
  builder.player:give("sand")
  builder.player:craft("chalk")
  check.equal(builder.player:count("chalk"), 1)
  chalk(builder, {{2, 0, 0}, {4, 0, 4}, {3, 1, 2}})
  world = reload()
  builder = Builder.new(world)
  for _ = 1, 2 do
    local boat = builder:assemble{3, 1, 2}
    check.equal(boat:block_count(), 16)
    builder.player:teleport{10, 0, 10}
    boat:moor()
  end
end)

craft.test("the helm's screen draws a box, and previews it", "flat", function(world)
  jetty_and_boat(world)
  local builder = Builder.new(world)
  local player = builder.player
  builder:use{3, 1, 2}
  assert(readings(builder):find("54 blocks"))
  player:press("choose")
  player:press("draw")
  assert(readings(builder):find("30 blocks"), readings(builder))
  for _ = 1, 2 do player:press("in_west") end
  assert(readings(builder):find("16 blocks"), readings(builder))
  player:press("rub_out")
  assert(readings(builder):find("54 blocks"), readings(builder))
  for _, button in ipairs{"draw", "in_west", "in_west", "back"} do player:press(button) end
  assert(readings(builder):find("chalk box"))
  player:order("assemble")
  check.equal(world:groups()[1]:block_count(), 16)
end)

craft.test("a marked door turns on its bearing without its wall, ashore and aboard", "flat", function(world)
  local builder = Builder.new(world)
  for z = 0, 20, 20 do
    world:fill({0, 0, z}, {5, 3, z}, "stone_bricks")
    world:set({2, 0, z}, "bearing[facing=up]")
    world:fill({2, 1, z}, {3, 2, z}, "oak_planks")
    chalk(builder, {{2, 1, z}, {3, 1, z}, {2, 2, z}, {3, 2, z}}, true)
  end
  local wall = world:assemble({0, 0, 20}, {5, 3, 20})
  builder:use{2, 0, 0}
  builder:use({2, 0, 0}, wall)
  check.equal(#world:joints(), 2)
  for _, joint in ipairs(world:joints()) do check.equal(joint:groups():block_count(), 4) end
end)

craft.test("chalk takes no natural ground, and does nothing on a stranger's land", "flat", function(world)
  jetty_and_boat(world)
  local builder, bob = Builder.new(world), Builder.new(world, "bob")
  builder.player:teleport{3, 0, 8}
  world:step(2)
  builder.player:say("/claim 10")
  chalk(bob, {{3, 1, 2}})
  chalk(bob, {{3, 0, 3}}, true)
  chalk(builder, {{6, -1, 6}, {2, 0, 0}, {3, 1, 2}})
  check.equal(builder:assemble{3, 1, 2}:block_count(), 16)
end)
