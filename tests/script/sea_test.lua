local check = require "check"
local craft = require "craft"
local test, tilt = craft.test, craft.tilt

local still = -1 / 9

-- The least and the greatest that `measure` gives over some ticks.
local function span(world, ticks, measure)
  local low, high = math.huge, -math.huge
  for _ = 1, ticks do
    world:step(1)
    local value = measure()
    low, high = math.min(low, value), math.max(high, value)
  end
  return low, high
end

-- From trough to crest at a place.
local function waves_at(world, x, z, ticks)
  local low, high = span(world, ticks or 400, function() return world:sea_height(x, z) end)
  return high - low
end

local function over_sea(world, p) return p[2] - world:sea_height(p[1], p[3]) end

local function raise_storm(world)
  world:weather("storm")
  world:step(1000)
end

-- A player who hangs in the air.
local function watcher(world, at)
  world:fill({at[1], at[2] - 1, at[3]}, {at[1], at[2] - 1, at[3]}, "stone")
  local player = world:join("watcher", {at = {at[1] + 0.5, at[2], at[3] + 0.5}})
  player:set_mode("creative")
  return player
end

-- 9 x 5 blocks, with sides that stand one block over its floor.
local function open_boat(world, x)
  world:fill({x, 0, 0}, {x + 8, 1, 4}, "oak_planks")
  world:fill({x + 1, 1, 1}, {x + 7, 1, 3}, "air")
  world:fill({x + 2, 0, 2}, {x + 6, 0, 2}, "stone")
  return world:assemble({x, 0, 0}, {x + 8, 1, 4})
end

for weather, heaves in pairs{clear = {0.02, 0.4}, storm = {1, 4}} do
  test("a ship rides out " .. weather .. " weather with her sailor on deck", "ocean", function(world)
    local ship = craft.spawn(world, "ship", {0, 0, 0})
    local sailor = world:join("sailor", {at = ship:to_world{0.5, 3, 1.5}, latency_ms = 100})
    local blocks = ship:block_count()
    world:weather(weather)
    world:step(1000)
    local low, high = span(world, 800, function()
      assert(tilt(ship) < 20, "she was knocked down")
      return ship:center()[2]
    end)
    assert(high - low > heaves[1] and high - low < heaves[2], high - low)
    check.equal(sailor:standing_on():id(), ship:id())
    check.equal(sailor:corrections(), 0)
    check.equal(ship:flooded(), 0)
    check.equal(ship:block_count(), blocks)
  end)
end

test("the sea rises and falls with the wind, and never jumps, however far out", "ocean", function(world)
  local x, z = 29999000.25, -29999000.5
  local gentle = waves_at(world, x, z)
  assert(gentle > 0.1 and gentle <= 0.16, gentle)
  local function run(ticks)
    local last = world:sea_height(x, z)
    local _, fastest = span(world, ticks, function()
      local before = last
      last = world:sea_height(x, z)
      return math.abs(last - before)
    end)
    assert(fastest < 0.15, fastest)
  end
  world:weather("rain")
  run(500)
  local moderate = waves_at(world, x, z)
  assert(moderate > 0.4 and moderate < 1, moderate)
  world:weather("storm")
  run(700)
  local trough, crest = span(world, 1000, function() return world:sea_height(x, z) - still end)
  assert(crest - trough > 2 and crest > -1.1 * trough, crest .. " " .. trough)
  world:wind{-15, 0, 0}
  run(100)
  world:wind{0, 0, 0}
  run(1800)
  assert(waves_at(world, x, z) <= 0.16)
  world:weather("clear")
  world:wind{25, 0, 0}
  run(1200)
  assert(waves_at(world, x, z) > 2)
  check.fails("within 100,000,000", world.sea_height, world, 1e300, 0)
end)

test("a raft sits in the wave, and a long barge pitches and evens the waves out", "ocean", function(world)
  world:wind{15, 0, 0}
  local raft = craft.build(world, {0, 0, 20}, {2, 0, 22}, "oak_planks")
  local barge = craft.build(world, {-30, 0, -10}, {29, 1, -3}, "oak_planks")
  watcher(world, {0, 12, 10})
  raise_storm(world)
  local pitch, heights = 0, {}
  local low, high = span(world, 600, function()
    pitch = math.max(pitch, math.abs(math.deg(math.asin(craft.axis(barge, {1, 0, 0})[2]))))
    heights[#heights + 1] = barge:center()[2]
    return over_sea(world, raft:center())
  end)
  -- Planks float 0.6 deep.
  check.near({low, high}, {-0.1, -0.1}, 0.25)
  assert(pitch > 1 and pitch < 6, pitch)
  local heave = math.max(table.unpack(heights)) - math.min(table.unpack(heights))
  assert(heave < 1, heave)
  check.near(raft:center()[1], 1.5, 3, "the waves do not carry it off")
end)

test("an open boat ships water in a storm, but only with somebody near", "ocean", function(world)
  local near, apart, far = open_boat(world, 0), open_boat(world, 80), open_boat(world, 400)
  watcher(world, {4, 12, 10})
  world:step(300)
  check.equal(near:flooded(), 0)
  raise_storm(world)
  local low, high = span(world, 1000, function() return apart:center()[2] end)
  assert(near:flooded() > 1, near:flooded())
  assert(high - low > 1.5, "a boat in sight rides the waves")
  check.equal(apart:flooded(), 0)
  assert(far:asleep() and far:flooded() == 0)

  apart:remove_blocks({{4, 0, 1}}, "edit")
  world:step(200)
  assert(apart:flooded() > 1, "a hole leaks in any weather")
end)

test("a boat that slept through the rising storm wakes gently, and sleeps again when left", "ocean", function(world)
  local ship = craft.spawn(world, "ship", {0, 0, 0})
  raise_storm(world)
  assert(ship:asleep())
  local rest = ship:center()[2]
  local player = watcher(world, {10, 12, 0})
  local _, fastest = span(world, 200, function() return craft.speed(ship) end)
  assert(fastest > 0.3 and fastest < 2, fastest)
  player:leave()
  world:step(600)
  assert(ship:asleep())
  check.near(ship:center()[2], rest, 0.05)
  check.equal(ship:flooded(), 0)
end)

test("a swimmer, a dropped item and a sheep ride the waves", "ocean", function(world)
  raise_storm(world)
  local swimmer = world:join("swimmer", {at = {0, 0, 0}, latency_ms = 150})
  swimmer:input{jump = true, forward = 1}
  local item, sheep = world:drop("stick", {-20, 0, 20}), world:spawn("sheep", {20, 0, 20})
  world:step(100)
  for _, each in ipairs{{swimmer, -0.8, 0.7}, {item, -0.1, 0.25}, {sheep, -0.6, 0.7}} do
    local body, depth, leeway = table.unpack(each)
    local lowest, highest = math.huge, -math.huge
    local low, high = span(world, 400, function()
      local at = body:position()
      lowest, highest = math.min(lowest, at[2]), math.max(highest, at[2])
      return over_sea(world, at)
    end)
    check.near({low, high}, {depth, depth}, leeway)
    assert(highest - lowest > 1.5, highest - lowest)
  end
  check.equal(swimmer:corrections(), 0)
  check.equal(swimmer:health(), 20)
end)

test("a pool and a harbour that are built at sea grow calm without a jump", "ocean", function(world, reload)
  local function wall(a, b)
    for _, side in ipairs{{a[1], a[2], b[1], a[2]}, {a[1], b[2], b[1], b[2]}, {a[1], a[2], a[1], b[2]}} do
      world:fill({side[1], -3, side[2]}, {side[3], 0, side[4]}, "stone")
    end
  end
  raise_storm(world)
  local before = world:sea_height(5, 5)
  wall({2, 2}, {8, 8})
  wall({200, 0}, {280, 70})
  check.equal(world:sea_height(5, 5), before)
  local last = before
  span(world, 520, function()
    check.near(world:sea_height(5, 5), last, 0.15)
    last = world:sea_height(5, 5)
    return last
  end)
  world = reload()
  check.near(waves_at(world, 5, 5, 100), 0, 1e-9)
  check.near(waves_at(world, 240, 35, 100), 0, 1e-9)
  assert(waves_at(world, 100, 35) > 1.5)
  world:fill({2, -3, 2}, {8, 0, 8}, "water_source")
  world:step(520)
  assert(waves_at(world, 5, 5) > 1.5)
end)

test("shores, rivers and land are calm, and loading them changes nothing", "terrain", function(world)
  raise_storm(world)
  local rough, shallows = 0, 0
  for x = -1500, 1500, 100 do
    for z = -1500, 1500, 100 do
      local rise = math.abs(world:sea_height(x + 8, z + 8) - still)
      local ground = world:surface(x + 8, z + 8)
      if rise > 0.5 then rough = rough + 1 end
      if ground >= 0 then
        shallows = shallows + 1
        check.near(rise, 0, 0.1, x .. " " .. z)
      end
    end
  end
  assert(rough > 20 and shallows > 20, rough .. " " .. shallows)
end)

test("a storm goes on alike after a reload", "ocean", function(world, reload)
  world:weather("storm")
  world:step(500)
  local twin = unmoor.open{generator = "ocean"}
  twin:weather("storm")
  twin:step(800)
  world = reload()
  world:step(300)
  check.equal(world:sea_height(3, 4), twin:sea_height(3, 4))
  twin:close()
end)
