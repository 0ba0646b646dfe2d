-- A combine: a row of harvesters on wheels. With the argument "export" this writes its blueprint.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local rig = require "part_rig"

local blueprint = rig.blueprint("combine")
local first, last = {-3, 0, 0}, {3, 4, 7}

-- It faces north, and its reel turns while someone is at the helm.
local function build(builder)
  local world = builder.world
  builder:fill({-1, 0, 2}, {1, 0, 6}, "green_wool")
  builder:fill({-3, 0, 1}, {3, 0, 1}, "birch_planks")
  for _, z in ipairs{2, 6} do
    builder:place({-2, 0, z}, "wheel[facing=west]")
    builder:place({2, 0, z}, "wheel[facing=east]")
  end
  builder:fill({-1, 0, 7}, {1, 0, 7}, "smooth_stone_slab")
  for x = -3, 3 do builder:place({x, 0, 0}, "harvester[facing=north]") end
  builder:place({0, 1, 2}, "helm[facing=north]")
  builder:place({0, 1, 5}, "chest")
  builder:engine{0, 1, 6}
  for x = -1, 1, 2 do
    builder:fill({x, 1, 5}, {x, 1, 6}, "green_wool")
    builder:fill({x, 1, 4}, {x, 3, 4}, "birch_fence")
  end
  builder:fill({-1, 4, 2}, {1, 4, 4}, "birch_slab")
  builder:place({1, 1, 2}, "oak_sign")
  builder.player:write_sign("Assemble at the helm,\nand drive over ripe\ncrops. The harvest is\nin the chest.")
  for x = -3, 3 do builder:wire(world, {0, 1, 2}, world, {x, 0, 0}, {from = "Occupied"}) end
end

local function cell_of(group, block)
  local a, b = group:bounds()
  return group:find_blocks(a, b, block)[1]
end

-- Drives it over a field of 7 by 20 between two corners, until `progress` says that it is past.
local function reap(world, reload, builder, helm, a, b, progress)
  world:rule("random_tick_speed", 0)
  local soil_a, soil_b = {a[1], -1, a[3]}, {b[1], -1, b[3]}
  world:fill(soil_a, soil_b, "farmland[moisture=7]")
  world:fill(a, b, "wheat[age=7]")
  local combine = builder:assemble(helm, "assemble_as_built")
  local id = combine:id()
  builder:use(cell_of(combine, "helm"), combine)
  world:step(30)
  local has_reloaded = false
  for _ = 1, 200 do
    builder.player:input{forward = craft.speed(combine) < 4 and 1 or 0}
    world:step(2)
    if progress(combine:center()) > 25 then break end
    if progress(combine:center()) > 5 and not has_reloaded then
      world, has_reloaded = reload(), true
      builder, combine = Builder.new(world), world:group(id)
      if not builder.player:seat() then builder:use(cell_of(combine, "helm"), combine) end
    end
  end
  assert(progress(combine:center()) > 25)
  check.equal(combine:inventory(cell_of(combine, "chest")):count("wheat"), 140)
  check.equal(world:count(soil_a, soil_b, "farmland"), 140)
  local sown = world:find_blocks(a, b, "wheat")
  check.equal(#sown, 140)
  for _, cell in ipairs(sown) do check.equal(tostring(select(2, world:get(cell)).age), "0") end
  check.equal(#world:entities("item"), 0)
end

rig.showpiece("a player builds a combine for export, and reaps a field", "flat", function(world, reload)
  local builder = Builder.new(world)
  build(builder)
  rig.export(world, "combine", first, last)
  reap(world, reload, builder, {0, 1, 2}, {-3, 0, -23}, {3, 0, -4}, function(p) return -3 - p[3] end)
end)

rig.showpiece("the shipped combine reaps a field too", "flat", function(world, reload)
  world:paste(blueprint, {0, 0, -3}, {turn = 1})
  local helm = world:find_blocks({0, 0, -3}, {7, 4, 3}, "helm")[1]
  reap(world, reload, Builder.new(world), helm, {10, 0, -3}, {29, 0, 3}, function(p) return p[1] - 10 end)
end)
