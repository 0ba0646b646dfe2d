-- A forklift whose driver raises the forks with key 1 and lowers them with key 2.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local rig = require "part_rig"

local function find_in(group, block)
  local low, high = group:bounds()
  for x = low[1], high[1] do for y = low[2], high[2] do for z = low[3], high[3] do
    if group:get{x, y, z} == block then return {x, y, z} end
  end end end
end

local function build(builder)
  local world = builder.world
  builder:fill({-1, 0, 0}, {1, 0, 4}, "yellow_concrete")
  builder:fill({-1, 0, 5}, {1, 0, 5}, "stone_bricks")
  for _, x in ipairs{-2, 2} do
    for _, z in ipairs{0, 5} do builder:place({x, 0, z}, x < 0 and "wheel[facing=west]" or "wheel[facing=east]") end
  end
  builder:place({0, 1, 1}, "yellow_concrete")
  builder:place({0, 1, 0}, "slider[facing=north]")
  for x = -1, 1, 2 do builder:fill({x, 1, 0}, {x, 4, 0}, "strut[axis=y]") end
  builder:fill({-1, 1, -1}, {1, 1, -1}, "spruce_planks")
  for x = -1, 1, 2 do builder:fill({x, 1, -4}, {x, 1, -2}, "spruce_slab[type=bottom]") end
  builder:place({0, 1, 3}, "seat[facing=north]")
  rig.sign(builder, {0, 1, 2}, "south", "1: forks up\n2: forks down")
  builder:engine{0, 1, 5}
  builder:place({1, 1, 2}, "helm[facing=south]")
  builder:set({0, 1, 0}, {least = -2, most = 3, speed = 1})
  builder:press({0, 1, 0}, "way")
  builder:wire(world, {0, 1, 3}, world, {0, 1, 0}, {from = "Key 1", to = "Drive (-1 to 1)"})
  builder:wire(world, {0, 1, 3}, world, {0, 1, 0}, {from = "Key 2", to = "Drive back"})
  local truck = builder:assemble({1, 1, 2}, "assemble_as_built")
  truck:break_block(find_in(truck, "helm"))
  builder:press(find_in(truck, "slider"), "take", truck)
  world:step(20)
  return truck
end

-- `ahead` is the way that the truck faces, along an axis.
local function work(builder, reload, truck, ahead)
  local world = builder.world
  local id, mast, seat = truck:id(), find_in(truck, "slider"), find_in(truck, "seat")
  local start = truck:to_world(rig.middle(mast))
  local function at(right, y, forward)
    return {math.floor(start[1] + ahead[1] * forward - ahead[3] * right), y, math.floor(start[3] + ahead[3] * forward + ahead[1] * right)}
  end
  local function way_to(p) return (p[1] - start[1]) * ahead[1] + (p[3] - start[3]) * ahead[3] end
  for right = -2, 2, 4 do world:fill(at(right, 0, 7), at(right, 0, 8), "oak_fence") end
  world:fill(at(-2, 1, 7), at(2, 1, 8), "oak_slab[type=top]")
  world:fill(at(0, 2, 7), at(0, 2, 8), "barrel")
  local crate = world:assemble(at(-2, 0, 7), at(2, 2, 8)):id()
  local low = world:group(crate):center()[2]
  world:fill(at(-3, 0, 17), at(3, 1, 21), "stone_bricks")

  builder:use(seat, truck)
  local player = builder.player
  local function forks_to(travel)
    local key = travel > world:group(id):signal(mast) and 1 or 2
    player:input{keys = {key}}
    rig.wait(world, 120, "the forks got there", function()
      return (travel - world:group(id):signal(mast)) * (key == 1 and 1 or -1) < 0.25
    end)
    player:input{}
    world:step(15)
  end
  local function drive_to(goal)
    rig.wait(world, 400, "the truck got there", function()
      local left = goal - way_to(world:group(id):to_world(rig.middle(mast)))
      local slow = craft.speed(world:group(id)) < math.min(1.5, 0.3 + math.abs(left))
      player:input{forward = slow and (left > 0 and 0.25 or -0.25) or 0}
      return math.abs(left) < 0.15
    end)
    player:input{jump = true}
    world:step(20)
  end
  world:step(30)
  forks_to(-1.5)
  drive_to(4.7)
  player:input{keys = {1}}
  world:step(30)
  world = reload()
  player = Builder.new(world).player
  world:step(5)
  forks_to(2)
  assert(world:group(crate):center()[2] > low + 2.3, "the crate is up")
  drive_to(14.7)
  forks_to(0.4)
  drive_to(10)
  local rest = world:group(crate):center()
  check.near(rest[2], low + 2, 0.05, "the crate's height")
  check.near(way_to(rest), 17.8, 0.8, "the crate's place")
  assert(craft.tilt(world:group(crate)) < 1)
end

rig.showpiece("a player builds a forklift for export, and sets a crate on a ledge", "flat", function(world, reload)
  local builder = Builder.new(world)
  local truck = build(builder)
  rig.export(world, "forklift", {-2, 0, -4}, {2, 5, 5})
  work(builder, reload, truck, {0, 0, -1})
end)

rig.showpiece("the forklift that ships works", "flat", function(world, reload)
  world:paste(rig.blueprint("forklift"), {40, 0, 40}, {turn = 1})
  world:step(20)
  local first, second = table.unpack(world:groups())
  local truck = find_in(first, "seat") and first or second
  work(Builder.new(world), reload, truck, {1, 0, 0})
end)
