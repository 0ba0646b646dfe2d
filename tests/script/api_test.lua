-- The calls on volumes, worlds and groups, and their errors.
local check = require "check"

unmoor.register_block("demo:lamp", {like = "glass", light = 12})
check.fails("with a prefix", unmoor.register_block, "lamp", {like = "glass"})
check.fails('"glow" is not a known key', unmoor.register_block, "demo:bad", {like = "glass", glow = 1})
check.fails('no option "generater"', unmoor.open, {generater = "flat"})

local world = unmoor.open{generator = "flat"}
check.fails("before a world is opened", unmoor.register_block, "demo:late", {like = "glass"})
local group = world:spawn_group({{{0, -5, 0}, "stone"}}, {at = {100, 50, 0}})

for _, volume in ipairs{world, group} do
  volume:fill({3, 4, 5}, {1, 2, 3}, "oak_stairs[facing=east]")
  volume:set({2.9, 3.1, 4.5}, "demo:lamp")
  local name, properties = volume:get({1, 2, 3})
  check.equal(name .. " " .. properties.facing .. " " .. properties.half, "oak_stairs east bottom")
  check.equal(volume:count({0, 0, 0}, {9, 9, 9}, "oak_stairs"), 26)
  check.equal(volume:count({0, 0, 0}, {9, 9, 9}, "air"), 973)
  check.equal(table.concat({volume:light({2, 3, 7})}, " "), "15 9")
  check.fails('no block "marble"', volume.set, volume, {0, 0, 0}, "marble")
  check.fails("p must be {x, y, z}", volume.get, volume, {1, 2})
  check.fails("p must be {x, y, z}", volume.get, volume, {1, 0 / 0, 2})
  check.fails("with a colon", volume.get, {1, 2, 3})
  check.fails("at most 64 million cells", volume.count, volume, {-1e6, 0, -1e6}, {1e6, 0, 1e6}, "air")
end

world:set({0, 9, 0}, "oak_slab[waterlogged=true]")
world:set_fluid({1, 9, 0}, "lava", 3)
check.equal(table.concat({world:fluid({1, 9, 0})}, " "), "lava 3")
check.equal(world:count_fluid({0, 9, 0}, {5, 9, 5}), 2)
world:set({0, 9, 0}, "oak_slab")
world:set_fluid({1, 9, 0}, "lava", 0)
check.equal(world:fluid({0, 9, 0}), nil)
check.equal(select(2, world:fluid({1, 9, 0})), 0)
check.fails("from 0 to 8", world.set_fluid, world, {0, 9, 0}, "water", 9)
check.fails("outside the world", world.set, world, {0, 768, 0}, "stone")
check.fails("not inside the hull", group.set_fluid, group, {0, 9, 0}, "water", 1)
check.fails("no such file", world.paste, world, "/no/such.schem", {0, 0, 0})
check.equal(table.concat({world:surface(5, 5)}, " "), "0 meadow")

local half = math.sqrt(0.5)
local turned = world:spawn_group({{{0, 0, 0}, "oak_planks"}, {{1, 0, 0}, "oak_planks"}},
  {at = {0, 100, 0}, rotation = {0, half, 0, half}, velocity = {1, 2, 3}})
check.near(turned:center(), {0.5, 100.5, -1}, 1e-9)
check.near(turned:rotation(), {0, half, 0, half}, 1e-9)
check.near(turned:to_local(turned:to_world({1, 2, 3})), {1, 2, 3}, 1e-9)
turned:impulse({1200, 0, 0})
check.near(turned:velocity(), {2, 2, 3}, 1e-9)
turned:drive({0, 0, 4}, {0, 0, 0})
world:step(10)
check.near(turned:center(), {0.5, 100.5, 1}, 1e-4)
check.equal(world:tick(), 10)
check.equal(world:groups()[2], turned)
check.equal(world:group(turned:id()), turned)

turned:remove()
check.equal(turned:alive(), false)
check.equal(world:group(turned:id()), nil)
check.fails("the group is gone", turned.mass, turned)
check.fails("the group is gone", turned.get, turned, {0, 0, 0})
world:close()
check.equal(group:alive(), false)
check.fails("the world is closed", world.step, world, 1)
