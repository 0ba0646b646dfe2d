-- What rests on a group, drives over it, hangs from it or floods it loads it.
local check = require "check"
local craft = require "craft"
local test, build = craft.test, craft.build

-- A stone beam reaches 6 blocks out of an iron pier, at y = 5. At its root it bears 120 t·m, of which its own weight
-- takes 2.4 t × 6² ÷ 2 = 43.2. So its last block, 5.5 m out, breaks it with 76.8 ÷ 5.5 = 13.96 t.
local function cantilever(world)
  world:fill({-5, 0, -2}, {-1, 5, 2}, "iron_block")
  world:fill({0, 5, 0}, {5, 5, 0}, "stone")
  local beam = world:assemble({-5, 0, -2}, {5, 5, 2})
  world:step(60)
  return beam
end

local function is_whole(beam) return beam:get{10, 5, 2} == "stone" end

test("a beam holds 13.8 t at its tip, and breaks under 14.4 t", "flat", function(world)
  local beam = cantilever(world)
  world:fill({5, 6, 0}, {5, 10, 0}, "stone")
  world:fill({5, 11, 0}, {5, 13, 0}, "oak_planks")
  local light = world:assemble({5, 6, 0}, {5, 13, 0})
  check.near(light:mass(), 13800, 1)
  world:step(300)
  assert(is_whole(beam) and beam:wear{5, 5, 2} == 0)
  light:remove()
  build(world, {5, 6, 0}, {5, 11, 0}, "stone")
  world:step(300)
  assert(not is_whole(beam))
end)

test("the same weight is harmless near the root", "flat", function(world)
  local beam = cantilever(world)
  build(world, {1, 6, 0}, {1, 11, 0}, "stone")
  world:step(300)
  assert(is_whole(beam))
end)

test("a whole stack counts", "flat", function(world)
  local beam = cantilever(world)
  for y = 6, 10 do build(world, {5, y, 0}, {5, y, 0}, "stone") end
  world:step(300)
  assert(is_whole(beam))
  build(world, {5, 11, 0}, {5, 11, 0}, "stone")
  world:step(300)
  assert(not is_whole(beam))
end)

test("it cracks for some seconds first, also across a reload", "flat", function(world, reload)
  local id = cantilever(world):id()
  build(world, {5, 6, 0}, {5, 11, 0}, "stone")
  world:step(60)
  assert(is_whole(world:group(id)) and world:group(id):wear{5, 5, 2} > 0.1)
  world = reload()
  world:step(15)
  assert(is_whole(world:group(id)))
  world:step(30)
  assert(not is_whole(world:group(id)))
end)

test("it is saved if the load goes in time", "flat", function(world)
  local beam = cantilever(world)
  local load = build(world, {5, 6, 0}, {5, 11, 0}, "stone")
  world:step(50)
  assert(beam:wear{5, 5, 2} > 0.1)
  load:remove()
  world:step(300)
  assert(is_whole(beam))
end)

for blocks, holds in pairs{[1] = true, [3] = false} do
  test(("a beam with %d blocks of iron on a rope"):format(blocks), "flat", function(world)
    local beam = cantilever(world)
    local load = build(world, {5, 2, 0}, {5, 2, 0}, "iron_block")
    if blocks == 3 then load:fill({0, 0, -1}, {0, 0, 1}, "iron_block") end
    world:link(beam, load, {kind = "rope", at = {5.5, 5, 0.5}, to = {5.5, 3, 0.5}})
    world:step(300)
    check.equal(is_whole(beam), holds, load:mass() .. " kg")
  end)
end

test("a span of 36 planks bears 5 t and breaks under 521 t", "void", function(world)
  world:fill({-3, -3, -2}, {3, -1, 1}, "stone")
  world:fill({-3, -3, 38}, {3, -1, 41}, "stone")
  local span = build(world, {-2, 0, 0}, {2, 0, 39}, "oak_planks")
  world:step(60)
  local light = build(world, {0, 1, 19}, {0, 1, 20}, "stone")
  world:step(200)
  check.equal(span:block_count(), 200)
  light:remove()
  build(world, {-1, 1, 19}, {1, 3, 21}, "gold_block")
  world:step(40)
  assert(not span:alive() or span:block_count() < 200)
end)

-- A row of planks that reaches 12 blocks bears 160 t·m, and its own weight takes 43. Each row under the wheels carries
-- half the truck.
for _, case in ipairs{{"oak_planks", true, true}, {"iron_block", false, true}, {"oak_planks", true}, {"iron_block", false}} do
  local block, holds, is_loose = table.unpack(case)
  test(("a truck of %s drives over a %s bridge"):format(block, is_loose and "loose" or "fixed"), "flat", function(world)
    world:rule("world_load", not is_loose)
    world:fill({-4, -12, -28}, {4, -1, -5}, "air")
    world:fill({-3, -1, -30}, {3, -1, -3}, "oak_planks")
    local bridge = is_loose and world:assemble({-3, -1, -30}, {3, -1, -3})
    world:fill({-1, 0, 1}, {1, 1, 5}, block)
    for x = -2, 2, 4 do
      for z = 1, 5, 4 do world:set({x, 0, z}, "wheel") end
    end
    world:set({0, 2, 2}, "seat")
    local truck = world:assemble({-2, 0, 1}, {2, 2, 5})
    local driver = world:join("driver", {at = {0.5, 2, 4.5}})
    world:step(60)
    craft.click(world, driver, truck, {2.5, 2, 3.5}, {2, 2, 1})
    driver:input{forward = 0.3}
    for _ = 1, 40 do
      world:step(10)
      if not truck:alive() or truck:center()[3] < -34 then break end
    end
    local left = bridge and (bridge:alive() and bridge:block_count() or 0) or world:count({-3, -1, -30}, {3, -1, -3}, "oak_planks")
    check.equal(left == 196, holds, left .. " planks are left")
    assert(not holds or truck:center()[3] < -34, "it did not get across")
  end)
end

-- The middle rows of the floor reach 8 blocks from each wall: (0.6 t + 1 t for each metre of water) × 8² ÷ 2, of 160 t·m.
for depth, holds in pairs{[3] = true, [7] = false} do
  test(("a tank with %d m of water"):format(depth), "flat", function(world)
    world:fill({0, 0, 0}, {17, 12, 17}, "stone")
    world:fill({1, 0, 1}, {16, 12, 16}, "air")
    world:fill({1, 4, 1}, {16, 4, 16}, "oak_planks")
    for cell = 0, 256 * depth - 1 do world:set_fluid({1 + cell % 16, 5 + cell // 256, 1 + cell // 16 % 16}, "water_source", 8) end
    local tank = world:assemble({0, 0, 0}, {17, 12, 17})
    world:step(200)
    check.equal(tank:count({1, 4, 1}, {16, 4, 16}, "oak_planks") == 256, holds)
  end)
end

-- Afloat, only cargo counts. The deck reaches 10 blocks from each side.
for block, holds in pairs{stone = true, gold_block = false} do
  test("a ship carries a crate of " .. block, "ocean", function(world)
    world:fill({0, -2, 0}, {21, 4, 31}, "oak_planks")
    world:fill({1, -1, 1}, {20, 3, 30}, "air")
    local ship = world:assemble({0, -2, 0}, {21, 4, 31})
    local blocks = ship:block_count()
    world:step(200)
    world:spawn_group({{{0, 0, 0}, block}, {{0, 1, 0}, block}, {{0, 2, 0}, block}}, {at = ship:to_world{10, 7.02, 15}})
    world:step(300)
    check.equal(ship:block_count() == blocks, holds)
  end)
end
