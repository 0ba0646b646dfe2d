-- Trimming in survival, lightened ships that flood, and submarines.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, tilt = craft.test, craft.tilt
local sea = -1 / 9

local function tub(world, a, b, block, lid)
  world:fill(a, b, block)
  world:fill({a[1] + 1, a[2] + 1, a[3] + 1}, {b[1] - 1, b[2] - (lid and 1 or 0), b[3] - 1}, "air")
end

-- A player in that mode assembles the build at a new helm, and keeps its screen open.
local function assemble(world, helm, mode)
  world:set(helm, "helm")
  local player = world:join("wright", {at = {helm[1] + 0.5, helm[2], helm[3] + 1.8}})
  player:set_mode(mode)
  right_click(world, player, {helm[1] + 0.5, helm[2] + 0.5, helm[3] + 0.5})
  player:order("assemble")
  return world:groups()[1], player
end

for mode, floats in pairs{survival = false, creative = true} do
  test("a slab of stone that is assembled and trimmed in " .. mode, "ocean", function(world)
    world:fill({0, 0, 0}, {6, 1, 6}, "stone")
    local slab, player = assemble(world, {3, 2, 3}, mode)
    player:order("trim")
    world:step(100)
    check.equal(slab:center()[2] > -1.5, floats)
    check.equal(slab:mass() > 98 * 2400, not floats)
  end)
end

test("in survival a light hull with a heavy corner is ballasted level, down to the usual draught", "ocean", function(world)
  tub(world, {0, 0, 0}, {8, 4, 16}, "oak_planks")
  world:fill({0, 5, 0}, {0, 6, 1}, "iron_block")
  local ship, player = assemble(world, {4, 1, 8}, "survival")
  player:leave()
  world:step(400)
  check.near(ship:mass(), 9 * 17 * 3 * 1000, 500)
  check.near(ship:to_world{4.5, 0, 8.5}[2], sea - 3, 0.03)
  assert(tilt(ship) < 0.3)
end)

test("in survival a stone hull floats on its air, at its true weight", "ocean", function(world)
  tub(world, {0, 0, 0}, {20, 9, 20}, "stone")
  local ship, player = assemble(world, {10, 1, 10}, "survival")
  player:leave()
  world:step(500)
  -- 441 blocks of floor, and 80 in each of nine rings.
  check.near(ship:mass(), 1161 * 2400, 500)
  check.near(ship:to_world{10.5, 0, 10.5}[2], sea - 1161 * 2.4 / 441, 0.05)
end)

test("Trim in survival leaves a lightened ship as light as it was", "ocean", function(world)
  world:fill({0, 0, 0}, {6, 1, 6}, "stone")
  local slab, player = assemble(world, {3, 2, 3}, "creative")
  local mass = slab:mass()
  player:set_mode("survival")
  player:order("trim")
  check.near(slab:mass(), mass, 0.01 * mass)
end)

-- Its walls are two blocks thick, so once it is lightened they alone would float it.
local function thick_hull(world, block)
  world:fill({-4, -3, -10}, {4, 2, 10}, block)
  world:fill({-2, -1, -8}, {2, 1, 8}, "air")
  return function() return world:assemble({-4, -3, -10}, {4, 2, 10}, {trim = true}) end
end

for block, sinks in pairs{iron_block = true, oak_log = false} do
  test("a trimmed hull of " .. block .. " is holed from deck to keel", "ocean", function(world, reload)
    local ship = thick_hull(world, block)()
    world:step(60)
    ship:fill({3, 0, 9}, {5, 5, 11}, "air")
    world:step(60)
    world = reload()
    ship = world:groups()[1]
    world:step(1200)
    check.equal(ship:center()[2] < -25, sinks)
    assert(ship:flooded() > 100)
  end)
end

test("a lightened ship floats with the water that it began with, and sinks by it once it has been dry", "ocean", function(world)
  local launch = thick_hull(world, "iron_block")
  world:command("fluid water_source 8 -2 0 -8 2 1 8")
  local ship = launch()
  world:step(600)
  check.near(ship:flooded(), 170, 0.01)
  assert(ship:center()[2] > -4)
  local function each_cell(layers, level)
    for _, y in ipairs(layers) do
      for x = 2, 6 do
        for z = 2, 18 do ship:set_fluid({x, y, z}, "water_source", level) end
      end
    end
  end
  for _ = 1, 20 do each_cell({3, 2}, 0) end
  world:step(300)
  check.equal(ship:flooded(), 0)
  for _ = 1, 20 do each_cell({2, 3}, 8) end
  check.near(ship:flooded(), 170, 10)
  world:step(1200)
  assert(ship:center()[2] < -25)
end)

-- A closed hull of 5 x 5 x 13, with tanks along its keel and a helm inside.
local function submarine(world, block, mode, tanks)
  tub(world, {-2, -3, -6}, {2, 1, 6}, block, true)
  for _, z in ipairs(tanks) do world:set({0, -3, z}, "ballast") end
  world:set({0, -1, 7}, "propeller[facing=south]")
  local boat, player = assemble(world, {0, -2, -3}, mode)
  player:close_menu()
  world:step(200)
  right_click(world, player, boat:to_world{2.5, 1.5, 3.5})
  check.equal(player:seat(), boat)
  return boat, player
end

for _, case in ipairs{{"oak_planks", "survival", {-4, 0, 4}}, {"iron_block", "creative", {-5, -4, -3, 2, 3, 4, 5}},
                      {"oak_planks", "creative", {2}}} do
  test(("a submarine of %s with %d tanks dives, holds its depth and comes up"):format(case[1], #case[3]), "ocean", function(world, reload)
    local boat, player = submarine(world, table.unpack(case))
    assert(boat:to_world{2.5, 5, 6.5}[2] > sea - 0.05, "it does not float")
    player:input{sprint = true}
    for tick = 1, 400 do
      world:step(1)
      if boat:center()[2] < -12 then break end
      assert(tick < 400, "it dives too slowly")
    end
    player:input{}
    world:step(200)
    local depth = boat:center()[2]
    assert(depth > -19)
    world = reload()
    player = world:join("wright")
    boat = player:seat()
    player:input{forward = 1, right = 0.3}
    for _ = 1, 30 do
      world:step(20)
      check.near(boat:center()[2], depth, 0.5)
      assert(tilt(boat) < 10, tilt(boat))
    end
    assert(craft.speed(boat) > 2)
    check.equal(boat:flooded() + player:health(), 20)
    player:leave()
    world:step(700)
    assert(boat:to_world{2.5, 5, 6.5}[2] > sea - 0.05, "it does not surface")
  end)
end

test("a boat with too few tanks says why it does not dive", "ocean", function(world)
  tub(world, {-4, -3, -6}, {4, 1, 6}, "oak_planks", true)
  world:set({0, -3, 0}, "ballast")
  local boat, player = assemble(world, {0, -2, -3}, "survival")
  player:close_menu()
  world:step(100)
  right_click(world, player, boat:to_world{4.5, 1.5, 3.5})
  player:input{sprint = true}
  world:step(100)
  assert(player:gauges().trouble:find("Too buoyant to dive"), player:gauges().trouble)
end)
