-- Aircraft as a new builder might make them. Each flies at the first attempt, or is told truly why not.
local check = require "check"
local craft = require "craft"
local speed, tilt = craft.speed, craft.tilt

-- Each row of a design is a block, and a cell or two corners. The helm is at the origin and faces north.
local function board(world, design, height)
  local cells = {{{0, 0, 0}, "helm[facing=north]"}}
  local lowest = 0
  for _, row in ipairs(design) do
    local from, to = row[2], row[3] or row[2]
    lowest = math.min(lowest, from[2])
    for x = from[1], to[1] do
      for y = from[2], to[2] do
        for z = from[3], to[3] do cells[#cells + 1] = {{x, y, z}, row[1]} end
      end
    end
  end
  local group = world:spawn_group(cells, {at = {0, (height or 0) - lowest, 0}})
  world:step(60)
  check.equal(#world:groups(), 1)
  local pilot = world:join("pilot", {at = group:to_world{0.5, 0, 1.5}})
  craft.click(world, pilot, group, {0.5, 0, 1.5}, {0, 0, 0})
  check.equal(pilot:seat(), group)
  world:step(10)
  return group, pilot
end

local function heading(group)
  local ahead = craft.axis(group, {0, 0, -1})
  return math.atan(ahead[1], -ahead[3])
end

-- It climbs, keeps its height, turns right and straightens out.
local function flies(name, generator, least_speed, design)
  craft.test(name .. " flies", generator, function(world)
    local group, pilot = board(world, design)
    check.equal(pilot:gauges().trouble, "")
    pilot:input{forward = 1, jump = true}
    -- A hull needs a longer run than wheels do.
    world:step(generator == "ocean" and 800 or 600)
    pilot:input{forward = 1}
    world:step(200)
    local height, course = group:center()[2], heading(group)
    assert(height > 25 and speed(group) > least_speed, ("%.1f m, %.1f m/s"):format(height, speed(group)))
    pilot:input{forward = 1, right = 1}
    world:step(140)
    pilot:input{forward = 1}
    world:step(160)
    local turned = (heading(group) - course) % (2 * math.pi)
    assert(turned > 0.4 and turned < 3.5, turned)
    check.near(group:center()[2], height, 8)
    check.near(select(2, group:velocity()), {0, 0, 0}, 0.03)
    assert(tilt(group) < 15, tilt(group))
    check.equal(pilot:gauges().trouble, "")
  end)
end

-- It is told that, and indeed does not fly.
local function is_told(name, words, design, generator)
  craft.test(name .. " is told why it does not fly", generator or "flat", function(world)
    local group, pilot = board(world, design)
    assert(pilot:gauges().trouble:find(words), pilot:gauges().trouble)
    pilot:input{forward = 1, jump = true}
    world:step(500)
    assert(not group:alive() or group:center()[2] < 10, group:center()[2])
  end)
end

local function with(design, ...)
  local rows = table.move(design, 1, #design, 1, {})
  for _, row in ipairs{...} do rows[#rows + 1] = row end
  return rows
end

local fuselage = {
  {"oak_planks", {0, -1, -3}, {0, -1, 6}},
  {"wheel", {-1, -1, -3}}, {"wheel", {1, -1, -3}}, {"wheel", {-1, -1, 4}}, {"wheel", {1, -1, 4}},
}
local nose = {"air_propeller[facing=north]", {0, -1, -4}}
local port, starboard = {"wing", {-5, -1, -1}, {-1, -1, 0}}, {"wing", {1, -1, -1}, {5, -1, 0}}
local monoplane = with(fuselage, port, starboard, {"wing", {-2, -1, 6}, {-1, -1, 6}}, {"wing", {1, -1, 6}, {2, -1, 6}},
                       {"rudder", {0, 0, 6}})

flies("a monoplane", "flat", 25, with(monoplane, nose))
flies("a jet", "flat", 50, with(monoplane, {"thruster[facing=south]", {0, -1, 7}}))
flies("a monoplane with its engine on one wing", "flat", 20, with(monoplane, {"air_propeller[facing=north]", {2, -1, -2}}))
flies("a flying wing", "flat", 25, {
  {"wing", {-7, -1, -1}, {-1, -1, 1}}, {"wing", {1, -1, -1}, {7, -1, 1}}, {"oak_planks", {0, -1, -2}, {0, -1, 2}},
  {"air_propeller[facing=south]", {0, -1, 3}}, {"wheel", {0, -2, -2}}, {"wheel", {-3, -2, 1}}, {"wheel", {3, -2, 1}},
})
flies("a seaplane", "ocean", 20, {
  {"oak_planks", {0, -1, -1}, {0, -1, 2}}, {"wing", {-7, -1, -1}, {-1, -1, 1}}, {"wing", {1, -1, -1}, {7, -1, 1}},
  {"spruce_planks", {-3, -3, -5}, {-3, -3, 5}}, {"spruce_planks", {3, -3, -5}, {3, -3, 5}},
  {"oak_fence", {-3, -2, 0}}, {"oak_fence", {3, -2, 0}}, {"air_propeller[facing=north]", {0, -1, -2}},
})
flies("a flying boat", "ocean", 20, {
  {"oak_planks", {-1, -2, -5}, {1, -2, 6}}, {"oak_planks", {0, -1, -5}, {0, -1, 6}},
  {"oak_planks", {-1, -1, 0}, {-1, 0, 0}}, {"oak_planks", {1, -1, 0}, {1, 0, 0}},
  {"wing", {-9, 0, -1}, {-2, 0, 1}}, {"wing", {2, 0, -1}, {9, 0, 1}}, {"wing", {-2, 0, 6}, {2, 0, 6}},
  {"air_propeller[facing=north]", {-3, 0, -2}}, {"air_propeller[facing=north]", {3, 0, -2}},
})

local platform = {{"oak_planks", {-2, -1, -2}, {2, -1, 2}}}
local quadcopter = with(platform)
for x = -2, 2, 4 do
  for z = -2, 2, 4 do quadcopter[#quadcopter + 1] = {"air_propeller[facing=up]", {x, 0, z}} end
end
flies("a quadcopter", "flat", 15, quadcopter)
flies("a quadcopter with a load on one side", "flat", 15, with(quadcopter, {"stone", {2, 0, 0}}))
flies("a long helicopter with two rotors", "flat", 10, {
  {"oak_planks", {0, -1, -7}, {0, -1, 8}}, {"air_propeller[facing=up]", {0, 0, -7}}, {"air_propeller[facing=up]", {0, 0, 8}},
})
local mast = {"oak_fence", {2, 0, 2}, {2, 2, 2}}
flies("a lopsided airship", "flat", 8,
      with(platform, mast, {"balloon", {-1, 3, -2}, {4, 4, 5}}, {"air_propeller[facing=south]", {0, -1, 3}}))
flies("a balloon with only a helm", "flat", 1.7, with(platform, mast, {"balloon", {-2, 3, -2}, {2, 3, 2}}))

is_told("a plane with no engine", "^Its wings need an air propeller", monoplane)
is_told("a plane of iron", "^Too heavy to fly", with(monoplane, nose, {"iron_block", {0, 0, 2}, {0, 0, 5}}))
is_told("a plane with one wing", "^Its wings are one%-sided: they lift %d.%d m right", with(fuselage, nose, starboard))
is_told("a plane with wings on its tail alone", "^Its wings lift %d.%d m behind its weight",
        with(fuselage, nose, {"wing", {-6, -1, 6}, {-1, -1, 6}}, {"wing", {1, -1, 6}, {6, -1, 6}}))
local floatplane = {
  {"oak_planks", {0, -1, -3}, {0, -1, 5}}, {"wing", {-7, -1, -1}, {-1, -1, 1}}, {"wing", {1, -1, -1}, {7, -1, 1}},
  {"spruce_planks", {-3, -3, -3}, {-3, -3, 5}}, {"spruce_planks", {3, -3, -3}, {3, -3, 5}},
  {"oak_planks", {-3, -2, 0}}, {"oak_planks", {3, -2, 0}}, {"rudder", {0, 0, 5}},
  {"wing", {-2, -1, 5}, {-1, -1, 5}}, {"wing", {1, -1, 5}, {2, -1, 5}},
}
is_told("a seaplane with low engines", "^Its air propellers are in the water",
        with(floatplane, {"air_propeller[facing=north]", {-2, -1, -2}}, {"air_propeller[facing=north]", {2, -1, -2}}), "ocean")
is_told("a platform with one rotor", "^Too heavy to rise", with(platform, {"air_propeller[facing=up]", {0, 0, -1}}))
is_told("a platform with its rotors along one edge", "^Its lift is off centre, 1.%d m ahead of",
        with(platform, {"air_propeller[facing=up]", {-2, 0, -2}, {1, 0, -2}}))
