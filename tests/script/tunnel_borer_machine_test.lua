-- A tunnel borer: a wall of drills on wheels. With the argument "export" this writes its blueprint.
local Builder = require "builder"
local check = require "check"
local rig = require "part_rig"

local blueprint = rig.blueprint("tunnel_borer")
local first, last = {-2, 0, 0}, {2, 3, 7}

-- It faces north. Its wheels are a row above its belly, so that the lowest drills skim the floor once it has risen.
local function build(builder)
  local world = builder.world
  -- The stone balances the drills.
  builder:fill({-1, 0, 6}, {1, 0, 7}, "stone_bricks")
  builder:fill({-1, 0, 1}, {1, 0, 5}, "spruce_planks")
  builder:fill({-2, 0, 1}, {2, 3, 1}, "spruce_planks")
  builder:fill({-1, 1, 2}, {1, 1, 7}, "spruce_planks")
  for _, z in ipairs{2, 7} do
    builder:place({-2, 1, z}, "wheel[facing=west]")
    builder:place({2, 1, z}, "wheel[facing=east]")
  end
  builder:place({0, 2, 4}, "helm[facing=north]")
  for z = 2, 3 do
    for x = -1, 1, 2 do builder:place({x, 2, z}, "chest") end
  end
  builder:engine{-1, 2, 7}
  builder:place({1, 2, 7}, "lantern")
  builder:place({1, 2, 5}, "lever[face=floor]")
  builder:place({0, 3, 2}, "oak_wall_sign[facing=south]", nil, "oak_sign")
  builder.player:write_sign("Assemble at the helm,\npull the lever to drill,\nand drive straight\ninto the hill.")
  for y = 0, 3 do
    for x = -2, 2 do builder:place({x, y, 0}, "drill[facing=north]") end
  end
  for y = 0, 3 do
    for x = -2, 2 do builder:wire(world, {1, 2, 5}, world, {x, y, 0}) end
  end
end

local function cell_of(group, block)
  local a, b = group:bounds()
  return group:find_blocks(a, b, block)[1]
end

-- Drives it into a hill of stone between two corners, until `depth` says that its tail is 20 m in.
local function bore(world, reload, builder, helm, a, b, depth)
  world:fill(a, b, "stone")
  local borer = builder:assemble(helm, "assemble_as_built")
  local id, blocks = borer:id(), borer:block_count()
  builder:use(cell_of(borer, "lever"), borer)
  builder:use(cell_of(borer, "helm"), borer)
  world:step(30)
  local has_reloaded = false
  for _ = 1, 120 do
    builder.player:input{forward = 1}
    world:step(20)
    if depth(borer:center()) > 24 then break end
    if depth(borer:center()) > 6 and not has_reloaded then
      world, has_reloaded = reload(), true
      builder, borer = Builder.new(world), world:group(id)
      world:step(2)
      if not builder.player:seat() then builder:use(cell_of(borer, "helm"), borer) end
    end
  end
  assert(depth(borer:center()) > 24, "it has stuck at " .. depth(borer:center()))
  check.equal(borer:block_count(), blocks)
  check.equal(builder.player:health(), 20)
  local held, low, high = 0, borer:bounds()
  for _, chest in ipairs(borer:find_blocks(low, high, "chest")) do held = held + borer:inventory(chest):count("cobblestone") end
  assert(held >= 20 * 5 * 4, held)
  check.equal(held, world:count(a, b, "air"), "what it dug")
  check.equal(world:count({a[1], -1, a[3]}, {b[1], -1, b[3]}, "air"), 0, "holes in the floor")
end

rig.showpiece("a player builds a borer for export, and digs a tunnel", "flat", function(world, reload)
  local builder = Builder.new(world)
  build(builder)
  rig.export(world, "tunnel_borer", first, last)
  bore(world, reload, builder, {0, 2, 4}, {-12, 0, -40}, {12, 8, -3}, function(p) return -2 - p[3] end)
end)

rig.showpiece("the shipped borer digs a tunnel too", "flat", function(world, reload)
  world:paste(blueprint, {0, 0, -2}, {turn = 1})
  local helm = world:find_blocks({0, 0, -2}, {7, 3, 2}, "helm")[1]
  bore(world, reload, Builder.new(world), helm, {10, 0, -12}, {47, 8, 12}, function(p) return p[1] - 10 end)
end)
