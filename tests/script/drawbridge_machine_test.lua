-- A drawbridge that lies flush between two banks, and that a lever raises against its gate.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local rig = require "part_rig"

local low, high = {0, 0, -1}, {4, 8, 10}
local hinge, lever = {2, 1, 2}, {0, 3, 1}

local function build(builder)
  local world = builder.world
  builder:fill({0, 0, 0}, {4, 1, 1}, "stone_bricks")
  builder:place(hinge, "powered_hinge[facing=south]")
  builder:fill({0, 0, 2}, {4, 1, 2}, "stone_bricks")
  for x = 0, 4, 4 do builder:fill({x, 2, 2}, {x, 7, 2}, "stone_bricks") end
  builder:fill({1, 6, 2}, {3, 6, 2}, "stone_bricks")
  builder:place({2, 7, 2}, "stone_bricks")
  builder:fill({0, 0, 8}, {4, 1, 9}, "stone_bricks")
  for z = -1, 10, 11 do builder:fill({1, 0, z}, {3, 0, z}, "stone_bricks") end
  builder:fill({1, 1, 3}, {3, 1, 7}, "spruce_planks")
  builder:place(lever, "lever[face=wall,facing=north]")
  rig.sign(builder, {0, 4, 1}, "north", "Pull to raise\nthe bridge")
  builder:engine{4, 2, 0}
  builder:wire(world, lever, world, hinge)
  builder:press(hinge, "take")
  world:step(5)
end

local function work(builder, reload, at)
  local world = builder.world
  local leaf = builder:find(at{2, 1, 5}, "spruce_planks")
  local id = leaf:id()
  check.equal(leaf:block_count(), 15)
  builder:use(at(lever))
  world:step(45)
  check.near(world:signal(at(hinge)), 42, 8, "on its way")
  world = reload()
  world:step(100)
  check.equal(world:signal(at(hinge)), 90)
  check.near(world:group(id):center(), rig.middle(at{2, 4, 3}), 0.005, "raised")
  assert(world:group(id):asleep())
  builder = Builder.new(world)
  builder:use(at(lever))
  world:step(110)
  check.near(world:group(id):center(), rig.middle(at{2, 1, 5}), 0.005, "lowered")
  local player, from, to = builder.player, rig.middle(at{2, 2, 1}), rig.middle(at{2, 3, 9})
  player:teleport{from[1], 2, from[3]}
  world:step(2)
  player:look_at(to)
  player:input{forward = 1}
  rig.wait(world, 80, "the player crossed", function()
    assert(player:position()[2] > 1.9)
    return craft.distance(player:position(), {to[1], 2, to[3]}) < 0.6
  end)
end

rig.showpiece("a player builds a drawbridge for export, and works it", "flat", function(world, reload)
  local builder = Builder.new(world)
  build(builder)
  rig.export(world, "drawbridge", low, high)
  work(builder, reload, rig.unmoved)
end)

rig.showpiece("the drawbridge that ships works", "flat", function(world, reload)
  work(Builder.new(world), reload, rig.paste_turned(world, "drawbridge", low, high))
end)
