-- Creatures spawn, wander, find their way, fight and drop things.
local check = require "check"
local yard = require "yard"

local function distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2) end

local function slay(y, creature)
  y:wait(1500, function()
    if not creature:alive() then return true end
    local p = creature:position()
    y.player:look_at({p[1], p[2] + 0.5, p[3]})
    y.player:input{attack = distance(p, y.player:position()) < 3, forward = distance(p, y.player:position()) > 2 and 1 or 0}
  end)
  y.player:input{}
end

local function fence_in(volume)
  volume:fill({0, 1, 0}, {39, 3, 23}, "glass")
  volume:fill({1, 1, 1}, {38, 3, 22}, "air")
end

yard.test("a sheep wanders without falling off, and follows wheat", function(y, _, world, player)
  local sheep = world:spawn("sheep", y:at{3.5, 1, 3.5})
  local walked, last = 0, {3.5, 1, 3.5}
  for _ = 1, 60 do
    world:step(20)
    local now = y:here(sheep:position())
    walked, last = walked + distance(now, last), now
    check.near(now[2], 1, 0.01)
  end
  assert(walked > 10, walked)
  y:stand{last[1] + (last[1] > 20 and -7 or 7), 1, last[3]}
  y:hold("wheat")
  world:step(120)
  assert(distance(sheep:position(), player:position()) < 3.2)
end)

yard.test("a boar that is struck runs, and leaves meat", function(y, volume, world, player)
  fence_in(volume)
  y:stand{20.5, 1, 12.5}
  y:hold("wooden_sword")
  local boar = world:spawn("boar", y:at{20.5, 1, 10.5})
  world:step(4)
  player:look_at(y:at{20.5, 1.5, 10.5})
  y:press{attack = true}
  check.equal(boar:health(), 6)
  world:step(50)
  assert(distance(boar:position(), player:position()) > 6)
  slay(y, boar)
  assert(y:loose("porkchop") >= 1 and y:loose("leather") >= 1)
  check.equal(player:statistic("kills"), 1)
end)

yard.test("a night walker goes round a wall to strike, and armour softens it", function(y, volume, world, player)
  world:time(0)
  fence_in(volume)
  volume:fill({12, 1, 1}, {12, 1, 15}, "oak_fence[north=true,south=true]")
  y:stand{8.5, 1, 5.5}
  for _, piece in ipairs{"iron_chestplate", "iron_helmet", "iron_boots"} do
    y:hold(piece)
    y:press{use = true}
    check.equal(player:count(piece), 0)
  end
  local walker = world:spawn("night_walker", y:at{16.5, 1, 5.5})
  assert(y:wait(400, function() return player:health() < 20 end) > 100)
  -- 6 + 2 + 2 points of armour take 40% off.
  check.near(player:health(), 20 - 3 * 0.6, 1e-9)
  world:step(10)
  assert(distance(y:here(player:position()), {8.5, 1, 5.5}) > 0.7, "the blow knocks back")
  y:hold("diamond_sword")
  slay(y, walker)
end)

yard.test("hunters burn at noon, unless they have a roof", function(y, volume, world, player)
  player:set_mode("creative")
  volume:fill({20, 1, 10}, {22, 4, 12}, "stone")
  volume:fill({21, 1, 11}, {21, 3, 11}, "air")
  local sheltered, exposed = world:spawn("archer", y:at{21.5, 1, 11.5}), world:spawn("archer", y:at{30.5, 1, 11.5})
  y:wait(600, function() return not exposed:alive() end)
  check.equal(sheltered:health(), 16)
  assert(y:loose("bone") >= 1)
end)

yard.test("a sheep follows through an open door", function(y, volume, world, player)
  fence_in(volume)
  volume:fill({12, 1, 1}, {12, 3, 22}, "glass")
  volume:set({12, 1, 6}, "oak_door[facing=east,open=true]")
  volume:set({12, 2, 6}, "oak_door[facing=east,open=true,half=upper]")
  y:stand{7.5, 1, 6.5}
  y:hold("wheat")
  local sheep = world:spawn("sheep", y:at{15.5, 1, 7.5})
  y:wait(200, function() return distance(sheep:position(), player:position()) < 3.2 end)
end)

-- A hunter goes round a wall that is a group, and climbs onto a deck.
do
  local world = unmoor.open{generator = "flat"}
  world:time(0)
  for _, box in ipairs{{{0, 0, 0}, {6, 0, 6}}, {{10, 0, 0}, {10, 0, 6}}} do
    world:fill(box[1], box[2], "stone")
    world:assemble(box[1], box[2]):drive({0, 0, 0}, {0, 0, 0})
  end
  local player = world:join("sailor", {at = {2.5, 1, 3.5}})
  world:spawn("night_walker", {14.5, 0, 3.5})
  world:step(5)
  world:groups()[2]:fill({0, 1, 0}, {0, 2, 6}, "stone")
  world:step(300)
  assert(player:health() < 20)
end

-- By day only animals come, on grass; by night hunters too, but never near a player or a light.
local world = unmoor.open{generator = "flat", mode = "creative"}
world:fill({-60, -1, -60}, {60, -1, 60}, "grass_block")
local player = world:join("watcher", {at = {0.5, 0, 0.5}})
world:step(100)
check.equal(#world:entities(), 0)
world:rule("mob_spawning", true)
world:step(400)
check.equal(#world:entities("sheep") + #world:entities("boar") + #world:entities("hen"), 14)
check.equal(#world:entities(), 14)
for x = -60, 0, 6 do
  for z = -60, 60, 6 do world:set({x, 0, z}, "torch") end
end
world:time(0)
local seen = 14
for _ = 1, 600 do
  world:step(1)
  local all = world:entities()
  for i = seen + 1, #all do
    assert(distance(all[i]:position(), player:position()) >= 24 and all[i]:position()[1] > 6)
  end
  seen = #all
end
check.equal(seen, 24)
player:teleport({1000, 0, 0})
world:rule("mob_spawning", false)
world:step(25)
check.equal(#world:entities(), 0)
