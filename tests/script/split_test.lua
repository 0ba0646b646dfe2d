-- The biggest part stays; a diagonal holds as built, and not once the block between is gone.
local check = require "check"
local helpers = require "helpers"


local function cut(cells, removed)
  local world = unmoor.open{generator = "flat"}
  for _, cell in ipairs(cells) do world:set(cell, "oak_planks") end
  local group = world:assemble({0, 0, 0}, {8, 0, 1})
  group:set(removed, "air")
  world:step(2)
  local parts, kept = #world:groups(), group:block_count()
  check.equal(helpers.blocks_in_groups(world), #cells - 1, "blocks left")
  world:close()
  return parts, kept
end

local bar = {}
for x = 0, 8 do bar[#bar + 1] = {x, 0, 0} end
local parts, kept = cut(bar, {3, 0, 0})
check.equal(parts, 2, "parts of the bar")
check.equal(kept, 5, "blocks that stay")
check.equal(cut({{0, 0, 0}, {1, 0, 1}, {2, 0, 1}}, {2, 0, 1}), 1, "parts with a diagonal as built")
check.equal(cut({{0, 0, 0}, {1, 0, 0}, {1, 0, 1}}, {1, 0, 0}), 2, "parts with a cut diagonal")
