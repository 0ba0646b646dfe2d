-- A trebuchet, built and worked by a survival player. With `-- export` it writes data/blueprints/trebuchet.schem.
local Builder = require "builder"
local check = require "check"
local rig = require "part_rig"

local shipped = rig.blueprint("trebuchet")

-- It throws to the north. The arm is built level, at this height.
local axle = 8
local corners = {{-3, 0, -4}, {3, 12, 11}}
local brake, trigger, winch, lever, timer = {3, axle, -2}, {0, 2, 7}, {0, 1, 5}, {3, 1, 7}, {3, 1, 6}

local function find_one(volume, a, b, block) return volume:find_blocks(a, b, {block})[1] end

local function write_sign(builder, cell, words)
  builder:place(cell, "oak_sign")
  builder.player:write_sign(words)
  builder.player:close_menu()
end

local function build_frame(builder)
  for x = -3, 3, 6 do
    builder:fill({x, 0, -4}, {x, 0, 7}, "spruce_planks")
    builder:fill({x, 1, 0}, {x, axle, 0}, "spruce_log")
    for z = -1, 1, 2 do
      builder:fill({x, 1, z}, {x, 4, z}, "spruce_planks")
      builder:fill({x, 1, 2 * z}, {x, 2, 2 * z}, "spruce_planks")
      builder:place({x, 1, 3 * z}, "spruce_planks")
    end
    builder:place({x, axle + 1, 0}, "iron_block")
    for out = 2, 1, -1 do builder:place({x // 3 * out, axle, 0}, "strut[axis=x]") end
  end
  for _, z in ipairs{-4, 5, 7} do builder:fill({-2, 0, z}, {2, 0, z}, "spruce_planks") end
  builder:place({0, 1, 7}, "spruce_log")
  builder:place(trigger, "latch[facing=up]")
  builder:place(winch, "winch")
  builder:place(lever, "lever[face=floor]")
  builder:place(timer, "timer")
  builder:place({3, axle, -1}, "spruce_log")
  builder:engine{-3, 1, 5}
  write_sign(builder, {3, 1, 5}, "Put a block on\nthe arm's tip.\nThe lever fires.")
  write_sign(builder, {-3, 1, 7}, "Lever back. Haul\nuntil the latch\nis green, then\npay 15 m out.")
end

local function build_arm(builder)
  local world = builder.world
  builder:place({0, axle, 0}, "iron_block")
  builder:fill({0, axle, -1}, {0, axle, 3}, "oak_log[axis=z]")
  builder:fill({-1, axle - 1, -3}, {1, axle, -2}, "iron_block")
  builder:fill({0, axle, 4}, {0, axle, 10}, "oak_slab[type=top]")
  builder:place({0, axle, 11}, "latch[facing=south]")
  builder:place({0, axle + 1, 0}, "helm")
  -- A third latch holds the arm until it has its hinge. It stands on a block, so that it faces the counterweight.
  builder:place({4, axle, -1}, "spruce_log")
  builder:place({4, axle, -2}, "spruce_log")
  builder:place(brake, "latch[facing=west]")
  builder:set(brake, {reach = 1.5, on = true})
  builder:hold("chalk")
  for x = -1, 1, 2 do builder:click({x, axle, 0}, world, {sneak = true}) end
  for _, cell in ipairs{{-1, axle - 1, -3}, {1, axle, -3}, {0, axle + 1, 0}, {0, axle, 11}} do builder:click(cell) end
  local arm, helm = builder:assemble({0, axle + 1, 0}, "assemble_as_built")
  check.equal(arm:block_count(), 26)
  local function on_arm(x, z) return {helm[1] + x, helm[2] - 1, helm[3] + z} end
  builder:link("hinge", arm, on_arm(0, 0), "east", world, {3, axle + 1, 0}, "west")
  builder:link("rope", arm, on_arm(0, 7), "down", world, winch, "up")
  builder:set(on_arm(0, 11), {on = true, ground = false}, arm)
  builder:set(trigger, {on = true, reach = 0.3})
  builder:set(timer, {mode = "Delay: on once the input has lasted", seconds = 1.35})
  builder:wire(world, lever, world, trigger, {to = "Release"})
  builder:wire(world, lever, world, timer)
  builder:wire(world, timer, arm, on_arm(0, 11), {to = "Release"})
  local corner = on_arm(-1, -3)
  builder:fill({corner[1], helm[2], corner[3]}, {corner[1] + 2, helm[2], corner[3] + 1}, "iron_block", arm)
  builder:use(brake)
  return arm
end

-- `at` has the cells of the trigger and the winch. A click has the winch haul in, stop, pay out and stop by turns.
local function cock(builder, at)
  local world = builder.world
  builder:use(at.winch)
  for _ = 1, 1500 do
    if world:signal(at.trigger) == 1 then break end
    world:step(1)
  end
  check.equal(world:signal(at.trigger), 1, "the trigger has caught the arm")
  builder:use(at.winch)
  builder:use(at.winch)
  local rope = world:joints()[2]
  for _ = 1, 1000 do
    if rope:length() > 17 then break end
    world:step(1)
  end
  builder:use(at.winch)
end

local function load(builder, arm)
  local sling = find_one(arm, {-20, -20, -20}, {20, 20, 20}, "latch")
  local way = ({south = {0, 1}, north = {0, -1}, east = {1, 0}, west = {-1, 0}})[select(2, arm:get(sling)).facing]
  builder:place({sling[1] + way[1], sling[2], sling[3] + way[2]}, "stone", arm)
  builder.world:step(5)
end

-- Follows the newest group until it first comes down, and returns the place.
local function landing(world)
  for _ = 1, 300 do
    world:step(1)
    local groups = world:groups()
    local shot = groups[#groups]
    if shot:block_count() == 1 and shot:center()[2] < 2 and shot:velocity()[2] < -5 then return shot:center() end
  end
  error("nothing has been thrown", 2)
end

rig.showpiece("a player builds a trebuchet for export, throws a stone 60 m, and does it again", "flat", function(world, reload)
  local builder = Builder.new(world)
  build_frame(builder)
  local id = build_arm(builder):id()
  local at = {trigger = trigger, winch = winch}
  for shot = 1, 2 do
    cock(builder, at)
    load(builder, world:group(id))
    if shot == 1 then rig.export(world, "trebuchet", corners[1], {4, corners[2][2], corners[2][3]}) end
    builder:use(lever)
    world:step(12)
    world = reload()
    builder = Builder.new(world)
    local place = landing(world)
    print(("The stone has flown %.0f m"):format(-place[3]))
    assert(place[3] < -60 and math.abs(place[1]) < 3, ("it came down at %.1f, %.1f"):format(place[1], place[3]))
    builder:use(lever)
    if shot == 1 then world:step(500) end
  end
  check.equal(world:group(id):block_count(), 32)
end)

rig.showpiece("the shipped trebuchet throws as far when it is turned", "flat", function(world)
  world:paste(shipped, {0, 0, 0}, {turn = 1})
  world:step(40)
  local builder = Builder.new(world)
  local hub = world:joints()[1]:ends()
  builder:use(find_one(world, {0, 0, 0}, {20, 3, 20}, "lever"))
  local place = landing(world)
  assert(place[1] - hub[1] > 60, place[1] - hub[1])
end)
