-- Players among fluids, through real clients: currents, dry holds, buckets, the pump and the command.
local check = require "check"
local right_click = require "right_click"

local function boat(world)
  world:fill({0, 0, 0}, {11, 6, 9}, "oak_planks")
  world:fill({1, 1, 1}, {10, 6, 8}, "air")
  local hull = world:assemble({0, 0, 0}, {11, 6, 9})
  hull:trim()
  world:step(500)
  return hull
end

do -- A stream carries a player, a sheep and an item, and no move is corrected.
  local world = unmoor.open{generator = "flat"}
  world:fill({-1, 0, -1}, {12, 2, 1}, "stone")
  world:fill({0, 0, 0}, {11, 2, 0}, "air")
  local item = world:spawn("item", {2.5, 0, 0.5})
  local player = world:join("ann", {at = {1.5, 0, 0.5}, latency_ms = 100})
  world:set_fluid({0, 0, 0}, "water_source", 8)
  world:step(60)
  local before = player:position()[1]
  world:step(20)
  check.near(player:position()[1] - before, 1.5, 0.05)
  world:step(200)
  check.near(player:position()[1], 8, 0.4)
  check.equal(player:corrections(), 0)
  assert(not item:alive() or item:position()[1] > 7)
  world:close()
end

do -- Lava is slower to swim in than water.
  local gone = {}
  for _, name in ipairs{"water_source", "lava_source"} do
    local world = unmoor.open{generator = "flat"}
    world:fill({0, -6, 0}, {20, -1, 4}, "air")
    check.equal(world:command("fluid " .. name .. " 0 -6 0 20 -1 4"), "Put " .. name .. " of level 8 in 630 cells")
    local player = world:join("ann", {at = {1.5, -5, 2.5}})
    player:set_mode("creative")
    player:look_at({100, -3.4, 2.5})
    player:input{forward = 1}
    world:step(20)
    local before = player:position()[1]
    world:step(20)
    gone[name] = player:position()[1] - before
    check.equal(player:corrections(), 0)
    world:close()
  end
  check.near(gone.water_source, 2.4, 0.05)
  check.near(gone.lava_source, 0.96, 0.05)
end

do -- Nobody swims or drowns in a dry hold, and a patch, a bucket and a pump save the ship.
  local world = unmoor.open{generator = "ocean"}
  local hull = boat(world)
  local player = world:join("ann", {at = hull:to_world({5.5, 1.05, 4.5})})
  local sheep = world:spawn("sheep", hull:to_world({2.5, 1.05, 2.5}))
  world:step(500)
  assert(player:position()[2] < -2.5, "the floor is well under the sea")
  check.equal(player:health(), 20)
  check.equal(sheep:health(), world:spawn("sheep", {50, 5, 50}):health())
  check.equal(player:standing_on():id(), hull:id())

  hull:set({8, 0, 4}, "air")
  world:step(80)
  hull:set({8, 0, 4}, "oak_planks")
  world:step(5)
  local taken = hull:flooded()
  assert(taken > 15, taken)
  check.equal((hull:fluid({3, 1, 3})), "water_source")
  world:step(100)
  check.near(hull:flooded(), taken, 1e-6)

  player:give("bucket", 1)
  player:hold("bucket")
  right_click(world, player, hull:to_world({6.5, 1, 4.5}))
  check.equal(player:count("water_bucket"), 1)
  check.near(hull:flooded(), taken - 1, 1e-6)
  player:hold("water_bucket")
  right_click(world, player, hull:to_world({6.5, 1, 4.5}))
  check.near(hull:flooded(), taken, 1e-6)

  hull:set({5, 1, 6}, "pump")
  world:step(2)
  right_click(world, player, hull:to_world({5.5, 1.6, 6.5}))
  local pumping = hull:flooded()
  world:step(100)
  check.near(pumping - hull:flooded(), 10, 0.01)
  world:step(300)
  check.equal(hull:flooded(), 0)
  check.equal(select(2, hull:get({5, 1, 6})).running, "false")
  player:hold("bucket")
  right_click(world, player, hull:to_world({6.5, 1, 4.5}))
  check.equal(player:count("water_bucket"), 0) -- The sea is not in reach through the hull.
  check.equal(player:corrections(), 0)
  world:close()
end

do -- In a flooded tank on dry land one swims and drowns.
  local world = unmoor.open{generator = "flat"}
  world:fill({0, 0, 0}, {5, 5, 5}, "stone")
  world:fill({1, 1, 1}, {4, 5, 4}, "air")
  check.equal(world:command("fluid water_source 1 1 1 4 4 4"), "Put water_source of level 8 in 64 cells")
  local tank = world:assemble({0, 0, 0}, {5, 5, 5})
  check.equal(world:count_fluid({0, 0, 0}, {5, 5, 5}), 0)
  check.equal(tank:count_fluid({0, 0, 0}, {5, 5, 5}), 64)
  local player = world:join("ann", {at = {3, 1.05, 3}})
  world:step(400)
  assert(player:health() < 20)
  player:input{jump = true}
  world:step(30)
  assert(player:position()[2] > 3.5)
  check.equal(player:corrections(), 0)
  check.fails("not inside the hull", tank.set_fluid, tank, {0, 7, 0}, "water_source", 8)
  world:close()
end

do -- A raft tips toward a player at its edge.
  local world = unmoor.open{generator = "ocean"}
  world:fill({0, 0, 0}, {2, 0, 2}, "white_wool")
  local raft = world:assemble({0, 0, 0}, {2, 0, 2}, {kind = "tree"})
  world:step(200)
  local player = world:join("ann", {at = raft:to_world({1.5, 1.05, 1.5})})
  world:step(100)
  local function lean() return raft:to_world({0, 1, 1.5})[2] - raft:to_world({3, 1, 1.5})[2] end
  check.near(lean(), 0, 0.002)
  player:look_at({100, 2, 1.5})
  player:input{forward = 1, sneak = true}
  world:step(160)
  -- 70 kg some 1.7 m out, against a waterplane of 6.75 m⁴, over a beam of 3 m.
  check.near(lean(), 70 * 1.75 / 6750 * 3, 0.015)
  world:close()
end

do -- The command, and fluids that are defined while a world runs.
  local world = unmoor.open{generator = "flat"}
  local player = world:join("ann", {at = {20, 0, 20}})
  check.equal(world:command("fluid water 3 0 0 0"), "Put water of level 3 in 1 cell")
  check.equal(select(2, world:fluid({0, 0, 0})), 3)
  check.equal(world:command("fluid none 0 0 0"), "Dried 1 cell")
  check.fails("no fluid \"tar\"", world.command, world, "fluid tar 0 0 0")
  check.fails("no room", world.command, world, "fluid water 0 -1 0")
  check.fails("at most 1000000 cells", world.command, world, "fluid water 0 0 0 200 200 200")

  local texture = "ripples #1f6f9c"
  unmoor.define_fluids{
    fluid_effects = {{name = "x:thick", movement = {wade = 0.25}}},
    fluids = {
      {name = "x:tar_source", texture = texture, max_level = 4, ticker = {can_demote = false, spreads = "x:tar"}},
      {name = "x:tar", texture = texture, max_level = 4, effect = "x:thick", current_speed = 0,
       ticker = {supported_by = "x:tar_source", flow_rate = 0.1}},
    },
  }
  world:set_fluid({18, 0, 20}, "x:tar_source", 4)
  world:step(20)
  check.equal(world:count_fluid({10, 0, 10}, {30, 0, 30}), 25)
  player:look_at({20, 1.6, 100})
  player:input{forward = 1}
  world:step(10)
  check.near(player:position()[3] - 20, 4.317 * 0.25 / 2, 0.1)
  unmoor.remove_fluid("x:tar_source")
  world:set({18, 1, 20}, "air")
  world:step(40)
  check.equal(world:count_fluid({10, 0, 10}, {30, 0, 30}), 0)
  world:close()
end

do -- A pool drains whole although its fluid has been redefined since it spread.
  local world = unmoor.open{generator = "flat"}
  local function define(drop)
    unmoor.define_fluids{fluids = {
      {name = "test:brine_source", texture = "ripples #1f6f9c", ticker = {can_demote = false, spreads = "test:brine"}},
      {name = "test:brine", texture = "ripples #1f6f9c", ticker = {supported_by = "test:brine_source", level_drop = drop}},
    }}
  end
  define(1)
  world:fill({4, 0, 4}, {28, 3, 28}, "stone")
  world:set_fluid({16, 4, 16}, "test:brine_source", 8)
  world:step(60)
  check.equal(world:count_fluid({4, 4, 4}, {28, 4, 28}), 113)
  define(3)
  world:set_fluid({16, 4, 16}, "test:brine_source", 0)
  world:step(100)
  check.equal(world:count_fluid({4, 4, 4}, {28, 4, 28}), 0)
  world:close()
end
