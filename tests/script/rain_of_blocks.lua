-- Prints a hash that must not depend on --threads, or differ between runs.
local helpers = require "helpers"

local world = unmoor.open{generator = "terrain", seed = "hash"}
world:load({-48, -32, -48}, {48, 200, 48})
for i = 0, 199 do
  local p = {i % 10 * 2, 180 + i // 100 * 2, i // 10 % 10 * 2}
  helpers.build(world, p, p, i % 2 == 0 and "oak_planks" or "stone")
end
world:set_fluid({-8, 190, -8}, "water_source", 8)
local before = world:hash()
world:set({40, 199, 40}, "glass")
assert(world:hash() ~= before, "the hash ignores blocks")
world:step(300)
world:explode(world:groups()[1]:center(), 4, {incendiary = true})
world:step(300)
local last = world:groups()[#world:groups()]:center()
assert(last[2] < 175, "nothing fell")
print(string.format("%s/%a/%a/%a", world:hash(), table.unpack(last)))
