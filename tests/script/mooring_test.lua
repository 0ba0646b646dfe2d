-- Mooring among other groups: those beside a ship, and those that it carries.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local test, box, turn = craft.test, helpers.box, craft.turn

local up = {0, 1, 0}

local function hull(world, degrees) return world:spawn_group(box({}, {-3, -2, -20}, {3, 1, 20}, "oak_planks"), {rotation = turn(degrees, up)}) end

for _, degrees in ipairs{20, -35, 100} do
  test("a ship at " .. degrees .. " degrees is not moored into the one beside it", "ocean", function(world)
    local ship = hull(world, degrees)
    local other = world:spawn_group(box({}, {-12, -2, -20}, {-5, 1, 20}, "spruce_planks"), {rotation = turn(degrees, up)})
    world:step(100)
    check.fails("build " .. other:id() .. " is in the way", ship.moor, ship)
    world:step(20)
    assert(ship:alive() and craft.tilt(other) < 1)
  end)
end

test("one block of a neighbour is enough, though its middle is far off", "flat", function(world)
  local ship = world:spawn_group(box({}, {-1, 0, -20}, {1, 0, 20}, "oak_planks"), {rotation = turn(20, up)})
  local boom = world:spawn_group(box({}, {0, 0, 0}, {30, 0, 0}, "oak_fence"), {at = {1, 0, -17}})
  check.fails("is in the way", ship.moor, ship)
  boom:remove()
  ship:moor()
end)

test("a neighbour that only touches, or whose bounds only overlap, is not in the way", "flat", function(world)
  local ship = craft.build(world, {0, 0, 0}, {4, 0, 8}, "oak_planks")
  local dock = world:spawn_group(box(box({}, {5, 0, -1}, {5, 1, 9}, "stone"), {-3, 0, -1}, {4, 1, -1}, "stone"))
  world:step(40)
  local at = dock:center()
  ship:moor()
  world:step(40)
  check.near(dock:center(), at, 0.02)
end)

for _, degrees in ipairs{0, 30, -140} do
  test("cargo keeps its place on a deck at " .. degrees .. " degrees", "ocean", function(world)
    local ship = hull(world, degrees)
    ship:fill({-2, 0, 8}, {2, 1, 14}, "air")
    ship:set({0, 2, 0}, "gold_block")
    world:step(100)
    local function stow(cell, block)
      return world:spawn_group({{{0, 0, 0}, block}}, {at = ship:to_world(cell), rotation = ship:rotation()})
    end
    local cargo = {stow({2, 2.01, -19}, "oak_log"), stow({2, 3.02, -19}, "white_wool"), stow({0, 0.01, 11}, "stone"),
                   stow({-2, 2.01, 18}, "oak_log")}
    world:link(cargo[4], ship, {kind = "hinge"})
    local sailor = world:join("sailor", {at = ship:to_world{2.5, 4.1, -18.5}})
    world:step(100)
    check.equal(sailor:standing_on(), cargo[2])
    local places = {}
    for i, group in ipairs(cargo) do places[i] = ship:to_local(group:center()) end
    ship:moor()
    world:step(60)
    local mark
    for x = -3, 3 do
      for y = -3, 5 do
        for z = -3, 3 do mark = world:get{x, y, z} == "gold_block" and {x + 0.5, y + 0.5, z + 0.5} or mark end
      end
    end
    for i, group in ipairs(cargo) do
      check.near(craft.distance(group:center(), mark), craft.distance(places[i], {0.5, 2.5, 0.5}), 0.1)
      check.near(group:center()[2] - mark[2], places[i][2] - 2.5, 0.1)
      assert(craft.speed(group) < 0.1)
    end
    check.equal(sailor:standing_on(), cargo[2])
    check.equal(sailor:health() + sailor:corrections(), 20)
  end)
end

test("a block in a dry hold lies on its floor, and floats on what is let in", "ocean", function(world)
  world:fill({0, 0, 0}, {19, 7, 11}, "oak_planks")
  world:fill({1, 1, 1}, {18, 7, 10}, "air")
  local ship = world:assemble({0, 0, 0}, {19, 7, 11}, {trim = true})
  world:step(300)
  local crate = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = ship:to_world{9, 1.02, 5}})
  world:step(200)
  check.near(ship:to_local(crate:center())[2], 1.5, 0.03)
  for cell = 0, 269 do ship:set_fluid({1 + cell % 18, 4, 1 + cell // 18 % 10}, "water_source", 8) end
  world:step(300)
  -- 270 m³ stand 1.5 m deep on 180 m², and planks float 0.6 deep.
  check.near(ship:to_local(crate:center())[2], 1 + 1.5 - 0.1, 0.15)
end)

test("a car on deck stays on its wheels, and cargo is saved where it was put", "flat", function(world, reload)
  local ferry = world:spawn_group(box({}, {-6, 0, -20}, {6, 0, 20}, "oak_planks"), {rotation = turn(35, up)})
  local spot = ferry:to_world{0, 1, 15}
  local car = craft.spawn(world, "car", {math.floor(spot[1]), 2, math.floor(spot[3])})
  world:step(100)
  local place, id = ferry:to_local(car:center()), car:id()
  ferry:moor()
  world:step(40)
  world = reload()
  world:step(40)
  check.near(world:group(id):center()[2], place[2], 0.1)
  check.near(world:group(id):center(), place, 0.8)
end)

test("cargo is not put into the ground", "flat", function(world)
  local ship = world:spawn_group(box({}, {-1, 0, -20}, {1, 0, 20}, "oak_planks"), {rotation = turn(30, up)})
  world:spawn_group({{{0, 0, 0}, "oak_log"}}, {at = ship:to_world{0, 1, 18}, rotation = ship:rotation()})
  world:fill({-1, 1, 16}, {2, 1, 20}, "stone")
  world:step(20)
  check.fails("which is aboard", ship.moor, ship)
  check.equal(#world:groups(), 2)
end)
