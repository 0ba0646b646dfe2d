-- Drag follows the wetted shape of a build.
local check = require "check"
local craft = require "craft"
local box = require("helpers").box
local test, speed = craft.test, craft.speed

-- Of planks, 25 long and 3 high, so it draws 1.8 m.
local function hull(half_beam)
  local cells = {}
  for z = -12, 12 do box(cells, {-half_beam(z), -2, z}, {half_beam(z), 0, z}, "oak_planks") end
  return cells
end
local function blunt() return 3 end
local function sharp(z) return math.min(3, (12 - math.abs(z)) // 2) end

-- The velocity that a steady force leads to, with the hull held level and on its heading.
local function towed(cells, force, options)
  local world = unmoor.open{generator = "ocean"}
  local group = world:spawn_group(cells, options)
  for _ = 1, 1200 do
    group:impulse{force[1] / 20, 0, force[3] / 20}
    group:set_velocity(group:velocity(), {0, 0, 0})
    world:step(1)
  end
  local velocity = group:velocity()
  world:close()
  return velocity
end

-- The speed at which 150 kN meet the drag of a section (m²) with a coefficient, and the friction of a wet area.
local function top_speed(coefficient, section, area)
  return math.sqrt((150e3 - 15 * area) / (500 * (coefficient * section + 0.005 * area)))
end

do -- A box, along and across; and ends that narrow by one block in two, which have a fifth of the drag.
  local area = 7 * 25 + 2 * (7 + 25) * 1.8
  check.near(-towed(hull(blunt), {0, 0, -150e3})[3], top_speed(0.8, 7 * 1.8, area), 0.1)
  check.near(towed(hull(blunt), {150e3, 0, 0})[1], top_speed(0.8, 25 * 1.8, area), 0.1)
  check.near(-towed(hull(sharp), {0, 0, -150e3})[3], top_speed(0.16, 7 * 1.8, area - 48), 0.15)
end

do -- A sharp bow pays more than a sharp stern.
  local cells = hull(function(z) return z < 0 and sharp(z) or 3 end)
  assert(-towed(cells, {0, 0, -150e3})[3] > 1.3 * towed(cells, {0, 0, 150e3})[3])
end

do -- A keel takes a third off the leeway, and more.
  local function leeway(cells)
    local velocity = towed(cells, {30e3, 0, -30e3})
    return math.deg(math.atan(velocity[1], -velocity[3]))
  end
  local without, with = leeway(hull(sharp)), leeway(box(hull(sharp), {0, -4, -8}, {0, -3, 8}, "oak_planks"))
  assert(with < 7 and with < without * 2 / 3, ("%.1f degrees with a keel, %.1f without"):format(with, without))
end

do -- Other kinds drag by their mass: 0.5 a second on the 0.6 of it that is wet, and 0.05 anyway.
  unmoor.register_group_kind("test:by_mass", {extends = "build", drags_by_shape = false})
  check.near(-towed(hull(sharp), {0, 0, -150e3}, {kind = "test:by_mass"})[3], 150e3 / (127 * 3 * 600 * 0.35), 0.1)
end

test("a hull that is given a bow afloat coasts as one that was built with it", "ocean", function(world)
  local built = world:spawn_group(hull(sharp), {at = {40, 0, 0}})
  local carved = world:spawn_group(hull(blunt))
  world:step(20)
  for z = -12, 12 do
    for x = sharp(z) + 1, 3 do
      carved:fill({x, -2, z}, {x, 0, z}, "air")
      carved:fill({-x, -2, z}, {-x, 0, z}, "air")
    end
  end
  world:step(100)
  built:set_velocity{0, 0, -5}
  carved:set_velocity{0, 0, -5}
  world:step(100)
  check.near(speed(carved), speed(built), 0.01)
end)

test("the inside of an open hull does not drag", "ocean", function(world)
  world:fill({0, -2, 0}, {6, 2, 20}, "oak_planks")
  world:fill({1, -1, 1}, {5, 2, 19}, "air")
  local boat = world:assemble({0, -2, 0}, {6, 2, 20}, {trim = true})
  world:step(200)
  boat:set_velocity{0, 0, -4}
  world:step(20)
  -- It draws 3 m and weighs 441 t, and 315 m² are wet.
  local slowing = 500 * (0.8 * 21 + 0.005 * 315) / 441e3
  check.near(speed(boat), 4 / (1 + 4 * slowing) - 15 * 315 / 441e3, 0.02)
end)

test("a spinning hull and a thrown carpet come to rest", "ocean", function(world)
  local ship = world:spawn_group(hull(sharp))
  local carpet = world:spawn_group({{{0, 0, 0}, "white_carpet"}}, {at = {40, 2, 0}})
  ship:set_velocity({0, 0, 0}, {0, 1, 0})
  carpet:set_velocity({30, -30, 0}, {5, 5, 5})
  for _ = 1, 1200 do
    world:step(1)
    assert(speed(carpet) < 45)
  end
  assert(ship:asleep() and carpet:asleep())
end)
