-- A lift of three floors, with a call button on each and three on its platform.
local Builder = require "builder"
local check = require "check"
local rig = require "part_rig"

local low, high = {0, 0, 0}, {4, 14, 7}
local slider, selector = {2, 1, 2}, {4, 0, 6}
local function call_button(floor) return {4, 4 * floor, 5} end
local function ride_button(floor) return {floor, 4, 1} end

local function build(builder)
  local world = builder.world
  for _, corner in ipairs{{0, 0}, {4, 0}, {0, 4}, {4, 4}} do
    builder:fill({corner[1], 0, corner[2]}, {corner[1], 13, corner[2]}, "stone_bricks")
  end
  for y = 2, 10, 4 do builder:fill({1, y, 4}, {3, y, 5}, "stone_bricks") end
  for z = 0, 4, 4 do builder:fill({1, 13, z}, {3, 13, z}, "stone_bricks") end
  for x = 0, 4, 4 do builder:fill({x, 13, 1}, {x, 13, 3}, "stone_bricks") end
  builder:fill({1, 0, 6}, {3, 0, 7}, "stone_bricks")
  builder:fill({1, 1, 6}, {3, 1, 6}, "stone_bricks")
  builder:place({2, 0, 2}, "stone_bricks")
  builder:place(slider, "slider[facing=up]")
  builder:fill({1, 2, 1}, {3, 2, 3}, "oak_planks")
  builder:fill({1, 3, 1}, {3, 3, 1}, "spruce_planks")
  builder:place(selector, "selector")
  builder:set(selector, {["1"] = 0, ["2"] = 4, ["3"] = 8})
  builder:set(slider, {most = 8, speed = 2})
  builder:wire(world, selector, world, slider, {to = "Target"})
  for floor = 1, 3 do
    builder:place(call_button(floor), "stone_button[face=wall,facing=south]")
    builder:place(ride_button(floor), "stone_button[face=floor]")
    rig.sign(builder, {4, 4 * floor + 1, 5}, "south", "Call the lift")
    rig.sign(builder, {floor, 3, 2}, "south", "Floor " .. floor)
    for _, button in ipairs{call_button(floor), ride_button(floor)} do
      builder:wire(world, button, world, selector, {to = "Number " .. floor})
    end
  end
  builder:engine{0, 0, 6}
  builder:press(slider, "take")
  world:step(5)
end

local function work(builder, reload, at)
  local world = builder.world
  local platform, button = builder:find(at(ride_button(3)), "stone_button")
  check.equal(platform:block_count(), 18)
  local id, stand = platform:id(), rig.middle(at{2, 3, 3})
  builder.player:teleport{stand[1], 3.01, stand[3]}
  world:step(10)
  require "right_click"(world, builder.player, platform:to_world{button[1] + 0.5, button[2] + 0.05, button[3] + 0.5})
  world:step(40)
  check.near(world:signal(at(slider)), 4, 1.5, "on its way")
  world = reload()
  builder = Builder.new(world)
  world:step(70)
  check.equal(world:signal(at(slider)), 8)
  check.near(builder.player:position()[2], 11, 0.05, "the rider")
  for _, floor in ipairs{1, 2} do
    builder:use(at(call_button(floor)))
    world:step(140)
    check.equal(world:signal(at(slider)), 4 * (floor - 1))
    assert(world:group(id):asleep())
  end
end

rig.showpiece("a player builds a lift for export, and rides it", "flat", function(world, reload)
  local builder = Builder.new(world)
  build(builder)
  rig.export(world, "lift", low, high)
  work(builder, reload, rig.unmoved)
end)

rig.showpiece("the lift that ships works", "flat", function(world, reload)
  work(Builder.new(world), reload, rig.paste_turned(world, "lift", low, high))
end)
