-- The tool that lays track between two clicks.
local check = require "check"
local craft = require "craft"
local railway = require "railway"

local north, bogie = {0, 0, -1}, railway.bogie

local function count_track(world, a, b)
  return world:count(a, b, "rail") + world:count(a, b, "track") + world:count(a, b, "turnout")
end

-- From z = 14 north to z = 0, a quarter circle about (13, 0) to the east, and on to x = 30.
local function lay_bend(world, navvy)
  railway.lay(world, navvy, {0, 0, 14}, north, {0, 0, 0})
  railway.lay(world, navvy, {0, 0, 0}, north, {12, 0, -13})
  railway.lay(world, navvy, {12, 0, -13}, {1, 0, 0}, {30, 0, -13})
  navvy:teleport{-8, 0, 0}
end

craft.test("a curve is a circle's arc, costs its rails and gives them back", "flat", function(world, reload)
  local navvy = railway.navvy(world, 64)
  lay_bend(world, navvy)
  local a, b = {-2, 0, -16}, {32, 0, 16}
  local laid = count_track(world, a, b)
  check.equal(navvy:count("rail"), 64 - laid)
  check.near(laid, 15 + 12.5 * math.pi / 2 + 18, 3)
  world = reload()
  local loco = railway.car(world, {0, 0, 10}, true)
  loco:configure(bogie, {throttle = 0.6})
  railway.run_until(world, 300, "it is round", function()
    local at = loco:to_world{1.5, 0, 2.5}
    if at[3] < -1.5 and at[1] < 11.5 then check.near(craft.distance(at, {13, at[2], 0}), 12.5, 0.08, "the radius") end
    return loco:center()[1] > 17
  end)
  check.near(craft.speed(loco), 6, 0.15)
  loco:remove()
  for _, cell in ipairs(world:find_blocks(a, b, {"rail", "track"}, 100)) do world:break_block(cell) end
  local dropped = 0
  for _, item in ipairs(world:entities("item")) do
    local name, count = item:item()
    check.equal(name, "rail")
    dropped = dropped + count
  end
  check.equal(dropped, laid)
end)

craft.test("it is exported, and pasted turned and mirrored", "flat", function(world)
  lay_bend(world, railway.navvy(world, 64))
  local file = os.tmpname()
  railway.car(world, {0, 0, 10}, true):configure(bogie, {throttle = 0.6})
  world:export(file, {-1, 0, -14}, {30, 3, 14})
  world:groups()[1]:remove()
  -- Mirrored it bends to the west. Turned, it then sets off east and ends going north.
  local loco = world:paste(file, {40, 0, 40}, {mirror = true, turn = 1})
  os.remove(file)
  railway.run_until(world, 300, "it is round", function() return loco:center()[3] < 50 end)
  check.near(loco:velocity(), {0, 0, -6}, 0.15)
  check.near(loco:center()[1], 67.5, 0.05)
end)

craft.test("a turnout leaves a line, and a slope gets its bed", "flat", function(world)
  railway.line(world, 0, 0, -30, 12)
  world:fill({8, 0, -50}, {8, 1, -26}, "stone")
  railway.line(world, 8, 2, -50, -26)
  local navvy = railway.navvy(world, 64)
  railway.lay(world, navvy, {0, 0, -2}, north, {8, 2, -26})
  local notice = navvy:last_notice()
  assert(notice:find("its bed takes"), notice)
  navvy:give("cobblestone", 40)
  railway.click(world, navvy, {8, 2, -26}, {0, 0, 1})
  local name, state = world:get{0, 0, -2}
  check.equal(name .. " " .. state.hand, "turnout right")
  check.equal(navvy:count("cobblestone") + world:count({0, 0, -30}, {9, 2, 0}, "cobblestone"), 40)
  assert(navvy:count("cobblestone") < 40)
  navvy:take("cobblestone", navvy:count("cobblestone"))
  navvy:take("track_tool")
  local loco = railway.car(world, {0, 0, 6}, true)
  local function run(throttle, is_there)
    navvy:teleport{-6, 0, 0}
    loco:configure(bogie, {throttle = throttle})
    railway.run_until(world, 400, "it is there", function() return is_there(loco:center()) end)
    loco:configure(bogie, {throttle = 0})
    world:step(40)
    assert(railway.is_on_rails(loco))
  end
  run(0.5, function(at) return at[3] < -12 end)
  check.near(loco:center()[1], 0.5, 0.02)
  run(-0.5, function(at) return at[3] > 1 end)
  railway.click(world, navvy, {0, 0, -2}, {1, 0, 0})
  run(0.5, function(at) return at[3] < -30 end)
  check.near(loco:center()[1], 8.5, 0.02)
  assert(loco:center()[2] > 3.5)
end)

craft.test("what cannot be laid changes nothing", "flat", function(world)
  local navvy = railway.navvy(world, 20)
  local owner = world:join("owner", {operator = false, at = {-40.5, 0, 0.5}})
  owner:say("/claim 8")
  world:set({0, 0, -8}, "stone")
  world:set({0, 3, 12}, "stone")
  railway.click(world, navvy, {0, 0, 0}, north)
  for reason, to in pairs{["too sharply"] = {2, 0, -1}, ["Stone is in the way at 0, 0, -8"] = {0, 0, -12},
                          ["41 rails, and you have 20"] = {0, 0, 40}, ["96 blocks apart"] = {0, 0, 120},
                          ["too steep"] = {0, 4, 12}} do
    railway.click(world, navvy, to, north)
    local notice = navvy:last_notice()
    assert(notice:find(reason, 1, true), notice)
    check.equal(navvy:count("rail"), 20)
  end
  check.equal(count_track(world, {-8, 0, -20}, {8, 4, 120}), 0)
  navvy:input{use = true, sneak = true}
  world:step(1)
  navvy:input{}
  world:step(1)
  railway.lay(world, navvy, {-26, 0, 0}, {-1, 0, 0}, {-36, 0, 0})
  check.equal(navvy:count("rail"), 20, "into a claim")
  railway.click(world, navvy, {-30, 0, 0}, north)
  check.equal(navvy:count("rail"), 15)
end)
