-- What collisions do to those who ride in them, and to those in their way.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local test, build = craft.test, helpers.build

-- A sled with a player and a sheep on it, which slides east toward a wall at x = 20.
local function sled(world, length)
  world:fill({-5, -1, -5}, {19, -1, 9}, "packed_ice")
  world:fill({20, 0, -5}, {22, 6, 9}, "bedrock")
  local group = build(world, {12 - length, 0, 0}, {11, 0, 4}, "iron_block")
  local rider, sheep = world:join("rider", {at = {12.5 - length, 1, 1.5}}), world:spawn("sheep", {14.5 - length, 1, 3.5})
  world:step(10)
  return group, rider, sheep
end

local function run_into_wall(world, group, length, speed)
  while group:to_world{length, 0, 0}[1] < 19.9 - speed / 20 do
    group:set_velocity({speed, 0, 0})
    world:step(1)
  end
  group:set_velocity({speed, 0, 0})
  world:step(15)
end

for speed, harm in pairs{[6] = 0, [12] = 12 * 1.1 - 8} do
  test("a stop from " .. speed .. " m/s, with its rebound, costs a point for each m/s over 8", "flat", function(world)
    world:rule("impact_damage", false)
    local group, rider, sheep = sled(world, 12)
    run_into_wall(world, group, 12, speed)
    check.near({20 - rider:health(), 8 - sheep:health()}, {harm, harm}, 0.3)
  end)
end

test("a stop that takes several ticks of crumpling counts as one", "flat", function(world)
  local group, rider = sled(world, 4)
  run_into_wall(world, group, 4, 22)
  assert(group:block_count() <= 10, group:block_count())
  check.near(20 - rider:health(), 22 - 8, 2)
end)

test("a script's stops hurt nobody, nor does pushing at a wall", "flat", function(world)
  local group, rider, sheep = sled(world, 12)
  for _, speed in ipairs{-40, 40, 0} do
    group:set_velocity({speed, 0, 0})
    world:step(1)
  end
  for _, speed in ipairs{-60, 60, 0} do
    group:drive({speed, 0, 0})
    world:step(1)
  end
  group:drive()
  for _ = 1, 60 do
    group:set_velocity({5, 0, 0})
    world:step(1)
  end
  assert(group:to_world{12, 0, 0}[1] > 19.5)
  check.equal(rider:health() + sheep:health(), 28)
end)

test("the pilot of a plane that hits a wall at 40 m/s dies", "flat", function(world)
  world:fill({-20, 0, -24}, {20, 30, -20}, "stone")
  local plane = craft.spawn(world, "plane", {0.5, 0, 0.5})
  world:step(20)
  local pilot = world:join("pilot", {at = plane:to_world{0.5, 1, 0.5}})
  craft.click(world, pilot, plane, {0.5, 1, 0.5}, {0, 1, -1})
  check.equal(pilot:seat(), plane)
  plane:set_velocity({0, 0, -40})
  world:step(30)
  check.equal(pilot:health(), 0)
end)

-- From the side, 8 m/s counts as 6 from above: (2 + 2 × 1.5) × 2.
for _, case in ipairs{{"build", 5.5, 0}, {"build", 8, 10}, {"physics_block", 8, 0}} do
  local kind, speed, harm = table.unpack(case)
  test(("a %s from the side at %s m/s costs %d, once"):format(kind, speed, harm), "flat", function(world)
    local player, walker = world:join("victim", {at = {0.5, 0, 0.5}}), world:spawn("sheep", {0.5, 0, 3.5})
    world:fill({-3, 0, -9}, {-3, 3, 9}, "stone")
    world:assemble({-3, 0, -9}, {-3, 3, 9}, {kind = kind, collision = true}):drive({speed, 0, 0})
    world:step(30)
    assert(player:position()[1] > 3)
    check.near(20 - player:health(), harm, 0.01)
    check.equal(walker:alive() and walker:health() == 8, harm == 0)
  end)
end
