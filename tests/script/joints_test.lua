local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, build, distance = craft.test, craft.build, craft.distance

local function gap(joint) return distance(joint:ends()) end

test("a weld holds, a ball swivels, and joined groups pass through each other", "void", function(world)
  local beam = build(world, {0, 0, 0}, {3, 0, 0}, "oak_planks")
  local bob = build(world, {4, 0, 0}, {6, 0, 0}, "oak_planks")
  world:link(beam, nil, {kind = "weld", at = {0, 0.5, 0.5}})
  local ball = world:link(bob, beam, {kind = "ball", at = {4, 0.5, 0.5}})
  local furthest = 99
  for _ = 1, 40 do
    world:step(1)
    furthest = math.min(furthest, bob:center()[1])
    assert(gap(ball) < 0.02)
  end
  check.near(beam:center(), {2, 0.5, 0.5}, 0.02)
  assert(furthest < 2.8, "it swings up into the beam")
end)

test("a hinge keeps its axis and its limits", "void", function(world)
  local flap = build(world, {0, 0, 0}, {2, 0, 0}, "oak_planks")
  local hinge = world:link(flap, nil, {at = {0, 0.5, 0.5}, axis = {0, 0, 1}, limits = {-0.5, 0.1}})
  flap:impulse({0, 0, 5000})
  world:step(120)
  check.near(hinge:angle(), -0.5, 0.02)
  check.near(flap:center(), {1.5 * math.cos(0.5), 0.5 - 1.5 * math.sin(0.5), 0.5}, 0.03)
  assert(flap:asleep())
  hinge:remove()
  world:step(20)
  assert(flap:center()[2] < -4)
end)

test("a motor gives 2,500 N m for each tonne, up to its speed", "void", function(world)
  local disc = build(world, {-2, 0, -2}, {2, 0, 2}, "stone")
  local hinge = world:link(disc, nil, {motor = 4})
  world:step(20)
  -- Its inertia is 25/6 of its mass, less a little damping.
  check.near(select(2, disc:velocity())[2], 2.5 * 6 / 25, 0.04)
  world:step(300)
  check.near(select(2, disc:velocity())[2], 4, 0.01)
  hinge:set_motor(0, 1e7)
  world:step(60)
  assert(disc:asleep())
end)

test("a spring swings at 1.5 Hz and sags by g over omega squared", "void", function(world)
  local weight = build(world, {0, 0, 0}, {0, 0, 0}, "stone")
  world:link(weight, nil, {kind = "spring", to = {0.5, 5.5, 0.5}})
  local ticks = 0
  for _, sign in ipairs{1, -1, 1} do
    repeat world:step(1); ticks = ticks + 1 until weight:velocity()[2] * sign > 0
  end
  check.near(ticks / 20, 1, 0.11)
  world:step(100)
  check.near(weight:center()[2], 0.5 - 9.81 / (3 * math.pi) ^ 2, 0.01)
end)

test("a rope is slack until its length, which can be changed", "void", function(world)
  local weight = build(world, {0, 0, 0}, {0, 0, 0}, "stone")
  local rope = world:link(weight, nil, {kind = "rope", to = {0.5, 4.5, 0.5}})
  check.equal(rope:length(), 4)
  weight:set_velocity({0, 5, 0})
  world:step(10)
  assert(weight:center()[2] > 1.5)
  world:step(100)
  rope:set_length(7)
  world:step(60)
  check.near(weight:center()[2], -2.5, 0.03)
  check.fails("only a hinge", rope.set_motor, rope, 1)
  check.fails("two different", world.link, world, weight, weight)
  check.fails("at most 256", world.link, world, weight, nil, {kind = "rope", to = {0, 500, 0}})
  check.equal(#world:joints(), 1)
end)

test("a joint stays put when the centre of mass moves, follows a split, and ends with its block", "void", function(world)
  local beam = build(world, {0, 0, 0}, {9, 0, 0}, "oak_planks")
  local weld = world:link(beam, nil, {kind = "weld", at = {0.5, 0.5, 0.5}})
  world:step(5)
  beam:set({9, 1, 0}, "stone")
  world:step(20)
  check.near(beam:to_world{0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}, 0.02)
  local stub = beam:remove_blocks({{2, 0, 0}})[1]
  check.equal(weld:groups(), stub)
  world:step(20)
  check.near(stub:center(), {1, 0.5, 0.5}, 0.02)
  assert(beam:center()[2] < -3)
  stub:set({0, 0, 0}, "air")
  check.equal(weld:alive(), false)
  check.equal(#world:joints(), 0)
end)

test("what is joined to a group that is moored is joined to the world, and goes along again", "flat", function(world, reload)
  local post = build(world, {0, 0, 0}, {0, 5, 0}, "stone")
  local sign = build(world, {1, 5, 0}, {1, 5, 0}, "oak_planks")
  local id = sign:id()
  world:link(sign, post, {kind = "weld", at = {1, 5.5, 0.5}})
  post:moor()
  world = reload()
  world:step(40)
  local joint = world:joints()[1]
  check.equal(select(2, joint:groups()), nil)
  check.near(world:group(id):center(), {1.5, 5.5, 0.5}, 0.02)
  check.equal(world:assemble({0, 0, 0}, {0, 5, 0}), select(2, joint:groups()))
  select(2, joint:groups()):moor()
  world:set({0, 5, 0}, "air")
  check.equal(joint:alive(), false)
end)

test("joined groups travel far together", "void", function(world)
  local tug = build(world, {0, 0, 0}, {1, 1, 1}, "stone")
  local tow = build(world, {0, -100, 0}, {0, -100, 0}, "stone")
  local rope = world:link(tow, tug, {kind = "rope"})
  tug:drive({60, 0, 0})
  for _ = 1, 100 do
    world:step(10)
    assert(gap(rope) < rope:length() + 0.5)
  end
  assert(tow:center()[1] > 2850)
end)

test("two joined groups with TNT and a rider are destroyed in one tick", "void", function(world)
  local a, b = build(world, {0, 0, 0}, {1, 0, 1}, "white_wool"), build(world, {2, 0, 0}, {3, 0, 1}, "white_wool")
  a:set({0, 1, 0}, "tnt")
  b:set({1, 1, 1}, "seat")
  local joints = {world:link(a, b, {at = {2, 0.5, 1}}), world:link(a, nil, {kind = "weld"})}
  local player = world:join("rider", {at = {2.5, 1, 0.5}})
  player:set_mode("creative")
  right_click(world, player, {3.5, 1.3, 1.5})
  check.equal(player:seat(), b)
  world:explode({2, 1, 1}, 8)
  world:step(1)
  check.equal(a:alive() or b:alive() or joints[1]:alive() or joints[2]:alive(), false)
  check.fails("gone", a.center, a)
  check.fails("gone", joints[1].remove, joints[1])
  check.fails("gone", world.link, world, a, nil)
  check.equal(player:seat(), nil)
  world:step(100)
end)

test("a motor swings a weight on a rope through twelve reloads", "void", function(world, reload)
  local function rig(z)
    local arm = build(world, {-3, 10, z}, {3, 10, z}, "iron_block")
    local weight = build(world, {3, 6, z}, {3, 6, z}, "oak_planks")
    world:link(arm, nil, {motor = 1.5})
    world:link(weight, arm, {kind = "rope", to = {3.5, 10.5, z + 0.5}})
  end
  rig(0)
  world:step(400)
  for _ = 1, 12 do
    local angle, speed = world:joints()[1]:angle(), craft.speed(world:groups()[2])
    world = reload()
    local motor, rope = table.unpack(world:joints())
    check.near(motor:angle(), angle, 1e-6)
    for _ = 1, 7 do
      world:step(1)
      check.near(select(2, world:groups()[1]:velocity())[2], 1.5, 0.01)
      check.near(gap(rope), 4, 0.03)
    end
    check.near(craft.speed(world:groups()[2]), speed, 1.2)
    check.near((motor:angle() - angle) % (2 * math.pi), 1.5 * 7 / 20, 0.01)
  end
end)

test("a rope of 64 links holds a stone block, stretches under 2% and comes to rest; cut, it drops it", "void", function(world)
  world:set({0, 64, 0}, "stone")
  local weight = build(world, {0, -1, 0}, {0, -1, 0}, "stone")
  check.equal(world:command("rope 0.5 64 0.5 0.5 0 0.5"), "Made a rope of 64 links")
  weight:set_velocity({1, -3, 0})
  local ticks = 0
  repeat
    world:step(5)
    ticks = ticks + 5
    local length = 64
    for _, joint in ipairs(world:joints()) do length = length + gap(joint) end
    assert(length < 64 * 1.02 and distance(weight:to_world{0.5, 1, 0.5}, {0.5, 64, 0.5}) < 64 * 1.02, length)
    assert(ticks < 2400, "it never rests")
  until weight:asleep()
  for _, link in ipairs(world:groups()) do assert(link:asleep()) end
  check.near(weight:center()[2], -0.5, 0.1)
  world:groups()[30]:remove()
  world:step(40)
  assert(weight:center()[2] < -10)
end)

test("a rope bridge can be walked", "void", function(world, reload)
  world:fill({-6, -3, -2}, {-1, -1, 2}, "stone")
  world:fill({20, -1, -2}, {26, 1, 2}, "stone")
  local player = world:join("walker", {at = {-3, 0, 0.5}})
  player:look_at({20, 1.6, 0.5})
  world:step(2)
  check.equal(player:say("/bridge"), "Made a bridge of 20 planks")
  world:step(200)
  world = reload()
  player = world:join("walker", {latency_ms = 100})
  player:look_at({40, 1.6, 0.5})
  player:input{forward = 1}
  local lowest = 0
  for _ = 1, 160 do
    world:step(1)
    lowest = math.min(lowest, player:position()[2])
    if player:position()[1] > 22 then break end
  end
  check.near(player:position(), {22, 2, 0.5}, 0.5)
  assert(lowest > -2.5 and lowest < -0.3, lowest)
  check.equal(player:corrections(), 0)
end)

test("the link tool joins what is clicked, wears, and unlinks", "flat", function(world)
  world:fill({0, 0, -3}, {0, 3, -3}, "stone")
  local paddle = build(world, {-1, 2, -2}, {1, 2, -2}, "oak_planks")
  paddle:drive({0, 0, 0})
  local player = world:join("smith", {at = {0.5, 0, 1.5}})
  player:give("link_tool")
  right_click(world, player, {0.5, 30, 1.5})
  right_click(world, player, {0.5, 2.5, -1})
  right_click(world, player, {0.5, 0.5, -2})
  paddle:drive()
  world:step(60)
  check.near(select(2, paddle:velocity()), {0, 0, 4}, 0.02)
  check.near(paddle:center(), {0.5, 2.5, -1.5}, 0.02)
  player:say("/link unlink")
  right_click(world, player, {0.5, 2.5, -1})
  check.equal(#world:joints(), 0)
  paddle:drive({0, 0, 0})
  player:say("/link rope")
  right_click(world, player, paddle:center())
  right_click(world, player, {2.5, 0, 0})
  check.equal(world:joints()[1]:kind(), "rope")
  check.equal(world:command("unlink " .. paddle:id()), "Joints undone: 1")
end)

for _, aboard in ipairs{false, true} do
  test("a bearing turns what is built on it, stops and turns back", "flat", function(world)
    world:fill({-2, 0, -2}, {2, 0, 2}, "stone_bricks")
    world:set({0, 1, 0}, "bearing")
    world:fill({-2, 2, 0}, {2, 2, 0}, "oak_planks")
    if aboard then world:assemble({-2, 0, -2}, {2, 2, 2}) end
    local player = world:join("miller", {at = {0.5, 0, 4.5}})
    for _, spin in ipairs{1, 0, -1} do
      right_click(world, player, {0.5, 1.3, 1})
      world:step(40)
      local rotor = world:joints()[1]:groups()
      check.equal(rotor:block_count(), 5)
      check.near(select(2, rotor:velocity()), {0, spin, 0}, 0.02)
      check.near(rotor:center(), {0.5, 2.5, 0.5}, 0.05)
    end
    local base = select(2, world:joints()[1]:groups()) or world
    base:set(aboard and {2, 1, 2} or {0, 1, 0}, "air")
    check.equal(#world:joints(), 0)
  end)
end

test("a winch takes hold of what is below it, hauls it up and lets it down", "flat", function(world)
  world:set({0, 6, 0}, "winch")
  world:set({2, 4, 0}, "stone")
  local load = build(world, {0, 0, 0}, {0, 0, 0}, "iron_block")
  local player = world:join("porter", {at = {2.5, 5, 0.5}})
  local function click(ticks)
    right_click(world, player, {0.5, 6.5, 0.5})
    world:step(ticks)
  end
  click(0)
  click(32)
  click(60)
  check.near(load:center()[2], 3.5, 0.1)
  assert(load:asleep())
  click(100)
  check.near(load:center()[2], 0.5, 0.05)
  click(0)
  click(300)
  check.near(load:center()[2], 4.5, 0.05)
end)

test("an anchor holds a ship within its cable", "ocean", function(world)
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  local player = world:join("mate", {at = {0, 5, 0}})
  world:step(40)
  craft.click(world, player, ship, {1.5, 3, -5.5}, {2, 2, -7})
  check.equal(select(2, ship:get{2, 2, -7}).down, "true")
  local cable = world:joints()[1]
  for _ = 1, 30 do
    ship:impulse({ship:mass(), 0, 0})
    world:step(20)
  end
  check.near(gap(cable), cable:length(), 0.3)
  assert(ship:center()[1] < 35 and craft.tilt(ship) < 25)
  cable:remove()
  world:step(21)
  check.equal(select(2, ship:get{2, 2, -7}).down, "false")
end)
