-- A survival player who is no operator gets a boat from the land into the water with its helm alone.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local right_click = require "right_click"
local test = craft.test

-- Assembles the build around a helm, and opens that helm again. The player stands two blocks south of it.
local function take_helm(world, helm, order)
  world:set(helm, "helm")
  local player = world:join("wright", {at = {helm[1] + 0.5, helm[2], helm[3] + 1.8}, operator = false})
  world:step(5)
  local cell = {helm[1] + 0.5, helm[2] + 0.5, helm[3] + 0.5}
  right_click(world, player, cell)
  player:order(order or "assemble")
  player:close_menu()
  local boat = world:groups()[#world:groups()]
  cell = boat:to_local(cell)
  world:step(60)
  right_click(world, player, boat:to_world(cell))
  check.equal(player:seat(), boat)
  return player, boat
end

local function launch(world, player, boat)
  local blocks = boat:block_count()
  assert(player:gauges().trouble:find("choose Launch"), player:gauges().trouble)
  player:order("launch")
  world:step(5)
  check.equal(player:gauges().trouble, "It is being hauled to the water")
  for _ = 1, 100 do
    if player:gauges().trouble:find("hauled") then world:step(10) end
  end
  world:step(60)
  check.equal(player:gauges().trouble, "With only a helm it is slow: add sails or a propeller")
  check.equal(player:seat(), boat)
  check.equal(boat:block_count() + boat:flooded() + player:health() + player:corrections(), blocks + 20)
  assert(craft.tilt(boat) < 8)
end

-- Level land, with a lake east of x = 0, or of `west`, whose surface lies `drop` blocks under it.
local function shore(world, drop, depth, west)
  world:fill({west or 0, -drop - depth, -40}, {40, -1, 40}, "air")
  world:command(("fluid water_source 8 %d %d -40 40 %d 40"):format(west or 0, -drop - depth, -drop - 1))
end

local function raft(world, x, y) world:fill({x - 4, y, -2}, {x, y, 2}, "oak_planks") end

local function stays(world, player, boat)
  local at = boat:center()
  player:order("launch")
  world:step(60)
  check.near(boat:center(), at, 0.05)
end

for _, case in ipairs{{2, 0}, {2, 1}, {20, 0}, {5, 8}} do
  local distance, drop = case[1], case[2]
  test(("a raft %d blocks from the water and %d over it"):format(distance, drop), "flat", function(world)
    shore(world, drop, 1)
    raft(world, -distance - 1, 0)
    local player, boat = take_helm(world, {-distance - 3, 1, 0})
    launch(world, player, boat)
    local at = boat:center()
    assert(at[1] > 4, "it has no room to turn")
    player:input{forward = 1}
    world:step(100)
    assert(craft.distance(boat:center(), at) > 2, "it does not answer its helm")
  end)
end

test("a raft that is let into the ground, behind a dune and a wall", "flat", function(world)
  shore(world, 0, 2)
  raft(world, -12, -1)
  world:fill({-9, 0, -40}, {-8, 0, 40}, "sand")
  world:fill({-5, 0, -6}, {-5, 5, 3}, "stone")
  launch(world, take_helm(world, {-14, 0, 0}))
end)

test("a ship with a keel and a mast, which has fallen on its bilge, passes the shallows", "flat", function(world)
  shore(world, 0, 1)
  shore(world, 0, 8, 7)
  world:fill({-8, 0, -10}, {-8, 0, 10}, "oak_log")
  world:fill({-14, 1, -10}, {-5, 4, 10}, "oak_planks")
  world:fill({-13, 2, -9}, {-6, 3, 9}, "air")
  world:fill({-8, 5, -4}, {-8, 16, -4}, "oak_log")
  local player, boat = take_helm(world, {-8, 5, 5})
  assert(craft.tilt(boat) > 5)
  launch(world, player, boat)
  assert(boat:center()[1] > 10)
end)

test("cargo comes along", "flat", function(world)
  shore(world, 0, 3)
  world:fill({-12, 0, -4}, {-4, 1, 4}, "oak_planks")
  local player, boat = take_helm(world, {-8, 2, 0})
  local crate = world:spawn_group(helpers.box({}, {0, 0, 0}, {1, 1, 1}, "oak_log"), {at = {-8.5, 2.02, -3}})
  world:step(40)
  local place = boat:to_local(crate:center())
  launch(world, player, boat)
  check.near(boat:to_local(crate:center()), place, 0.3)
end)

test("a boat that has been sailed on to a shoal", "flat", function(world)
  shore(world, 0, 1)
  shore(world, 0, 6, 13)
  world:fill({3, -1, -3}, {8, 2, 3}, "oak_planks")
  launch(world, take_helm(world, {5, 3, 0}))
end)

test("it stays where there is no water, too little, or a wall all round, or if it would sink", "flat", function(world)
  world:fill({-7, 0, -2}, {-3, 2, 2}, "oak_planks")
  local player, boat = take_helm(world, {-5, 3, 0})
  stays(world, player, boat)
  shore(world, 0, 1)
  stays(world, player, boat)
  shore(world, 0, 5)
  world:fill({-1, 0, -60}, {-1, 4, 60}, "stone")
  stays(world, player, boat)
  world:fill({-1, 0, -60}, {-1, 4, 60}, "air")
  boat:fill({0, 0, 0}, {4, 1, 4}, "iron_block")
  world:step(40)
  stays(world, player, boat)
  player:order("trim")
  stays(world, player, boat)
  player:set_mode("creative")
  player:order("trim")
  world:step(40)
  launch(world, player, boat)
end)

test("a launch that is walled in on its way stops, and one that is saved on its way lies still", "flat", function(world, reload)
  shore(world, 0, 2)
  raft(world, -20, 0)
  local player, boat = take_helm(world, {-22, 1, 0})
  player:order("launch")
  world:fill({-12, 0, -5}, {-12, 5, 5}, "stone")
  world:step(500)
  assert(player:gauges().trouble:find("choose Launch") and boat:center()[1] < -14)
  player:order("launch")
  world:step(30)
  world = reload()
  world:step(200)
  assert(world:groups()[1]:asleep())
end)

test("nobody launches another's boat", "flat", function(world)
  shore(world, 0, 2)
  raft(world, -3, 0)
  local owner, boat = take_helm(world, {-5, 1, 0})
  owner:say("/claim ship")
  owner:leave()
  local stranger = world:join("stranger", {at = boat:to_world{2.5, 1, 4}, operator = false})
  craft.click(world, stranger, boat, {2.5, 1, 4}, {2, 1, 2})
  stays(world, stranger, boat)
end)

-- On generated shores: the first place east of the spawn that is level sand, with water from two blocks beyond the raft.
for _, seed in ipairs{"1", "2", "3", "2024"} do
  test("a raft on a beach of seed " .. seed, {generator = "terrain", seed = seed}, function(world)
    world:rule("mob_spawning", false)
    for z = 0, 4000, 7 do
      for x = -300, 300 do
        local ground, biome = world:surface(x, z)
        if biome:find("beach") and ground >= 0 and world:surface(x + 5, z) < 0 and world:surface(x + 24, z) < -1 then
          for _, corner in ipairs{{-2, -2}, {-2, 2}, {2, -2}, {2, 2}} do
            ground = math.max(ground, (world:surface(x + corner[1], z + corner[2])))
          end
          world:fill({x - 2, ground, z - 2}, {x + 2, ground, z + 2}, "oak_planks")
          return launch(world, take_helm(world, {x, ground + 1, z}))
        end
      end
    end
    error("there is no beach")
  end)
end
