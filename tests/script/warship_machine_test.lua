-- A steam gunboat that a survival player builds and fights. `-- export` writes its blueprint.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local gunnery = require "gunnery"
local rig = require "part_rig"

local blueprint = rig.blueprint("warship")

-- It faces north, and its keel lies on the water.
local function build_hull(builder)
  -- Half the beam at each station, from the bow to the stern.
  local beams = {[-8] = 0, [-7] = 1, [-6] = 2, [7] = 2}
  local function beam(z) return z >= -8 and z <= 7 and (beams[z] or 3) or -1 end
  builder:fill({-2, 0, -5}, {2, 0, 6}, "dark_oak_planks")
  builder:fill({-1, 0, -6}, {1, 0, -6}, "dark_oak_planks")
  builder:place({0, 0, -7}, "dark_oak_planks")
  -- A block of the lowest strake needs one beside it to be placed against.
  builder:place({0, 1, -7}, "dark_oak_planks")
  for y = 1, 2 do
    for z = -8, 7 do
      local inner = math.min(beam(z), beam(z - 1) + 1, beam(z + 1) + 1)
      inner = math.max(0, inner - ((z < -4 or z > 5) and 1 or 0))
      local block = y == 1 and "dark_oak_planks" or "spruce_planks"
      builder:fill({inner, y, z}, {beam(z), y, z}, block)
      builder:fill({-beam(z), y, z}, {-inner, y, z}, block)
    end
  end
  for z = -8, 7 do builder:fill({-beam(z), 3, z}, {beam(z), 3, z}, "oak_planks") end
end

-- The groups that have such blocks, with their cells.
local function find_all(world, name)
  local found = {}
  for _, group in ipairs(world:groups()) do
    local low, high = group:bounds()
    for x = low[1], high[1] do for y = low[2], high[2] do for z = low[3], high[3] do
      if group:get{x, y, z} == name then found[#found + 1] = {group = group, cell = {x, y, z}} end
    end end end
  end
  return found
end

local function write(builder, cell, words)
  builder:place(cell, "spruce_sign")
  builder:use(cell)
  builder.player:write_sign(words)
end

local function build(world)
  local builder = Builder.new(world)
  world:set({0, 0, 0}, "dark_oak_planks")
  build_hull(builder)
  for _, x in ipairs{-1, 1} do builder:place({x, 0, 7}, "propeller[facing=south]") end
  builder:place({0, 0, 7}, "rudder[facing=south]")
  builder:engine{0, 4, 6}
  builder:fill({0, 5, 6}, {0, 6, 6}, "black_terracotta")
  builder:place({0, 7, 6}, "red_terracotta")
  local helm = {0, 4, 3}
  builder:place(helm, "helm[facing=north]")
  -- The guns point 10° above the look, so that the view from behind is over the ship and not through it.
  local raise = {0, 4, 5}
  builder:place(raise, "calculator")
  builder:set(raise, {b = 10})
  builder:wire(world, helm, world, raise, {from = "Look up (degrees)"})

  for key, side in ipairs{-1, 1} do
    -- This turns the look from the helm into a traverse for that side.
    local sum = {side, 4, 6}
    builder:place(sum, "calculator")
    builder:set(sum, {b = -90 * side})
    builder:wire(world, helm, world, sum, {from = "Look right (degrees)"})
    for z = 0, 2, 2 do builder:place({3 * side, 4, z}, "barrel") end
    for z = -1, 3, 2 do
      local gun = {3 * side, 4, z}
      builder:place(gun, side < 0 and "cannon[facing=west]" or "cannon[facing=east]")
      builder:wire(world, helm, world, gun, {from = "Key " .. key})
      builder:wire(world, raise, world, gun, {to = "Elevation (degrees)"})
      builder:wire(world, sum, world, gun, {to = "Traverse (degrees)"})
    end
    builder:fill({3 * side, 4, 4}, {3 * side, 4, 6}, "spruce_fence")
    builder:place({3 * side, 5, 6}, "lantern")
    builder:fill({3 * side, 4, -3}, {3 * side, 4, -2}, "spruce_fence")
    builder:fill({4 * side, 2, 4}, {4 * side, 3, 4}, "ladder")
  end

  builder:fill({0, 3, -10}, {0, 3, -9}, "stripped_spruce_log[axis=z]")
  builder:place({0, 4, -4}, "bearing[facing=up]")
  builder:place({0, 5, -4}, "spruce_planks")
  builder:fill({-1, 5, -5}, {1, 5, -4}, "spruce_planks")
  builder:place({0, 6, -5}, "chest")
  for _, x in ipairs{-1, 1} do builder:place({x, 6, -5}, "cannon[facing=north]") end
  builder:place({0, 6, -4}, "seat[facing=north]")
  write(builder, {-1, 4, 1}, "Fill the barrels with\ngunpowder and shot.\nAt the helm, look to aim\n1: port, 2: starboard")
  write(builder, {1, 4, -1}, "Turret: fill its chest.\nSit, steer to turn it,\nlook to aim,\nclick to fire.")

  builder:assemble(helm)
  world:step(100)
  -- The first click sets the turret loose and turns it, and the second stops it.
  for _ = 1, 2 do
    local bearing = find_all(world, "bearing")[1]
    builder:use(bearing.cell, bearing.group)
  end
  world:step(60)
  return builder
end

local function powder_in(world, name)
  local sum = 0
  for _, store in ipairs(find_all(world, name)) do sum = sum + store.group:inventory(store.cell):count("gunpowder") end
  return sum
end

local function work(world, reload, builder)
  for _, name in ipairs{"barrel", "chest"} do
    for _, store in ipairs(find_all(world, name)) do
      for _, item in ipairs{"round_shot", "gunpowder"} do builder:stock(store.cell, item, 8, store.group) end
    end
  end
  local helm = find_all(world, "helm")[1]
  local ship, captain = helm.group, builder.player
  assert(craft.tilt(ship) < 2 and ship:flooded() == 0, "it lists by " .. craft.tilt(ship))
  builder:use(helm.cell, ship)
  local start = ship:center()
  captain:input{forward = 1}
  world:step(100)
  assert(craft.distance(ship:center(), start) > 8, "it does not steam")

  -- A broadside to starboard, at a palisade, with a reload while the shots are in the air.
  local heading = ship:heading()
  local right, at = {math.cos(math.rad(heading)), 0, math.sin(math.rad(heading))}, ship:center()
  local x, z = math.floor(at[1] + 45 * right[1]), math.floor(at[3] + 45 * right[3])
  local dx, dz = math.abs(right[1]) > 0.5 and 0 or 24, math.abs(right[1]) > 0.5 and 24 or 0
  local low, high = {x - dx, 0, z - dz}, {x + dx, 6, z + dz}
  world:fill({low[1], -40, low[3]}, {high[1], -1, high[3]}, "stone")
  world:fill(low, high, "oak_planks")
  gunnery.look(captain, heading + 90, -7)
  world:step(8)
  check.equal(#captain:arcs(), 6)
  captain:input{forward = 1, keys = {2}}
  world:step(4)
  check.equal(#world:entities("round_shot"), 3)
  local id = ship:id()
  world = reload()
  builder = Builder.new(world)
  ship, captain = world:group(id), builder.player
  world:step(20)
  assert(world:count(low, high, "air") >= 3, "the broadside missed")
  check.equal(powder_in(world, "barrel"), 4 * 8 - 3)
  if not captain:seat() then builder:use(helm.cell, ship) end
  gunnery.look(captain, heading - 90, -7)
  captain:input{keys = {1}}
  world:step(5)
  check.equal(powder_in(world, "barrel"), 4 * 8 - 6)
  captain:input{sneak = true}
  world:step(100)

  local seat = find_all(world, "seat")[1]
  assert(seat.group ~= ship, "the turret is not loose")
  builder:use(seat.cell, seat.group)
  local function bearing() return (seat.group:heading() - ship:heading() + 180) % 360 - 180 end
  local before = bearing()
  captain:input{right = 1}
  world:step(40)
  captain:input{}
  world:step(20)
  assert(bearing() - before > 30, "the turret has turned by " .. bearing() - before)
  gunnery.look(captain, seat.group:heading(), 5)
  world:step(8)
  check.equal(#captain:arcs(), 2)
  gunnery.click(world, captain, "attack")
  check.equal(powder_in(world, "chest"), 6)
  assert(craft.tilt(ship) < 5)
end

rig.showpiece("a player builds a warship for export, and fights it", "ocean", function(world, reload)
  local builder = build(world)
  rig.export(world, "warship", find_all(world, "helm")[1].group)
  check.equal(#find_all(world, "cannon"), 8)
  work(world, reload, builder)
end)

rig.showpiece("the blueprint works too", "ocean", function(world, reload)
  world:paste(blueprint, {0, -1, 0}, {group = true, turn = 1})
  world:step(120)
  work(world, reload, Builder.new(world))
end)
