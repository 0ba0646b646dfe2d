-- Boats and cars as a new builder might make them in survival. Each goes at the first attempt, or is told truly why not.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local speed, tilt = craft.speed, craft.tilt
local planks, screw = "oak_planks", "propeller[facing=south]"

-- Each row of a design is a block, and a cell or two corners. The helm is at the origin, `height` up, and faces north.
local function board(world, height, design)
  world:wind{9, 0, 0}
  for _, row in ipairs(design) do
    local from, to = row[2], row[3] or row[2]
    world:fill({from[1], from[2] + height, from[3]}, {to[1], to[2] + height, to[3]}, row[1])
  end
  world:set({0, height, 0}, "helm[facing=north]")
  local driver = world:join("driver", {at = {0.5, height, 1.5}, operator = false})
  driver:set_mode("survival")
  world:step(5)
  right_click(world, driver, {0.5, height + 0.4, 0.5})
  driver:order("assemble")
  local group = world:groups()[1]
  local helm = group:to_local{0.5, height + 0.5, 0.5}
  for axis = 1, 3 do helm[axis] = math.floor(helm[axis]) end
  world:step(200)
  craft.click(world, driver, group, {helm[1] + 0.5, helm[2], helm[3] + 1.5}, helm)
  check.equal(driver:seat(), group)
  driver:input{forward = 1}
  return group, driver
end

-- It goes faster than a helm alone would take it, upright, and turns right.
local function goes(name, generator, height, design)
  craft.test(name .. " goes", generator, function(world)
    local group, driver = board(world, height, design)
    world:step(400)
    assert(speed(group) > 2.2 and tilt(group) < 20, ("%.1f m/s, %.0f°"):format(speed(group), tilt(group)))
    check.equal(driver:gauges().trouble, "")
    driver:input{forward = 1, right = 1}
    world:step(100)
    assert(craft.axis(group, {0, 0, -1})[1] > 0.3 and tilt(group) < 20)
  end)
end

local function is_told(name, words, generator, height, design, is_true)
  craft.test(name .. " is told", generator, function(world)
    local group, driver = board(world, height, design)
    driver:set_mode("creative")
    world:step(400)
    local gauges = driver:gauges()
    assert((gauges.trouble .. gauges.readings):find(words), gauges.trouble .. gauges.readings)
    assert(is_true(group))
  end)
end

goes("a raft with a sheet of wool", "ocean", 1,
     {{"oak_log", {-2, -1, -4}, {2, -1, 2}}, {"oak_fence", {0, 0, -3}, {0, 1, -3}}, {"white_wool", {-2, 2, -3}, {2, 5, -3}}})
goes("a box with a propeller at one corner", "ocean", 0,
     {{planks, {-3, -1, -7}, {3, 1, 3}}, {"air", {-2, 0, -6}, {2, 1, 2}}, {screw, {3, -1, 4}}})
goes("a catamaran", "ocean", 2,
     {{planks, {-4, -3, -6}, {-3, -2, 5}}, {planks, {3, -3, -6}, {4, -2, 5}}, {planks, {-4, -1, -3}, {4, -1, 3}},
      {"oak_log", {0, 0, -2}, {0, 8, -2}}, {"sail", {-3, 3, -3}, {3, 8, -3}}})
goes("an airboat", "ocean", 1,
     {{planks, {-2, -1, -4}, {2, -1, 3}}, {planks, {0, 0, 2}, {0, 1, 2}}, {"air_propeller[facing=south]", {0, 1, 3}}})
goes("a submarine of planks", "ocean", 0,
     {{planks, {-2, -1, -6}, {2, 3, 5}}, {"air", {-1, 0, -5}, {1, 2, 4}}, {"ballast", {0, 0, -4}}, {"ballast", {0, 0, 4}},
      {screw, {0, 0, 6}}})
goes("a tricycle", "flat", 1,
     {{planks, {-1, -1, -2}, {1, -1, 2}}, {"wheel", {0, -1, -3}}, {"wheel", {-2, -1, 2}}, {"wheel", {2, -1, 2}}})
goes("a motorbike", "flat", 1, {{planks, {0, -1, -1}, {0, -1, 1}}, {"wheel", {0, -1, -2}}, {"wheel", {0, -1, 2}}})

is_told("a canoe with a tall mast", "capsized", "ocean", 0,
        {{planks, {-1, -1, -6}, {1, 0, 4}}, {"air", {0, 0, -5}, {0, 0, 3}}, {"oak_log", {0, 0, -3}, {0, 9, -3}},
         {"sail", {-3, 3, -4}, {3, 9, -4}}},
        function(group) return tilt(group) > 60 end)
is_told("a submarine of iron", "sunk", "ocean", 0,
        {{"iron_block", {-2, -1, -6}, {2, 3, 5}}, {"air", {-1, 0, -5}, {1, 2, 4}}, {"ballast", {0, 0, 4}}, {screw, {0, 0, 6}}},
        function(group) return group:center()[2] < -20 end)
is_told("a boat with its propeller on the rail", "out of the water", "ocean", 0,
        {{planks, {-2, -1, -5}, {2, 1, 3}}, {"air", {-1, 0, -4}, {1, 1, 2}}, {screw, {0, 1, 4}}},
        function(group) return speed(group) < 2.1 end)
is_told("a barge with a hole", "Flooded with", "ocean", 0,
        {{"cobblestone", {-6, -1, -12}, {6, 5, 4}}, {"air", {-5, 0, -11}, {5, 5, 3}}, {"air", {6, 0, -3}}, {screw, {0, -1, 5}}},
        function(group) return group:center()[2] < -4 end)
