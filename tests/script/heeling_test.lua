-- Ladders, stairs, doorways and hatches on a ship that heels, trims and rolls, with the server checking every move.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local box = helpers.box

local function deck() return box({}, {-5, 0, -9}, {5, 0, 9}, "oak_planks") end

local function without(cells, a, b)
  local kept = {}
  for _, cell in ipairs(cells) do
    local p = cell[1]
    if p[1] < a[1] or p[1] > b[1] or p[2] < a[2] or p[2] > b[2] or p[3] < a[3] or p[3] > b[3] then kept[#kept + 1] = cell end
  end
  return kept
end

-- Each leads north from {0.5, 1, 3.5}, and is passed at that height and beyond that z, within so many ticks.
local courses = {}

do
  local cells = box(deck(), {-1, 1, -4}, {1, 8, 0}, "oak_planks")
  courses.ladder = {box(cells, {0, 1, 1}, {0, 8, 1}, "ladder[facing=south]"), 9, 0, 100}
end
do
  local cells = box(deck(), {-1, 1, 0}, {1, 6, 0}, "oak_planks")
  box(cells, {-3, 7, -5}, {3, 7, 4}, "oak_planks")
  box(cells, {-1, 1, 1}, {-1, 6, 2}, "oak_planks")
  box(cells, {1, 1, 1}, {1, 6, 2}, "oak_planks")
  box(cells, {0, 3, 2}, {0, 6, 2}, "oak_planks")
  cells = box(without(cells, {0, 7, 1}, {0, 7, 1}), {0, 1, 1}, {0, 7, 1}, "ladder[facing=south]")
  courses.hatch = {cells, 8, 0, 100}
end
do
  local cells = deck()
  for step = 0, 4 do
    box(cells, {0, 1 + step, 1 - step}, {0, 1 + step, 1 - step}, "oak_stairs[facing=north]")
    box(cells, {0, 5 + step, 1 - step}, {0, 5 + step, 1 - step}, "oak_planks")
  end
  box(cells, {0, 5, -8}, {0, 5, -4}, "oak_planks")
  box(cells, {-1, 1, -8}, {-1, 9, 1}, "oak_planks")
  courses.stairs = {box(cells, {1, 1, -8}, {1, 9, 1}, "oak_planks"), 6, -4, 60}
end
do
  local cells = without(box(deck(), {-5, 1, -3}, {5, 3, 0}, "oak_planks"), {0, 1, -3}, {0, 2, 0})
  box(cells, {0, 1, 0}, {0, 1, 0}, "oak_door[facing=north,open=true]")
  courses.doorway = {box(cells, {0, 2, 0}, {0, 2, 0}, "oak_door[facing=north,open=true,half=upper]"), 1, -4, 50}
end

local axes = {ahead = {1, 0, 0}, abeam = {0, 0, 1}, askew = {0.6, 0, 0.8}}
local failures = {}

local function attempt(name, axis, degrees, roll)
  local cells, height, beyond, ticks = table.unpack(courses[name])
  local world = unmoor.open{generator = "void"}
  local ship = world:spawn_group(cells, {at = {0, 50, 0}, rotation = craft.turn(degrees, axes[axis])})
  ship:drive({0, 0, 0})
  local player = world:join("topman", {at = ship:to_world{0.5, 1.25, 3.5}, latency_ms = roll > 0 and 100 or 0})
  world:step(10)
  player:input{forward = 1}
  local at
  for tick = 1, ticks do
    local spin = roll * math.cos(tick / 10)
    ship:drive({roll * 20, 0, 0}, {axes[axis][1] * spin, 0, axes[axis][3] * spin})
    at = ship:to_local(player:position())
    if at[2] > height - 0.01 and at[3] < beyond then break end
    -- The player steers for the middle of the way, as one who looks at it does.
    local aim = craft.axis(ship, {(0.55 - at[1]) * 24, 0, -16})
    local feet = player:position()
    player:look_at{feet[1] + aim[1] * 9, feet[2], feet[3] + aim[3] * 9}
    world:step(1)
  end
  if at[2] < height - 0.01 or at[3] >= beyond or player:corrections() > 0 or player:health() < 20 then
    failures[#failures + 1] = ("%s, %g degrees %s, rolling at %g: got to %.2f %.2f %.2f with %d corrections")
      :format(name, degrees, axis, roll, at[1], at[2], at[3], player:corrections())
  end
  world:close()
end

for _, name in ipairs{"ladder", "hatch", "stairs", "doorway"} do
  for _, axis in ipairs{"ahead", "abeam", "askew"} do
    for _, degrees in ipairs{-28, -15, -4, -0.2, 0.2, 4, 15, 28} do attempt(name, axis, degrees, 0) end
    attempt(name, axis, 0, 0.5)
    attempt(name, axis, -10, 0.3)
  end
end
check.equal(table.concat(failures, "\n"), "")

-- The way down a shaft is no fall.
for _, axis in pairs(axes) do
  for _, degrees in ipairs{-25, 25} do
    local world = unmoor.open{generator = "void"}
    local ship = world:spawn_group(courses.hatch[1], {rotation = craft.turn(degrees, axis)})
    ship:drive({0, 0, 0})
    local player = world:join("topman", {at = ship:to_world{0.5, 8.3, 2.6}})
    world:step(10)
    player:look_at(ship:to_world{0.5, 8, -20})
    player:input{forward = 0.3}
    for _ = 1, 60 do
      if ship:to_local(player:position())[2] > 7.7 then world:step(1) end
    end
    player:input{}
    world:step(80)
    check.near(ship:to_local(player:position())[2], 1.1, 0.15)
    check.equal(player:health() + player:corrections(), 20)
    world:close()
  end
end

-- A swimmer climbs a ladder on the side of a hull that leans over them, or away.
for _, degrees in ipairs{-15, -0.2, 15} do
  local world = unmoor.open{generator = "ocean"}
  local cells = box(box({}, {-4, -3, -8}, {4, 5, 0}, "oak_planks"), {0, -3, 1}, {0, 5, 1}, "ladder[facing=south]")
  local ship = world:spawn_group(cells, {rotation = craft.turn(degrees, axes.ahead)})
  ship:drive({0, 0, 0})
  local player = world:join("swimmer", {at = {0.5, -1, 3.5}})
  player:look_at{0.5, 0, -50}
  player:input{forward = 1, jump = true}
  for _ = 1, 120 do
    if player:standing_on() ~= ship then world:step(1) end
  end
  check.equal(player:standing_on(), ship)
  check.equal(player:corrections(), 0)
  world:close()
end

-- A jump beside a wall that leans over the player is as high as any other.
local world = unmoor.open{generator = "void"}
local ship = world:spawn_group(box(deck(), {-5, 1, -3}, {5, 1, 0}, "oak_planks"), {rotation = craft.turn(8, axes.ahead)})
ship:drive({0, 0, 0})
local player = world:join("jumper", {at = ship:to_world{0.5, 1.1, 1.4}})
player:look_at(ship:to_world{0.5, 2, -50})
player:input{forward = 1}
world:step(10)
player:input{forward = 1, jump = true}
world:step(10)
assert(ship:to_local(player:position())[2] > 1.99)
check.equal(player:corrections(), 0)
