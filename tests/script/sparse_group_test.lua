-- The ground is built only near the blocks of a large group, and is there wherever those come.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"

local function frame(world, height)
  local cells = helpers.box(helpers.box({}, {0, 0, 0}, {159, 0, 0}, "oak_log"), {0, 0, 1}, {0, 0, 159}, "oak_log")
  return world:spawn_group(helpers.box(cells, {0, 1, 0}, {0, 3, 0}, "oak_log"), {at = {0, height, 0}})
end

craft.test("it falls on the ground, and a small group falls within its bounds", "flat", function(world)
  world:rule("impact_damage", false)
  local large = frame(world, 30)
  world:step(5)
  local small = world:spawn_group({{{0, 0, 0}, "oak_log"}}, {at = {100, 1, 100}})
  world:step(200)
  check.near(large:to_world{0, 0, 159}[2], 0, 0.05)
  check.near(small:center(), {100.5, 0.5, 100.5}, 0.05)
end)

for _, speed in ipairs{5, 60} do
  craft.test("an arm is stopped by a pillar that stood between the arms, at " .. speed .. " m/s", "void", function(world)
    world:rule("gravity", 0)
    world:rule("impact_damage", false)
    world:fill({24, -2, 30}, {25, 2, 130}, "stone")
    local large = frame(world, 0)
    large:set_velocity({speed, 0, 0})
    world:step(600 // speed + 5)
    assert(large:to_world{1, 0, 80}[1] < 24.1 and large:velocity()[1] < speed / 2)
  end)
end

craft.test("a block that is built far out meets the ground there", "void", function(world)
  world:rule("gravity", 0)
  world:fill({98, -3, 98}, {102, -2, 102}, "stone")
  local large = frame(world, 0)
  world:step(5)
  large:fill({1, 0, 100}, {100, 0, 100}, "oak_log")
  large:set_velocity({0, -1, 0})
  world:step(60)
  assert(large:to_world{100, 0, 100}[2] > -1.1)
end)
