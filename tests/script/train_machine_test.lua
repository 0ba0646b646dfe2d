-- A train of three cars on a loop with a switch, built and worked by survival players. With `-- export` it writes
-- data/blueprints/train.schem.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local railway = require "railway"
local rig = require "part_rig"

local shipped = rig.blueprint("train")
local corner, far_corner = {-3, 0, -26}, {25, 5, 26}
local turnout, lever = {21, 0, -8}, {24, 1, -8}
local north, east, south, west = {0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}

local function put_sign(builder, cell, words)
  builder:place(cell, "oak_sign")
  builder.player:write_sign(words)
  builder.player:close_menu()
end

-- An oval whose curves have a radius of 10.5, and a short cut across its middle.
local function lay_loop(world, builder)
  builder:hold("track_tool")
  builder.player:give("rail", 256)
  for _, leg in ipairs{{{0, 0, 14}, north, {0, 0, -14}}, {{0, 0, -14}, north, {10, 0, -25}},
                       {{10, 0, -25}, east, {21, 0, -15}}, {{21, 0, -15}, south, {21, 0, 14}},
                       {{21, 0, 14}, south, {11, 0, 25}}, {{11, 0, 25}, west, {0, 0, 14}},
                       {turnout, south, {0, 0, -8}}} do
    local rails = builder.player:count("rail")
    railway.lay(world, builder.player, table.unpack(leg))
    assert(builder.player:count("rail") < rails, builder.player:last_notice())
  end
  builder:place({24, 0, -8}, "stone_bricks")
  builder:place(lever, "lever[face=floor]")
  builder:wire(world, lever, world, turnout)
  put_sign(builder, {24, 0, -7}, "Lever on:\nthe short way\nLever off:\nthe long way")
  put_sign(builder, {-3, 0, -11}, "Take the seat\nW and S drive\nSpace brakes\nKeep under 9 m/s")
end

local function build_frame(builder, z, bogie)
  for _, along in ipairs{-2, 2} do builder:place({0, 1, z + along}, bogie .. "[facing=north]") end
  builder:fill({-1, 1, z - 3}, {1, 1, z + 3}, "spruce_planks")
  builder:place({0, 1, z - 4}, "coupler[facing=north]")
  builder:place({0, 1, z + 4}, "coupler[facing=south]")
end

local function build_train(builder)
  build_frame(builder, -9, "motor_bogie")
  builder:engine{0, 2, -12}
  builder:place({0, 2, -10}, "seat[facing=north]")
  for x = -1, 1, 2 do
    builder:fill({x, 2, -12}, {x, 2, -11}, "red_wool")
    builder:fill({x, 2, -8}, {x, 3, -8}, "spruce_fence")
  end
  builder:fill({-1, 4, -10}, {1, 4, -8}, "red_wool")
  builder:place({0, 2, -6}, "barrel")
  builder:set({0, 1, -7}, {top_speed = 8})
  build_frame(builder, 0, "bogie")
  for z = -1, 1, 2 do
    for x = -1, 1, 2 do builder:place({x, 2, z}, "seat[facing=north]") end
  end
  for z = -3, 3, 6 do builder:fill({-1, 2, z}, {1, 2, z}, "spruce_fence") end
  build_frame(builder, 9, "bogie")
  for z = 8, 10 do builder:place({0, 2, z}, "chest") end
  for x = -1, 1, 2 do builder:fill({x, 2, 6}, {x, 2, 12}, "spruce_fence") end
  builder:press({0, 1, 11}, "assemble")
  builder:use{1, 2, 1}
  builder:use{0, 2, -10}
  builder.player:stand_up()
end

local function cell_of(group, name)
  return group:find_blocks({0, 0, 0}, {16, 16, 16}, {name}, 1)[1]
end

-- `place` takes a place of the loop as it was built to where it is.
local function work_train(world, reload, driver, place)
  local ids = {}
  for index, z in ipairs{-9, 0, 9} do ids[index] = world:find_groups(place{0.5, 1.5, z + 0.5}, 0.5)[1]:id() end
  local function loco() return world:group(ids[1]) end
  local function is_railed(index)
    local car = world:group(ids[index])
    return railway.is_on_rails(car, cell_of(car, index == 1 and "motor_bogie" or "bogie"))
  end
  local function drive_to(...)
    driver.player:input{forward = 1}
    for _, point in ipairs{...} do
      railway.run_until(world, 200, "the train passes " .. table.concat(point, ", "), function()
        return craft.distance(loco():center(), place(point)) < 2
      end)
    end
    for index = 1, 3 do assert(is_railed(index), "car " .. index .. " has derailed") end
    check.equal(#world:joints(), 2, "couplings")
  end
  local top, east_side, bottom, short_cut, start = {11, 2, -24.5}, {21.5, 2, -12}, {11, 2, 25.5}, {11, 2, 2.5}, {0.5, 2, -9}
  driver:use(cell_of(loco(), "seat"), loco())
  drive_to(top, east_side, bottom)
  check.near(craft.speed(loco()), 8, 0.3)

  world = reload()
  driver = Builder.new(world)
  local signaller = Builder.new(world, "signaller")
  signaller.player:teleport(place{27, 0, -8})
  assert(driver.player:seat(), "the driver is still seated")
  drive_to(start)
  local at = place{lever[1] + 0.5, lever[2], lever[3] + 0.5}
  signaller:use{math.floor(at[1]), at[2], math.floor(at[3])}
  drive_to(top, east_side, short_cut, start, top)
  check.equal(driver.player:gauges().trouble, "")

  for _, cell in ipairs(loco():find_blocks({0, 0, 0}, {16, 16, 16}, {"motor_bogie"}, 2)) do
    loco():configure(cell, {top_speed = 20})
  end
  railway.run_until(world, 300, "it derails", function() return not (is_railed(1) and is_railed(2) and is_railed(3)) end)
  assert(craft.speed(loco()) > 9)
end

rig.showpiece("a train is built, exported if asked, and driven both ways round its loop", "flat", function(world, reload)
  local builder = Builder.new(world)
  lay_loop(world, builder)
  build_train(builder)
  check.equal(#world:groups(), 3)
  builder.player:teleport{-6, 0, 0}
  world:step(80)
  rig.export(world, "train", corner, far_corner)
  work_train(world, reload, builder, function(p) return p end)
end)

rig.showpiece("the shipped train runs, turned a quarter", "flat", function(world, reload)
  world:paste(shipped, {0, 0, 0}, {turn = 1})
  world:step(10)
  work_train(world, reload, Builder.new(world), function(p) return {far_corner[3] + 1 - p[3], p[2], p[1] - corner[1]} end)
end)
