-- A tree that is cut through comes down, whichever way it is sent and whatever its branches meet.
local check = require "check"
local craft = require "craft"

-- In groups, and dropped.
local function logs(world)
  local count = 0
  for _, group in ipairs(world:groups()) do
    for _, cell in ipairs(group:blocks()) do count = count + (cell[2]:find("oak_log") and 1 or 0) end
  end
  for _, entity in ipairs(world:entities("item")) do
    local name, items = entity:item()
    count = count + (name == "oak_log" and items or 0)
  end
  return count + world:players()[1]:count("oak_log")
end

-- This oak on a slope has a low branch on each side.
for _, side in ipairs{{0, 3}, {3, 0}, {-3, 1}, {1, -3}, {2, 2}, {-2, 2}} do
  local world = unmoor.open{generator = "terrain", seed = "2024", mode = "creative"}
  local x, z = 43 + side[1], -14 + side[2]
  world:join("feller", {at = {x + 0.5, world:surface(x, z), z + 0.5}})
  world:break_block{43, 7, -14}
  local oak = world:groups()[1]
  local blocks, timber = oak:block_count(), logs(world)
  world:step(500)
  assert(craft.tilt(oak) > 55, ("felled from %d, %d, it leans by %.0f degrees"):format(x, z, craft.tilt(oak)))
  assert(craft.distance(oak:center(), {43, 7, -14}) < 16 and craft.speed(oak) < 0.1)
  assert(oak:block_count() > 0.7 * blocks)
  check.equal(logs(world), timber)
  world:close()
end

-- One with four branches a block over the ground would stand on any two of them.
for _, reach in ipairs{2, 4} do
  local world = unmoor.open{generator = "flat", mode = "creative"}
  world:fill({-2, 7, -2}, {2, 9, 2}, "oak_leaves[persistent=false]")
  world:fill({0, 0, 0}, {0, 8, 0}, "oak_log")
  world:fill({-reach, 2, 0}, {reach, 2, 0}, "oak_log")
  world:fill({0, 2, -reach}, {0, 2, reach}, "oak_log")
  world:join("feller", {at = {3.5, 0, 3.5}})
  world:break_block{0, 0, 0}
  local tree = world:groups()[1]
  world:step(500)
  check.equal(tree:kind(), "tree")
  assert(craft.tilt(tree) > 55, ("with branches of %d, it leans by %.0f degrees"):format(reach, craft.tilt(tree)))
  world:close()
end
