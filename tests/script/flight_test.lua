-- What the air does to wings, rotors and balloons, and what the pilot's help may do about it.
local check = require "check"
local craft = require "craft"
local test, speed, tilt = craft.test, craft.speed, craft.tilt

local function board(world, group, feet, seat)
  local pilot = world:join("pilot", {at = group:to_world(feet)})
  craft.click(world, pilot, group, feet, seat)
  check.equal(pilot:seat(), group)
  return pilot
end

local function spin(group) return select(2, group:velocity()) end

-- Two iron blocks in a row, with six wings to each side.
local function glider(world, options)
  local cells = {}
  for x = -3, 3 do
    for z = 0, 1 do cells[#cells + 1] = {{x, 0, z}, x == 0 and "iron_block" or "wing"} end
  end
  return world:spawn_group(cells, options)
end

test("wings lift as worked out by hand, edge on and at an angle to the air", "void", function(world)
  world:wind{0, 0, 0}
  local function lift_at(velocity)
    local group = glider(world, {at = {40 * #world:groups(), 100, 0}, velocity = velocity})
    world:step(1)
    -- Every body also loses a twentieth of its speed in a second.
    return group:mass() * ((group:velocity()[2] - velocity[2]) * 20 + 9.81 + 0.05 * velocity[2])
  end
  -- 12 wings × 20 N/(m/s)² × (20 m/s)² × 0.6, whichever edge leads.
  check.near(lift_at{0, 0, -20}, 57600, 600)
  check.near(lift_at{20, 0, 0}, 57600, 600)
  check.near(lift_at{0, 0, -40}, 4 * 57600, 2400)
  -- Sinking at 1 m/s, they meet the air at 0.05 rad, which adds 0.05 / 0.25 to the 0.6.
  check.near(lift_at{0, -1, -20}, 12 * 20 * 401 * 0.8, 900)
end)

test("a rotor of wings on a motor lifts its base, and sets it down when it stops", "flat", function(world)
  local base = craft.build(world, {-1, 0, -1}, {1, 0, 1}, "oak_planks")
  local function rotor(y, way)
    world:fill({-6, y, 0}, {6, y, 0}, "wing")
    world:fill({0, y, -6}, {0, y, 6}, "wing")
    local blades = world:assemble({-6, y, -6}, {6, y, 6})
    return world:link(blades, base, {at = {0.5, y, 0.5}, motor = 4 * way, torque = 30000})
  end
  -- Each gives 20 × 0.6 × 4² × 4 × (1 + 4 + … + 36) = 70 kN, and all weighs 80 kN. They turn against each other.
  local motors = {rotor(2, 1), rotor(4, -1)}
  world:step(200)
  assert(base:center()[2] > 5 and tilt(base) < 10, base:center()[2])
  for _, motor in ipairs(motors) do motor:set_motor(0, 30000) end
  world:step(400)
  assert(base:center()[2] < 2, base:center()[2])
end)

test("wings on two bearings that a player starts lift their base", "flat", function(world)
  world:fill({-7, 0, 0}, {7, 0, 0}, "oak_slab")
  world:fill({0, 0, -2}, {0, 0, 2}, "oak_slab")
  for _, x in ipairs{-7, 7} do world:set({x, 0, 0}, "oak_planks") world:set({x, 1, 0}, "bearing[facing=up]") end
  for _, x in ipairs{-7, 7} do
    world:fill({x - 6, 2, 0}, {x + 6, 2, 0}, "wing")
    world:fill({x, 2, -6}, {x, 2, 6}, "wing")
  end
  local base = world:assemble({-13, 0, -6}, {13, 2, 6})
  local builder = world:join("builder", {at = {-4.5, 0, 2.5}})
  -- The third click turns the first rotor back, against the second.
  for _, x in ipairs{6, 6, 6, 20} do craft.click(world, builder, base, {x + 0.5, 0, 8.5}, {x, 1, 6}) end
  builder:leave()
  world:step(200)
  assert(base:center()[2] > 4, base:center()[2])
end)

test("an airship that has landed stays on a deck that carries it broadside at 15 m/s", "flat", function(world)
  local deck = craft.build(world, {-12, 20, -12}, {12, 20, 12}, "oak_planks")
  deck:drive({0, 0, 0})
  local airship = craft.spawn(world, "airship", {0.5, 21, 0.5})
  world:step(60)
  local place = deck:to_local(airship:center())
  for tick = 1, 500 do
    deck:drive({math.min(tick / 25, 15), 0, 0})
    world:step(1)
  end
  check.near(deck:to_local(airship:center()), place, 0.3)
end)

test("a light part that is thrown never gains energy, and comes to rest", "flat", function(world)
  local random = 0
  local function some(size)
    random = (random * 1103515245 + 12345) % 2147483648
    return (random / 1073741824 - 1) * size
  end
  local parts = {}
  for index = 1, 18 do
    local block, cells = index % 3 == 0 and "rudder" or "wing", {}
    for x = 0, block == "wing" and index // 3 or 0 do cells[#cells + 1] = {{x, 0, 0}, block} end
    parts[index] = world:spawn_group(cells, {at = {30 * index, 30, 0}, velocity = {some(40), some(10), some(40)},
                                             spin = {some(3), some(3), some(3)}})
  end
  local function height_of_energy(part) return part:center()[2] + speed(part) ^ 2 / 2 / 9.81 end
  local most = {}
  for index, part in ipairs(parts) do most[index] = height_of_energy(part) + 3 end
  for _ = 1, 1500 do
    world:step(1)
    for index, part in ipairs(parts) do
      assert(not part:alive() or height_of_energy(part) < most[index], index)
    end
  end
  for index, part in ipairs(parts) do assert(not part:alive() or part:asleep(), index) end
end)

test("a biplane with no tail flies, and rolls over when it loses one side", "flat", function(world)
  world:fill({0, 0, -3}, {0, 0, 5}, "birch_planks")
  world:fill({-6, 0, -2}, {-1, 0, -1}, "wing")
  world:fill({1, 0, -2}, {6, 0, -1}, "wing")
  world:fill({-6, 3, -2}, {6, 3, -1}, "wing")
  for x = -4, 4, 8 do world:fill({x, 1, -2}, {x, 2, -2}, "oak_fence") end
  world:set({0, 0, -4}, "air_propeller[facing=north]")
  world:set({0, 1, 0}, "helm[facing=north]")
  for _, cell in ipairs{{-1, 0, -3}, {1, 0, -3}, {0, 0, 6}} do world:set(cell, "wheel") end
  local plane = world:assemble({-6, 0, -4}, {6, 3, 6})
  local pilot = board(world, plane, {6.5, 1, 6.5}, {6, 1, 4})
  pilot:input{forward = 1, jump = true}
  world:step(300)
  pilot:input{forward = 1}
  world:step(100)
  assert(plane:center()[2] > 60 and tilt(plane) < 5, plane:center()[2])
  check.equal(pilot:gauges().trouble, "")
  local port = {}
  for _, block in ipairs(plane:blocks()) do
    if block[2]:find("^wing") and block[1][1] < 6 then port[#port + 1] = block[1] end
  end
  plane:remove_blocks(port, "blast")
  world:step(10)
  assert(pilot:gauges().trouble:find("^Its wings are one%-sided: they lift 2.%d m right of"), pilot:gauges().trouble)
  local lowest = 0
  for _ = 1, 100 do
    world:step(1)
    lowest = math.min(lowest, craft.axis(plane, {-1, 0, 0})[2])
  end
  assert(lowest < -0.5, "the bare side drops by only " .. lowest)
end)

local function helicopter(world, has_tail)
  world:fill({-1, 0, -1}, {1, 0, 1}, "birch_planks")
  world:set({0, 1, -1}, "helm[facing=north]")
  world:fill({0, 1, 0}, {0, 2, 0}, "oak_fence")
  world:set({0, 3, 0}, "air_propeller[facing=up]")
  if has_tail then
    world:fill({0, 1, 2}, {0, 1, 5}, "oak_fence")
    world:set({1, 1, 5}, "air_propeller[facing=east]")
  end
  return world:assemble({-1, 0, -1}, {1, 3, 5})
end

for _, has_tail in ipairs{true, false} do
  local name = "a helicopter " .. (has_tail and "with" or "without") .. " a tail rotor turns, stops, and flies by tilting"
  test(name, "flat", function(world, reload)
    local group = helicopter(world, has_tail)
    local pilot = board(world, group, {2.5, 1, 1.5}, {1, 1, 0})
    assert(pilot:gauges().readings:find("^Helicopter: lift 7.1 t for"), pilot:gauges().readings)
    pilot:input{jump = true}
    world:step(120)
    pilot:input{right = 1}
    world:step(30)
    assert(spin(group)[2] < -0.6, spin(group)[2])
    pilot:input{}
    world:step(100)
    check.near(spin(group), {0, 0, 0}, 0.02)
    local height = group:center()[2]
    pilot:input{forward = 1}
    world:step(60)
    assert(craft.axis(group, {0, 0, -1})[2] < -0.1)
    world = reload()
    pilot = world:join("pilot")
    group = pilot:seat()
    pilot:input{forward = 1}
    world:step(240)
    assert(speed(group) > 9, speed(group))
    check.near(group:center()[2], height, 1.5)
    pilot:input{}
    world:step(300)
    assert(speed(group) < 0.2 and tilt(group) < 1)
    check.equal(pilot:gauges().trouble, "")
  end)
end

test("parked craft stay where they are on a deck that moves and turns", "flat", function(world)
  local chopper = helicopter(world, true)
  local deck = craft.build(world, {-20, 20, -12}, {20, 20, 12}, "oak_planks")
  deck:drive({0, 0, 0})
  local blocks = chopper:blocks()
  chopper = world:spawn_group(blocks, {at = {0, 21, 0}})
  local parked = {chopper, craft.spawn(world, "plane", {-11.5, 21, 0.5}), craft.spawn(world, "airship", {12.5, 21, 0.5})}
  board(world, chopper, {2.5, 1, 1.5}, {1, 1, 0})
  world:step(60)
  local places = {}
  for index, group in ipairs(parked) do places[index] = deck:to_local(group:center()) end
  for tick = 1, 500 do
    deck:drive({0, 0, -math.min(tick / 25, 8)}, {0, math.min(tick / 2000, 0.05), 0})
    world:step(1)
  end
  for index, group in ipairs(parked) do
    check.near(deck:to_local(group:center()), places[index], 0.3, "craft " .. index)
    check.near(spin(group), {0, 0.05, 0}, 0.01, "craft " .. index)
  end
end)

test("a storm moves neither a parked plane nor an airship that hangs in it", "flat", function(world)
  world:wind{15, 0, 0}
  local groups = {craft.spawn(world, "plane", {0.5, 0, 0.5}), craft.spawn(world, "airship", {40.5, 30, 0.5})}
  world:step(20)
  local places = {groups[1]:center(), groups[2]:center()}
  world:step(300)
  for index, group in ipairs(groups) do
    assert(group:asleep(), index)
    check.near(group:center(), places[index], 0.2)
  end
end)

test("a plane at speed drifts with the wind", "flat", function(world)
  world:wind{0, 0, -8}
  local function cruise(x, facing)
    local plane = craft.spawn(world, "plane", {x, 0, 0.5}, facing)
    local pilot = world:join(facing, {at = plane:to_world{1.5, 1.6, 0.5}})
    craft.click(world, pilot, plane, {1.5, 1.6, 0.5}, {0, 1, -1})
    pilot:input{forward = 1, jump = true}
    world:step(120)
    pilot:input{forward = 1}
    world:step(500)
    return speed(plane)
  end
  local gain = cruise(0.5, "north") - cruise(50.5, "south")
  assert(gain > 6 and gain < 16, gain)
end)

test("with the help off the plane flies a loop and a roll, and with it on it levels again", "flat", function(world)
  world:wind{0, 0, 0}
  local plane = craft.spawn(world, "plane", {0.5, 0, 0.5})
  local pilot = board(world, plane, {1.5, 1.6, 0.5}, {0, 1, -1})
  pilot:input{forward = 1, jump = true}
  world:step(700)
  pilot:input{forward = 1}
  world:step(200)
  plane:control{assist = false}
  local function turn_about(axis, input)
    pilot:input(input)
    local turned = 0
    for _ = 1, 400 do
      world:step(1)
      local way, rate = craft.axis(plane, axis), spin(plane)
      turned = turned + (way[1] * rate[1] + way[2] * rate[2] + way[3] * rate[3]) / 20
      if turned > 2 * math.pi then return end
    end
    error("it turns by only " .. turned)
  end
  turn_about({1, 0, 0}, {forward = 1, jump = true})
  turn_about({0, 0, -1}, {forward = 1, right = 1})
  world:step(20)
  assert(tilt(plane) > 45, tilt(plane))
  plane:control{assist = true}
  pilot:input{forward = 1}
  world:step(160)
  assert(tilt(plane) < 4 and plane:center()[2] > 50, plane:center()[2])
end)
