-- A windmill that powers a pump, which lifts a pond into a glass standpipe. With `-- export` it writes its blueprint.
local Builder = require "builder"
local check = require "check"
local rig = require "part_rig"

local blueprint = rig.blueprint("windmill")
local hub, pump = {0, 7, 3}, {4, 6, -1}

local function ring(builder, a, b, block)
  builder:fill(a, {b[1], b[2], a[3]}, block)
  builder:fill({a[1], a[2], b[3]}, b, block)
  builder:fill(a, {a[1], b[2], b[3]}, block)
  builder:fill({b[1], a[2], a[3]}, b, block)
end

local function sign(builder, cell, facing, words)
  builder:place(cell, ("oak_wall_sign[facing=%s]"):format(facing), nil, "oak_sign")
  if not builder.player:form() then builder:use(cell) end
  builder.player:answer("text", words)
  builder.player:close_menu()
end

local function build(builder)
  ring(builder, {-1, 0, -1}, {1, 1, 1}, "cobblestone")
  ring(builder, {-1, 2, -1}, {1, 7, 1}, "birch_planks")
  builder:fill({-1, 8, -1}, {1, 8, 1}, "bricks")
  builder:place({0, 9, 0}, "bricks")
  builder:place({0, 7, 2}, "generator[facing=south]")
  builder:place(hub, "spruce_planks")
  for _, way in ipairs{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} do
    local function at(out, aside) return {way[1] * out - way[2] * aside, 7 + way[2] * out + way[1] * aside, 3} end
    for out = 1, 5 do builder:place(at(out, 0), "spruce_fence") end
    for aside = 1, 2 do
      for out = 1 + aside, 5 do builder:place(at(out, aside), out == 5 and "red_wool" or "white_wool") end
    end
  end

  ring(builder, {3, 0, -3}, {5, 0, 1}, "cobblestone")
  for z = -2, 0, 2 do
    builder:hold("water_bucket", 1)
    builder:click({4, -1, z}, nil, {face = "up"})
  end
  builder:place({6, 0, -1}, "cobblestone")
  for _, side in ipairs{{6, -1}, {5, 0}, {5, -2}} do builder:fill({side[1], 1, side[2]}, {side[1], 5, side[2]}, "glass") end
  builder:place({3, 1, -1}, "cobblestone")
  builder:fill({4, 1, -1}, {4, 5, -1}, "copper_block")
  builder:place(pump, "pump[facing=east]")
  builder:set(pump, {on = true, pours = true})
  sign(builder, {0, 1, -2}, "north", "The wind turns the\ngenerator, which powers\nall within 16 m.")
  sign(builder, {4, 0, -4}, "north", "Right-click the pump\nto switch it off, or to\nlet its water go.")
  builder:use{0, 7, 2}
end

-- How many cells under the pump's spout are full.
local function level(world, spout)
  local full = 0
  for depth = 1, 5 do
    if world:fluid{spout[1], spout[2] - depth, spout[3]} == "water_source" then full = full + 1 end
  end
  return full
end

-- The m³ that a pump lifts in ten seconds of a wind, once the sails have come up to speed.
local function lifted_in(world, cell, wind)
  world:wind(wind)
  world:step(200)
  local before = world:signal(cell, "lifted")
  world:step(200)
  return world:signal(cell, "lifted") - before
end

rig.showpiece("a player builds a windmill that lifts water, and may export it", "flat", function(world, reload)
  world:wind{0, 0, 0}
  local builder = Builder.new(world)
  build(builder)
  world:step(60)
  check.equal(level(world, {5, 6, -1}), 0, "in a calm")
  rig.export(world, "windmill", {-6, 0, -4}, {6, 13, 3})
  builder:open_panel(pump)
  world:step(3)
  assert(builder.player:widget("power_supply").text:find("No wind or water", 1, true))
  builder.player:leave()

  world:wind{0, 0, -9}
  world:step(100)
  world = reload()
  world:step(500)
  check.equal(level(world, {5, 6, -1}), 5)
  assert(not world:fluid{5, 6, -1} and not world:fluid{7, 0, -1}, "the standpipe has run over")

  Builder.new(world):set(pump, {pours = false})
  local gentle, strong = lifted_in(world, pump, {0, 0, -7}), lifted_in(world, pump, {0, 0, -12})
  assert(gentle >= 1 and strong > 2 * gentle, gentle .. " and " .. strong)
  check.equal(lifted_in(world, pump, {0, 0, 0}), 0)
end)

rig.showpiece("the shipped windmill works, turned a quarter", "flat", function(world)
  world:wind{9, 0, 0}
  world:paste(blueprint, {0, 0, 0}, {turn = 1})
  local cell = world:nearest_block({4, 6, 8}, 16, "pump")
  world:step(600)
  check.equal(level(world, {cell[1], cell[2], cell[3] + 1}), 5)
end)
