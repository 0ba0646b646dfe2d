-- Blocks that stand on, hang on and join their neighbours.
local check = require "check"
local yard = require "yard"

yard.test("torches, ladders and flowers need support, and drop without it", function(y, volume)
  volume:set({4, 1, 4}, "oak_planks")
  volume:set({8, 1, 4}, "dirt")
  y:use({4.5, 1.5, 5}, "torch")
  check.equal(volume:get({4, 1, 5}) .. y:property({4, 1, 5}, "facing"), "wall_torchsouth")
  y:use({5, 1.5, 4.5}, "ladder", {7.5, 1, 4.5})
  y:use({4.5, 2, 4.5}, "torch", {2.5, 1, 4.5})
  y:use({8.5, 2, 4.5}, "poppy")
  y:use({12.5, 1, 4.5}, "poppy")
  check.equal(volume:get({12, 1, 4}), "air")
  check.equal(volume:get({5, 1, 4}) .. volume:get({4, 2, 4}) .. volume:get({8, 2, 4}), "laddertorchpoppy")
  volume:set({4, 1, 4}, "air")
  y:dig({8, 1, 4})
  check.equal(volume:count({0, 1, 0}, {20, 3, 9}, "air"), 21 * 3 * 10)
  check.equal(y:loose("torch") .. y:loose("ladder") .. y:loose("poppy"), "212")
end)

yard.test("rails run straight, curve and climb", function(y, volume)
  volume:set({7, 1, 4}, "stone")
  for _, p in ipairs{{4, 1, 5}, {4, 1, 4}, {5, 1, 4}, {6, 1, 4}, {7, 2, 4}} do
    y:use({p[1] + 0.5, p[2], p[3] + 0.5}, "rail", {p[1] + 0.5, 1, p[3] - 1.5})
  end
  local shapes = {}
  for _, p in ipairs{{4, 1, 5}, {4, 1, 4}, {5, 1, 4}, {6, 1, 4}, {7, 2, 4}} do shapes[#shapes + 1] = y:property(p, "shape") end
  check.equal(table.concat(shapes, " "), "north_south south_east east_west ascending_east east_west")
end)

yard.test("double doors hang opposite each other, and a gate opens", function(y, volume)
  y:use({4.2, 1, 4.5}, "oak_door")
  y:use({5.2, 1, 4.5}, "oak_door")
  check.equal(y:property({4, 2, 4}, "hinge") .. y:property({5, 2, 4}, "hinge"), "leftright")
  volume:set({9, 1, 4}, "oak_fence_gate")
  y:use({9.5, 1.7, 4.5})
  check.equal(y:property({9, 1, 4}, "open"), "true")
end)

yard.test("a ladder is climbed, ice slides and a web holds", function(y, volume, world, player)
  volume:fill({4, 1, 4}, {4, 6, 4}, "stone")
  volume:fill({4, 1, 5}, {4, 6, 5}, "ladder[facing=south]")
  local function run_north(x, z, ticks)
    y:stand{x, 1, z}
    player:look_at(y:at{x, 2.6, z - 30})
    y:press({forward = 1}, ticks)
    return y:here(player:position())
  end
  run_north(4.5, 6.5, 30)
  y:press({sneak = true}, 10)
  assert(y:here(player:position())[2] > 3.5)
  world:step(60)
  check.equal(player:health(), 20)

  volume:fill({10, 0, 0}, {12, 0, 23}, "packed_ice")
  volume:fill({16, 1, 10}, {16, 1, 20}, "cobweb")
  local coasted = {}
  for _, x in ipairs{8.5, 11.5} do
    local released = run_north(x, 20.5, 40)[3]
    world:step(40)
    coasted[#coasted + 1] = released - y:here(player:position())[3]
  end
  assert(coasted[1] < 0.1 and coasted[2] > 2, table.concat(coasted, " "))
  assert(run_north(16.5, 20.5, 40)[3] > 17.5)
end)

yard.test("nothing is placed into a creature", function(y, volume, world, player)
  volume:fill({3, 1, 3}, {5, 2, 4}, "glass")
  volume:fill({4, 1, 4}, {4, 2, 4}, "air")
  y:stand{4.5, 1, 7}
  y:hold("stone")
  local hen = world:spawn("hen", y:at{4.5, 1, 4.5})
  player:look_at(y:at{4.5, 1, 4.9})
  y:press{use = true}
  check.equal(volume:get({4, 1, 4}), "air")
  check.equal(player:count("stone") .. hen:kind(), "1hen")
end)

yard.test("sand falls as one group and is blocks again, or breaks on a torch", function(y, volume, world)
  local groups = #world:groups()
  volume:set({4, 5, 4}, "glass")
  volume:fill({4, 6, 4}, {4, 8, 4}, "sand")
  volume:set({4, 9, 4}, "gravel")
  volume:set({8, 1, 4}, "torch")
  world:step(10)
  check.equal(#world:groups(), groups)
  volume:set({4, 5, 4}, "air")
  world:step(4)
  check.equal(world:groups()[groups + 1]:block_count(), 4)
  volume:set({8, 4, 4}, "sand")
  world:step(60)
  check.equal(#world:groups(), groups)
  check.equal(volume:count({4, 1, 4}, {4, 3, 4}, "sand") .. volume:get({4, 4, 4}), "3gravel")
  check.equal(volume:get({8, 1, 4}) .. y:loose("sand"), "torch1")
end)

yard.test("sand that falls in several stacks lands as one", function(y, volume, world)
  for level = 4, 10, 2 do world:spawn_group({{{0, 0, 0}, "sand"}}, {kind = "falling_block", at = y:at{4, level, 4},
    rotation = y.aboard and volume:rotation() or nil}) end
  if y.aboard then volume:drive({0, 0, 0}, {0, 0, 0}) end
  world:step(100)
  check.equal(volume:count({4, 1, 4}, {4, 4, 4}, "sand"), 4)
end)

yard.test("a path or a chest holds a sign, and lava does not fill a hole", function(y, volume, world)
  volume:set({4, 0, 4}, "dirt_path")
  volume:set({8, 1, 4}, "chest")
  y:use({4.5, 0.94, 4.5}, "torch")
  y:stand{8.5, 1, 6.5}
  y:hold("oak_sign")
  y.player:look_at(y:at{8.5, 1.87, 4.5})
  y:press{use = true, sneak = true}
  check.equal(volume:get({4, 1, 4}) .. volume:get({8, 2, 4}), "torchoak_sign")
  if y.aboard then return end
  world:fill({11, -1, 3}, {14, -1, 5}, "stone")
  world:set({13, 0, 4}, "air")
  world:set_fluid({13, 0, 4}, "lava_source", 8)
  y:dig({12, 0, 4}, "iron_pickaxe", 0.99)
  check.equal(world:fluid({12, 0, 4}), nil)
end)

-- A slab of sand comes down whole, a few at a time if it must, also through water.
local world = unmoor.open{generator = "ocean"}
world:rule("max_falling_blocks", 40)
world:fill({0, 3, 0}, {9, 5, 9}, "sand")
world:step(5)
check.equal(#world:groups(), 40)
world:step(300)
check.equal(world:count({0, -32, 0}, {9, -30, 9}, "sand"), 300)
check.equal(#world:groups() + #world:entities(), 0)
check.equal(world:count_fluid({0, -29, 0}, {9, -1, 9}), 2900)

-- Mooring turns states with the group, keeps data, and is refused where something solid is.
world = unmoor.open{generator = "flat"}
local group = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "oak_stairs[facing=east]"}, {{0, 1, 0}, "oak_sign"}},
  {at = {10.2, 5, 9.9}, rotation = {0, math.sin(0.75), 0, math.cos(0.75)}})
group:set_sign_text({0, 1, 0}, "Zoë\nwas here")
world:set({10, 5, 8}, "glass")
check.fails("glass is in the way at 10, 5, 8", group.moor, group)
world:set({10, 5, 8}, "air")
group:moor()
check.equal(group:alive(), false)
check.equal(select(2, world:get({10, 5, 8})).facing, "north")
check.equal(select(2, world:get({10, 6, 9})).facing .. world:sign_text({10, 6, 9}), "westZoë\nwas here")
