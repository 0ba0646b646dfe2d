-- Commands, drag mode and kinds.
local check = require "check"

local function distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2) end
local function says(reply, words) assert(reply:find(words, 1, true), reply) end

unmoor.register_group_kind("demo:crate", {extends = "build", density = 100, float_depth = 0.5, new_piece = false})
unmoor.register_group_kind("demo:balloon", {extends = "demo:crate", gravity_factor = -1})
check.fails("no hook \"colour\"", unmoor.register_group_kind, "demo:odd", {colour = 1})
check.fails("the name of a group kind", unmoor.register_group_kind, "demo:odd", {extends = "ship"})

local world = unmoor.open{generator = "ocean"}
world:fill({0, 0, 0}, {4, 0, 4}, "stone")
local crate = world:assemble({0, 0, 0}, {4, 0, 4}, {kind = "demo:crate"})
local balloon = world:spawn_group({{{0, 0, 0}, "stone"}}, {kind = "demo:balloon", at = {20, 5, 0}})
crate:fill({2, 0, 0}, {2, 0, 4}, "air")
world:step(100)
check.equal(#world:groups() .. " " .. crate:kind(), "2 demo:crate")
check.near(crate:mass(), 2000, 0.01)
check.near(crate:center()[2], -1 / 9, 0.02)
assert(balloon:center()[2] > 50)

world = unmoor.open{generator = "flat"}
local player = world:join("ann", {at = {0.5, 0, 0.5}})
local function run(line) return player:say(line) end
local function newest() return world:groups()[#world:groups()] end
check.equal(run("hello \27[31m"), "<ann> hello \\x1b[31m")
says(run("/help"), "/physicify ")
says(world:command("help"), "/physicify: ")
says(run("/help moor"), "/moor [<group>]")
says(run("/warp"), "no command \"warp\"")
says(run("/spawn granit"), "granit")
says(run("/spawn stone 99"), "from 1 to 64")
says(run("/spawn stone 1 2 3 sideways"), "\"sideways\" is not expected")
check.fails("needs a player", world.command, world, "drag")
check.equal(#world:groups(), 0)

says(run("/spawn stone 2 ~10 ~20 ~"), "8 blocks, 19.2 t")
local cube = newest()
check.near(cube:center(), {10.5, 20, 0.5}, 1e-6)
run("/pause")
world:step(20)
check.near(cube:center(), {10.5, 20, 0.5}, 1e-6)
says(run("/stats"), "Builds: 1, of which 1 awake and paused")
run("/resume")
run("/rule impact_damage off")
run("/gravity 2")
world:step(20)
check.near(cube:velocity()[2], -2, 0.06)
says(world:command("gravity reset"), "9.81")
world:step(100)
says(run("/list"), "build 1: 8 blocks, 19.2 t, physics_block at 10 ")
run("/teleport 1")
world:step(10)
check.equal(player:standing_on(), cube)
run("/moor")
check.equal(world:count({5, 0, -5}, {15, 1, 5}, "stone"), 8)
player:look_at({10.5, 0, 0.5})
world:step(1)
says(run("/assemble"), "8 blocks")
run("/undo")
says(run("/undo"), "nothing has been assembled")
run("/teleport 0.5 0 0.5")
says(run("/assemble 5 0 -5 15 1 5 trim"), "8 blocks")
world:set({-3, 0, 0}, "bricks")
says(run("/physicify -3 0 0 float"), "1 block")

-- The push reaches twice the radius, and breaks nothing.
says(run("/explode 2 -7.1 0.5 0.5"), "Pushed 0")
says(run("/explode 2 -5 0.5 0.5"), "Pushed 1")
check.near(newest():velocity(), {10.5, 0, 0}, 0.01)
says(run("/clear"), "Removed 1 build; 1 left")
says(run("/clear all"), "0 left")

local function press(input, ticks)
  player:input(input)
  world:step(ticks or 1)
  player:input{}
  world:step(1)
end
local function fresh_block()
  run("/clear all")
  run("/teleport 0.5 0 0.5")
  run("/spawn oak_planks 0.5 0.5 -3.5")
  world:step(10)
  player:look_at({0.5, 0.5, -3})
  return newest()
end
local eye = {0.5, 1.62, 0.5}

run("/drag")
local block = fresh_block()
player:look_at({0.5, 0.99, -3.9})
player:input{attack = true}
world:step(1)
player:input{}
assert(distance(block:velocity(), {0, 0, 0}) > 4.5 and distance(block:velocity(), {0, 0, 0}) <= 6, "a shove is 6 m/s")

block = fresh_block()
press{use = true}
player:look_at({0.5, 10, -10})
world:step(40)
local grip = block:to_world({0.5, 0.5, 1})
check.near(distance(grip, eye), distance({0.5, 0.5, -3}, eye), 0.05)
check.near((grip[2] - eye[2]) / (eye[3] - grip[3]), 8.38 / 10.5, 0.02)
press({sneak = true}, 30)
world:step(20)
check.near(distance(block:to_world({0.5, 0.5, 1}), eye), 1.5, 0.05)
player:input{attack = true}
world:step(1)
player:input{}
check.near(distance(block:velocity(), {0, 0, 0}), 20, 0.5)
check.equal(block:block_count(), 1)

-- Held 2.29 m over the eye and 2.87 m ahead, it is 16 m off once the holder has stepped back 12.97.
for _, case in ipairs{{12.8, true}, {13.1, false}} do
  block = fresh_block()
  press{use = true}
  player:look_at({0.5, 10, -10})
  world:step(30)
  player:teleport({0.5, 0, 0.5 + case[1]})
  world:step(60)
  check.equal(block:center()[2] > 2, case[2])
end
block = fresh_block()
press{use = true}
player:look_at({0.5, 10, -10})
world:step(20)
press{use = true}
world:step(40)
check.near(block:center()[2], 0.5, 0.03)
