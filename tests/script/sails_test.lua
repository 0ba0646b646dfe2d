local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, speed, tilt = craft.test, craft.speed, craft.tilt

-- Adds a box of one block to a list for `spawn_group`.
local function box(cells, a, b, block)
  for x = a[1], b[1] do
    for y = a[2], b[2] do
      for z = a[3], b[3] do cells[#cells + 1] = {{x, y, z}, block} end
    end
  end
  return cells
end

local function spin_of(group) return select(2, group:velocity()) end

-- Newtons along z, from what a wind of 10 m/s does in one tick to a heavy slab that carries some boxes of blocks. It is
-- weighed in the air, where nothing rubs, and is so wide that no wind is spilled.
local function push_on(world, boxes, edit)
  world:wind{0, 0, 0}
  local group = world:spawn_group(box({}, {-10, -1, -10}, {10, -1, 10}, "stone"), {at = {0, 400, 0}})
  for _, each in ipairs(boxes) do group:fill(table.unpack(each)) end
  world:wind{0, 0, 10}
  if edit then
    world:step(1)
    edit(group)
  end
  group:set_velocity({0, 0, 0}, {0, 0, 0})
  world:step(1)
  local push = group:velocity()[3] * 20 * group:mass()
  group:remove()
  return push
end

-- Cloth that nobody hauls taut gives a quarter of its 3 kN.
local block_push = 750

test("a sheet of wool draws as a sail does, and lumps, carpets and wool indoors do not", "void", function(world)
  local sheet = {{-2, 0, 0}, {2, 3, 0}, "white_wool"}
  check.near(push_on(world, {{{-2, 0, 0}, {2, 3, 0}, "sail"}}), 20 * block_push, 150)
  check.near(push_on(world, {sheet}), 20 * block_push, 150)
  check.near(push_on(world, {{{-2, 0, 0}, {2, 3, 1}, "white_wool"}}), 20 * block_push, 150)
  -- Edge on, it only flaps.
  check.near(push_on(world, {{{0, 0, -2}, {0, 3, 2}, "white_wool"}}), 5 * block_push, 50)
  check.near(push_on(world, {{{-2, 0, -2}, {2, 3, 2}, "white_wool"}}), 0, 1)
  check.near(push_on(world, {{{-2, 0, -2}, {2, 0, 2}, "white_wool"}}), 0, 1)
  check.near(push_on(world, {{{-2, 0, -2}, {2, 0, 2}, "white_carpet"}}), 0, 1)
  local room = {{-3, 0, -3}, {3, 4, 3}, "air"}
  check.near(push_on(world, {{{-4, 0, -4}, {4, 5, 4}, "glass"}, room, sheet}), 0, 1)
  check.near(push_on(world, {{{-4, 0, -4}, {4, 5, 4}, "white_wool"}, room}), 0, 1)
end)

test("cloth draws or stops as the blocks around it change", "void", function(world)
  local sheet = {{-2, 0, 0}, {2, 3, 0}, "white_wool"}
  local hall = {{{-10, 0, -10}, {10, 9, 10}, "glass"}, {{-9, 0, -9}, {9, 8, 9}, "air"}, sheet}
  check.near(push_on(world, hall, function(group)
    for z = -10, 10, 20 do group:fill({-9, 0, z}, {9, 8, z}, "air") end
  end), 20 * block_push, 150)
  check.near(push_on(world, {sheet}, function(group) group:fill({-2, 2, 0}, {2, 3, 0}, "air") end), 10 * block_push, 80)
  check.near(push_on(world, {sheet}, function(group) group:fill({-2, 0, 1}, {2, 3, 2}, "stone") end), 0, 1)
end)

test("a sail shelters the one behind it, and not the one beside it", "void", function(world)
  local front = {{-2, 0, -2}, {1, 3, -2}, "sail"}
  check.near(push_on(world, {front, {{4, 0, 2}, {7, 3, 2}, "sail"}}), 32 * block_push, 240)
  -- It is one width behind, in a wake that halves in four: it loses 0.85 / (1 + 1/16), which is 0.8.
  check.near(push_on(world, {front, {{-2, 0, 2}, {1, 3, 2}, "sail"}}), 16 * 1.2 * block_push, 150)
end)

test("a bellied sheet draws by its outline, with another close before it", "void", function(world)
  local boxes = {}
  for x = -4, 4 do
    for y = 0, 6 do
      local belly = (x * x + (y - 3) ^ 2) // 9
      for z = -4, 4, 8 do boxes[#boxes + 1] = {{x, y, z - belly}, {x, y, z - belly + 1}, "white_wool"} end
    end
  end
  -- Each spreads 63 m², and the second keeps between 15% and a half of its wind.
  local push = push_on(world, boxes) / block_push
  assert(push > 63 * 0.9 and push < 63 * 1.5, push)
end)

test("cloth that was gathered edit by edit draws as it does after a reload", "void", function(world, reload)
  world:wind{6, 0, 8}
  local cells = box(box({}, {-12, -1, -12}, {12, -1, 12}, "stone"), {-9, 0, 0}, {9, 11, 0}, "white_wool")
  local rig = world:spawn_group(box(cells, {3, 0, -9}, {3, 9, 9}, "red_wool"), {at = {0, 700, 0}})
  local function push()
    rig:set_velocity({0, 0, 0}, {0, 0, 0})
    world:step(1)
    return rig:velocity()
  end
  math.randomseed(1)
  for edit = 1, 40 do
    local x, z = math.random(-12, 12), math.random(-12, 12)
    rig:fill({x, 0, z}, {math.min(12, x + edit % 2 * 9), math.random(0, 12), math.min(12, z + (edit + 1) % 2 * 9)},
             edit % 3 == 0 and "white_wool" or "glass")
    push()
  end
  local before, id = push(), rig:id()
  assert(before[3] > 1e-4, before[3])
  world = reload()
  rig = world:group(id)
  check.near(push()[3], before[3], before[3] * 1e-4)
end)

local function raft_with_sail(world, x, block)
  world:fill({x - 2, -1, -2}, {x + 2, -1, 2}, "oak_planks")
  world:fill({x, 0, 0}, {x, 4, 0}, "oak_fence")
  world:fill({x - 1, 1, 1}, {x + 1, 4, 1}, block)
  return world:assemble({x - 2, -1, -2}, {x + 2, 4, 2})
end

test("a raft drifts under its sail until a right click furls it", "ocean", function(world, reload)
  world:wind{0, 0, 9}
  local raft = raft_with_sail(world, 0, "white_wool")
  local id = raft:id()
  world:step(200)
  world = reload()
  raft = world:group(id)
  world:step(200)
  assert(raft:center()[3] > 12 and tilt(raft) < 15, table.concat(raft:center(), " "))
  local sailor = world:join("sailor", {at = raft:to_world{1.5, 1, 0.5}})
  sailor:set_mode("survival")
  craft.click(world, sailor, raft, {1.5, 1, 1.5}, {1, 3, 3})
  sailor:leave()
  world = reload()
  raft = world:group(id)
  world:step(1600)
  assert(raft:asleep(), speed(raft))
end)

test("a raft sleeps in a calm and wakes for a wind, and a parked ship does not", "ocean", function(world)
  world:wind{0, 0, 0}
  local raft, ship = raft_with_sail(world, 0, "sail"), craft.spawn(world, "ship", {30, 0, 0})
  world:step(1000)
  assert(raft:asleep() and ship:asleep())
  world:wind{0, 0, -15}
  world:step(200)
  assert(raft:velocity()[3] < -1 and tilt(raft) < 20 and ship:asleep(), speed(raft))
end)

test("a hut with an awning, a bale and the wreck of a sail stay where they are in a storm", "flat", function(world)
  world:wind{0, 0, 15}
  world:fill({0, 0, 0}, {4, 2, 4}, "oak_planks")
  world:fill({0, 3, 2}, {4, 6, 2}, "white_wool")
  local hut = world:assemble({0, 0, 0}, {4, 6, 4})
  local bale = craft.build(world, {10, 0, 0}, {10, 0, 0}, "white_wool")
  world:fill({20, 0, 0}, {24, 0, 0}, "oak_slab")
  world:fill({23, 1, 0}, {24, 1, 0}, "sail")
  local wreck = world:assemble({20, 0, 0}, {24, 1, 0})
  wreck:remove_blocks({{2, 0, 0}}, "edit")
  local places = {}
  for index, group in ipairs(world:groups()) do places[index] = group:center() end
  world:step(200)
  for index, group in ipairs(world:groups()) do
    assert(group:asleep(), index)
    check.near(group:center(), places[index], 0.6)
  end
  assert(hut:alive() and bale:alive())
end)

-- Four arms in the plane z = 1, about the cell {0, 8, 1}, each with cloth along one side.
local function build_arms(world, cloth)
  world:fill({-5, 8, 1}, {5, 8, 1}, "oak_planks")
  world:fill({0, 3, 1}, {0, 13, 1}, "oak_planks")
  world:fill({2, 9, 1}, {5, 10, 1}, cloth)
  world:fill({-5, 6, 1}, {-2, 7, 1}, cloth)
  world:fill({-2, 10, 1}, {-1, 13, 1}, cloth)
  world:fill({1, 3, 1}, {2, 6, 1}, cloth)
end

-- Sails at 45° stop pulling when they run as fast as the wind, and are full below tan 33° = 0.65 of that. These are
-- about 4 m out. The damping that every body has keeps a mill between the two.
local function check_mill(spin, wind) assert(spin > 0.65 * wind / 4 and spin < wind / 4, spin) end

for _, cloth in ipairs{"sail", "white_wool"} do
  test("a mill of " .. cloth .. " on a free hinge turns as fast as the wind lets it", "flat", function(world)
    world:wind{0, 0, 5}
    build_arms(world, cloth)
    local mill = world:assemble({-5, 3, 1}, {5, 13, 1})
    world:link(mill, nil, {kind = "hinge", at = {0.5, 8.5, 1.5}, axis = {0, 0, 1}})
    world:step(600)
    local slow = spin_of(mill)[3]
    world:wind{0, 0, 10}
    world:step(600)
    check_mill(spin_of(mill)[3], 10)
    check_mill(slow, 5)
    world:wind{0, 0, 0}
    world:step(1200)
    assert(mill:asleep(), spin_of(mill)[3])
  end)
end

test("a mill on a bearing runs by the wind, and stands when the bearing is stopped", "flat", function(world, reload)
  world:wind{0, 0, -12}
  world:fill({0, 0, 0}, {0, 7, 0}, "stone")
  world:fill({-1, 6, -2}, {1, 6, -1}, "stone")
  world:set({0, 8, 0}, "bearing[facing=south]")
  build_arms(world, "white_wool")
  local miller = world:join("miller", {at = {0.5, 7, -1.5}})
  world:step(10)
  right_click(world, miller, {0.5, 8.5, 0})
  world:step(300)
  -- Its motor would give 1 rad/s.
  check_mill(math.abs(spin_of(world:groups()[1])[3]), 12)
  world = reload()
  miller = world:join("miller")
  local mill = world:groups()[1]
  world:wind{0, 0, 0}
  world:step(1200)
  assert(mill:asleep(), spin_of(mill)[3])
  world:wind{0, 0, 9}
  world:step(200)
  check_mill(math.abs(spin_of(mill)[3]), 9)
  right_click(world, miller, {0.5, 8.5, 0})
  world:step(200)
  assert(mill:asleep(), spin_of(mill)[3])
end)

test("a vane swings downwind and stays there", "flat", function(world)
  world:wind{0, 0, 9}
  local cells = box(box({}, {0, 0, 0}, {0, 2, 0}, "oak_planks"), {1, 0, 0}, {4, 2, 0}, "white_wool")
  local vane = world:spawn_group(cells, {at = {0, 5, 0}})
  world:link(vane, nil, {kind = "hinge", at = {0.5, 6.5, 0.5}, axis = {0, 1, 0}})
  world:step(600)
  assert(craft.axis(vane, {1, 0, 0})[3] > 0.98 and vane:asleep())
end)

-- Sails a craft that heads north at full throttle, in a wind from so many degrees to the right of that. Returns its mean
-- speed northward in the last 10 s, and its greatest heel.
local function sail(world, ship, feet, helm, wind, from)
  world:wind{-wind * math.sin(math.rad(from)), 0, wind * math.cos(math.rad(from))}
  world:step(40)
  local driver = world:join("driver" .. ship:id(), {at = ship:to_world(feet)})
  craft.click(world, driver, ship, feet, helm)
  local heel, mark = 0, 0
  for tick = 1, 700 do
    local at = ship:center()
    driver:input{forward = 1, right = craft.steer(ship, {at[1], 0, at[3] - 100})}
    world:step(1)
    heel = math.max(heel, tilt(ship))
    if tick == 500 then mark = ship:center()[3] end
  end
  local made, trouble = (mark - ship:center()[3]) / 10, driver:gauges().trouble
  driver:leave()
  ship:remove()
  if arg[2] then print(wind, from, made, heel) end
  return made, heel, trouble
end

test("the ship reaches, runs and beats, and its sails do nothing dead upwind or in a calm", "ocean", function(world)
  local function try(wind, from)
    return sail(world, craft.spawn(world, "ship", {0, 0, 0}), {0.5, 3, 4.8}, {0, 3, 3}, wind, from)
  end
  local reach, heel = try(9, 90)
  assert(reach > 4 and heel > 5 and heel < 20, reach)
  local run = try(9, 180)
  assert(run > 3.5 and run < 9, run)
  assert(try(9, 55) > 2.5)
  -- The helm alone sculls at 2 m/s.
  local upwind, _, trouble = try(9, 0)
  assert(upwind < 2.05, upwind)
  check.equal(trouble, "It heads into the wind: turn aside to fill the sails")
  local becalmed, _, why = try(0, 0)
  assert(becalmed < 2.05, becalmed)
  check.equal(why, "There is no wind for the sails")
end)

test("more sail gives more speed and more heel, and a boat with far too much stays up", "ocean", function(world)
  local function try(rows, wind)
    local cells = box({}, {-2, 0, -6}, {2, 1, 6}, "oak_planks")
    box(box(cells, {0, 2, -1}, {0, 2 + rows, -1}, "oak_fence"), {0, 3, 0}, {0, 2 + rows, rows - 1}, "white_wool")
    local boat = world:spawn_group(box(cells, {1, 2, 4}, {1, 2, 4}, "helm[facing=north]"), {at = {0, -1, 0}})
    return sail(world, boat, {1.5, 2, 5.8}, {1, 2, 4}, wind, 90)
  end
  local slow, upright = try(2, 9)
  local fast, heeled = try(4, 9)
  assert(fast > slow + 0.5 and heeled > upright + 1, ("%f %f %f %f"):format(slow, fast, upright, heeled))
  local made, heel = try(8, 15)
  assert(made > 3 and heel < 25, heel)
end)
