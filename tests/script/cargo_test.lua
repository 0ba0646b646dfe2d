-- Assembling and mooring neither make nor lose an item.
local check = require "check"

local world = unmoor.open{generator = "flat"}
world:fill({30, 0, 30}, {34, 0, 34}, "oak_planks")
world:set({32, 1, 32}, "chest")
world:inventory({32, 1, 32}):add("cobblestone", 100)
for _ = 1, 100 do
  local raft = world:assemble({30, 0, 30}, {34, 1, 34})
  world:step(2)
  check.equal(raft:inventory({2, 1, 2}):count("cobblestone"), 100, "cargo aboard")
  raft:moor()
  world:step(2)
end
check.equal(world:inventory({32, 1, 32}):count("cobblestone"), 100, "cargo ashore")
check.equal(#world:entities("item") + #world:groups(), 0, "things left over")
