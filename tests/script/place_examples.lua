-- The mods `wrecks` and `tempered`. With a folder as its argument, it also takes pictures.
local check = require "check"
local right_click = require "right_click"

local function add(p, x, y, z) return {p[1] + x, p[2] + y, p[3] + z} end

local world = unmoor.open{generator = "flat"}
local player = world:join("glazier", {at = {0.5, 0, 6}})
world:fill({-3, 0, 0}, {0, 2, 0}, "glass")
world:fill({1, 0, 0}, {3, 2, 0}, "glass_pane")
player:look_at{0.5, 1.5, 0}
if arg[1] then player:screenshot(arg[1] .. "/tempered.png", {hud = false, distance = 32, width = 640, height = 360}) end
player:teleport{0.5, 0, 20}
world:explode({0.5, 1.5, 1.5}, 4)
world:step(2)
check.equal(world:get{0, 1, 0}, "glass")
check.equal(world:get{1, 1, 0}, "air")
check.equal(#unmoor.definitions("recipes", "tnt"), 0)
world:close()

local sizes = {}
for seed = 1, 2 do
  world = unmoor.open{seed = seed}
  local wreck = assert(world:locate("wrecks:wreck", {0, 0, 0}))
  local a, b = add(wreck, -20, -2, -20), add(wreck, 20, 22, 20)
  check.equal(world:count(a, b, "chest") + world:count(a, b, "helm"), 2)
  sizes[seed] = world:count(a, b, "oak_planks") + world:count(a, b, "spruce_planks")
  assert(sizes[seed] > 200)
  check.equal(world:fluid(add(wreck, 0, 3, 0)), "water_source", "her hold is flooded")

  -- The chest and the helm lie on her keel's line, whichever way she was turned.
  local found = {}
  for along = -15, 15 do
    for y = 6, 9 do
      for _, p in ipairs{add(wreck, along, y, 0), add(wreck, 0, y, along)} do found[world:get(p)] = p end
    end
  end
  assert(world:inventory(found.chest):count("gold_ingot") >= 2)
  player = world:join("diver", {at = add(found.helm, 0.5, 1.2, 0.5)})
  player:set_mode("creative")
  if arg[1] then
    player:teleport(add(wreck, 15, 12, 15))
    player:look_at(add(wreck, 0, 4, 0))
    player:screenshot(("%s/wreck-%d.png"):format(arg[1], seed), {hud = false, distance = 64, width = 800, height = 450})
    player:teleport(add(found.helm, 0.5, 1.2, 0.5))
  end
  if seed == 1 then
    local sand = world:count(a, b, "sand")
    right_click(world, player, add(found.helm, 0.5, 0.5, 0.5))
    player:order("assemble_as_built")
    world:step(5)
    assert(world:groups()[1]:block_count() > sizes[seed])
    check.equal(world:count(a, b, "chest") + world:count(a, b, "helm"), 0)
    check.equal(world:count(a, b, "sand"), sand)
  end
  world:close()
end
assert(sizes[1] ~= sizes[2])
