-- A hangar whose door fills its frame, and swings up and out at a button on either side.
local Builder = require "builder"
local check = require "check"
local rig = require "part_rig"

local low, high = {0, 0, 0}, {8, 6, 7}
local hinge, toggle, outside, inside = {4, 5, 6}, {1, 0, 1}, {0, 1, 7}, {1, 1, 3}

local function build(builder)
  local world = builder.world
  for x = 0, 8, 8 do
    for z = 0, 6, 3 do builder:fill({x, 0, z}, {x, 5, z}, "stone_bricks") end
  end
  for x = 0, 8, 8 do builder:fill({x, 5, 1}, {x, 5, 5}, "stone_bricks") end
  builder:fill({0, 6, 0}, {8, 6, 6}, "spruce_slab[type=bottom]")
  builder:place(hinge, "powered_hinge[facing=down]")
  builder:fill({1, 5, 6}, {7, 5, 6}, "stone_bricks")
  builder:fill({1, 0, 6}, {7, 2, 6}, "birch_planks")
  for x = 2, 6, 2 do builder:place({x, 3, 6}, "glass") end
  builder:fill({1, 3, 6}, {7, 4, 6}, "birch_planks")
  builder:place(toggle, "memory_cell")
  builder:place(outside, "stone_button[face=wall,facing=south]")
  builder:place(inside, "stone_button[face=wall,facing=east]")
  rig.sign(builder, {0, 2, 7}, "south", "Opens and\nshuts the door")
  builder:engine{7, 0, 1}
  for _, button in ipairs{outside, inside} do builder:wire(world, button, world, toggle) end
  builder:wire(world, toggle, world, hinge)
  builder:press(hinge, "take")
  world:step(5)
end

local function work(builder, reload, at)
  local world = builder.world
  local door, window = builder:find(at{4, 3, 6}, "glass")
  local id = door:id()
  local function window_place() return world:group(id):to_world(rig.middle(window)) end
  check.equal(door:block_count(), 35)
  builder:use(at(outside))
  world:step(45)
  check.near(world:signal(at(hinge)), 42, 8, "on its way")
  world = reload()
  world:step(100)
  check.near(window_place(), rig.middle(at{4, 4, 8}), 0.005, "open")
  assert(world:group(id):asleep())
  Builder.new(world):use(at(inside))
  world:step(110)
  check.near(window_place(), rig.middle(at{4, 3, 6}), 0.005, "shut")
end

rig.showpiece("a player builds a hangar door for export, and works it", "flat", function(world, reload)
  local builder = Builder.new(world)
  build(builder)
  rig.export(world, "hangar_door", low, high)
  work(builder, reload, rig.unmoved)
end)

rig.showpiece("the hangar door that ships works", "flat", function(world, reload)
  work(Builder.new(world), reload, rig.paste_turned(world, "hangar_door", low, high))
end)
