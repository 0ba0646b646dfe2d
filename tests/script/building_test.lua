-- A real client breaks, places and assembles, in the world and on a moving group alike.
local check = require "check"

local function click(world, player, button, sneak)
  player:input{[button] = true, sneak = sneak}
  world:step(1)
  player:input{}
  world:step(1)
end

for _, aboard in ipairs{false, true} do
  local world = unmoor.open{generator = "void"}
  world:fill({0, 0, 0}, {8, 0, 8}, "dirt")
  local volume = aboard and world:assemble({0, 0, 0}, {8, 0, 8}) or world
  local function aim(player, p) player:look_at(aboard and volume:to_world(p) or p) end
  if aboard then volume:drive({0, 0, 0}, {0, 0, 0}) end
  local player = world:join("builder", {at = {1.5, 1, 4.5}})
  world:step(5)
  if aboard then volume:drive({8, 0, 3}, {0, 0.3, 0}) end
  world:step(60)

  player:give("oak_stairs", 2)
  player:hold("oak_stairs")
  aim(player, {4.5, 1, 4.5})
  click(world, player, "use")
  local name, properties = volume:get({4, 1, 4})
  check.equal(name .. " " .. properties.facing, "oak_stairs east")
  check.equal(player:count("oak_stairs"), 1)

  aim(player, {1.6, 1, 4.5})
  click(world, player, "use")
  check.equal(volume:get({1, 1, 4}), "air")
  check.equal(player:count("oak_stairs"), 1)

  -- Dirt takes a hand 750 ms.
  aim(player, {1.5, 1, 6.5})
  player:input{attack = true}
  world:step(14)
  check.equal(volume:get({1, 0, 6}), "dirt")
  world:step(1)
  check.equal(volume:get({1, 0, 6}), "air")
  check.equal(world:entities("item")[1]:item(), "dirt")

  player:input{}
  player:set_mode("creative")
  player:give("oak_fence")
  player:hold("oak_fence")
  for x = 1, 2 do
    aim(player, {x + 0.5, 1, 2.5})
    click(world, player, "use")
  end
  check.equal(select(2, volume:get({1, 1, 2})).east, "true")
  check.equal(player:count("oak_fence"), 1)
  aim(player, {2.5, 1.5, 2.5})
  click(world, player, "attack")
  check.equal(volume:get({2, 1, 2}), "air")
  check.equal(select(2, volume:get({1, 1, 2})).east, "false")
  check.equal(player:corrections(), 0)
  world:close()
end

-- The wand: two clicks mark a stone raft under the player's feet, and a third sets it loose, trimmed.
local world = unmoor.open{generator = "ocean", mode = "creative"}
world:fill({0, 0, 0}, {4, 0, 4}, "stone")
local player = world:join("wright", {at = {2.5, 1, 2.5}})
player:hold("wand")
for _, corner in ipairs{0.5, 4.5} do
  player:look_at({corner, 1, corner})
  click(world, player, "use")
end
click(world, player, "attack", true)
world:step(100)
local raft = assert(world:groups()[1])
check.equal(raft:block_count(), 25)
check.equal(world:count({0, 0, 0}, {4, 0, 4}, "stone"), 0)
check.equal(player:standing_on(), raft)
check.near(player:position(), {2.5, 0.4 - 1 / 9, 2.5}, 0.05)

do -- A bucket waterlogs the slab that it is used on, and a block goes onto a drift and not in its place.
  local yard = unmoor.open{generator = "flat", mode = "creative"}
  local builder, click = yard:join("builder", {at = {0.5, 0, 0.5}}), require "right_click"
  yard:set({-2, 0, 0}, "snow[layers=8]")
  builder:give("stone", 1)
  builder:hold("stone")
  click(yard, builder, {-1.5, 0.9, 0.5})
  check.equal(yard:get{-2, 0, 0}, "snow")
  check.equal(yard:get{-2, 1, 0}, "stone")
  yard:set({2, 0, 0}, "oak_slab")
  builder:give("water_bucket", 1)
  builder:hold("water_bucket")
  click(yard, builder, {2.5, 0.5, 0.5})
  check.equal(yard:fluid{2, 0, 0}, "water_source")
  check.equal(yard:fluid{2, 1, 0}, nil)
  yard:close()
end
