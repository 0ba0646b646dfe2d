-- What nobody meant to make goes back into the world in time, and pieces count toward a player's groups.
local check = require "check"
local helpers = require "helpers"

local function open(options)
  local world = unmoor.open(options or {generator = "flat"})
  world:rule("stray_lifetime", 200)
  return world
end

local function dig(world, player, point)
  player:teleport{point[1], 0, point[3] + 3}
  world:step(3)
  player:look_at(point)
  player:input{attack = true}
  world:step(2)
  player:input{}
  world:step(6)
end

local function miner(world)
  local player = world:join("miner", {at = {0.5, 0, 5.5}, operator = false})
  player:set_mode("creative")
  return player
end

local function logs_lying_about(world)
  local total = 0
  for _, entity in ipairs(world:entities("item")) do
    local name, count = entity:item()
    if name == "oak_log" then total = total + count end
  end
  return total
end

-- A felled tree becomes logs that lie along the ground, also across a reload. None is lost or made.
do
  local folder <close> = helpers.scratch()
  local world = open{generator = "flat", path = folder.path}
  world:fill({0, 0, 0}, {0, 7, 0}, "oak_log")
  world:fill({-1, 8, -1}, {1, 8, 1}, "oak_leaves")
  local player = miner(world)
  dig(world, player, {0.5, 0.5, 0.5})
  player:teleport{30, 0, 30}
  local tree = world:groups()[1]
  check.equal(tree:kind(), "tree")
  for _ = 1, 600 do if not tree:asleep() then world:step(1) end end
  world:step(100)
  check.equal(tree:alive(), true)
  world:close()
  world = unmoor.open{path = folder.path}
  world:step(130)
  check.equal(#world:groups(), 0)
  local lying = world:count({-12, 0, -12}, {12, 1, 12}, "oak_log")
  check.equal(lying + logs_lying_about(world), 7)
  assert(lying >= 6, lying)
  for z = -12, 12 do for x = -12, 12 do
    local name, properties = world:get{x, 0, z}
    assert(name ~= "oak_log" or properties.axis ~= "y")
  end end
  world:close()
end

-- So does a cannonball, but on another player's land it becomes an item.
for _, claimed in ipairs{false, true} do
  local world = open()
  world:rule("impact_damage", false)
  world:fill({10, 0, -3}, {10, 4, 3}, "obsidian")
  world:set({0, 0, 0}, "cannon[facing=east]")
  world:inventory{0, 0, 0}:add("iron_block", 1)
  world:inventory{0, 0, 0}:add("gunpowder", 1)
  if claimed then
    local owner = world:join("owner", {at = {21.5, 0, 0.5}, operator = false})
    assert(owner:say("/claim 20"):find("yours"))
  end
  world:ignite{0, 0, 0}
  check.equal(#world:groups(), 1)
  world:step(500)
  check.equal(#world:groups(), 0)
  check.equal(world:count({-20, 0, -20}, {20, 3, 20}, "iron_block"), claimed and 0 or 1)
  check.equal(#world:entities("item"), claimed and 1 or 0)
  world:close()
end

-- Of the pieces that are mined off, only the plain one goes. What a script made stays.
do
  local world = open()
  world:fill({0, 0, 0}, {24, 0, 0}, "oak_planks")
  world:set({3, 1, 0}, "helm")
  world:set({6, 1, 0}, "chest")
  world:inventory{6, 1, 0}:add("diamond", 1)
  local bar = world:assemble({0, 0, 0}, {24, 1, 0})
  local player = miner(world)
  for x = 2, 14, 3 do dig(world, player, {x + 0.5, 0.5, 0.5}) end
  check.equal(#world:groups(), 6)
  for _, group in ipairs(world:groups()) do
    if group:get{9, 0, 0} ~= "air" then world:link(group, nil) end
    if group:get{12, 0, 0} ~= "air" then group:set({12, 1, 0}, "bricks") end
  end
  player:teleport{30, 0, 30}
  world:step(3000)
  check.equal(#world:groups(), 5)
  check.equal(bar:alive(), true)
  check.equal(world:count({-2, 0, -2}, {26, 2, 2}, "oak_planks"), 2)
  world:close()
end

-- Mining a group apart makes no more groups than a player may have, and loses no block.
do
  local world = unmoor.open{generator = "flat"}
  world:rule("max_groups_per_player", 5)
  local bar = helpers.build(world, {0, 0, 0}, {40, 0, 0}, "oak_planks")
  local player = miner(world)
  player:teleport(bar:to_world{30.5, 1, 0.5})
  world:step(10)
  player:look_at{30.5, 0, 0.5}
  world:step(2)
  assert(player:say("/claim ship"):find("yours"))
  for x = 1, 19, 2 do dig(world, player, {x + 0.5, 0.5, 0.5}) end
  check.equal(#world:groups(), 5)
  check.equal(helpers.blocks_in_groups(world), 41 - 10)
  world:close()
end

-- Nor can more be had by building on what has fallen, or by letting helms fall.
for _, block in ipairs{"oak_planks", "helm"} do
  local world = open()
  world:rule("max_groups_per_player", 3)
  local player = miner(world)
  player:give("bricks")
  player:hold("bricks")
  for x = 0, 24, 4 do
    world:fill({x, 0, 0}, {x, 1, 0}, block)
    dig(world, player, {x + 0.5, 0.5, 0.6})
    world:step(30)
    if block ~= "helm" then helpers.click(world, player, {x + 0.5, 0.5, 1}) end
  end
  player:teleport{0, 0, 60}
  world:step(3000)
  check.equal(#world:groups(), 3, block)
  world:close()
end
