-- Structures in generated land: each ground's rules hold, trees give way whole, and order changes nothing.
local check = require "check"

local function block_of(block)
  return function(site) site:fill({-6, 0, -6}, {6, site:random(3, 6), 6}, block) end
end
unmoor.register_structure("t:lodge", {where = {biomes = {"forest", "dark_forest", "birch_forest", "taiga"}, spacing = 256},
                                      radius = 6, build = block_of("bricks")})
unmoor.register_structure("t:quay", {where = {on = "shore", depth = {2, 30}, spacing = 512}, radius = 16,
                                     build = function(site) site:fill({0, 0, -16}, {0, 0, 0}, "iron_block") end})
unmoor.register_structure("t:vault", {where = {on = "underground", height = {-60, -40}, spacing = 288}, radius = 6,
                                      layouts = {block_of("gold_block"), {build = block_of("lapis_block"), weight = 2}}})
unmoor.register_structure("t:cloud", {where = {on = "sky", distance = {600, 5000}, spacing = 320}, radius = 6,
                                      build = block_of("white_wool")})
unmoor.register_structure("t:reef", {where = {on = "seabed", depth = {10, 20}, spacing = 224}, radius = 6,
                                     build = block_of("prismarine")})

local function add(p, x, y, z) return {p[1] + x, p[2] + y, p[3] + z} end
local home = {0, 0, 0}
local world = unmoor.open{seed = 3}

local reef = assert(world:locate("reef", home))
local floor = world:surface(reef[1], reef[3])
assert(floor >= -20 and floor <= -10 and math.abs(reef[2] - floor) <= 4)
local cloud = assert(world:locate("cloud", home))
assert(math.sqrt(cloud[1] ^ 2 + cloud[3] ^ 2) >= 600 and cloud[2] >= 120 and cloud[2] <= 260)
check.equal(world:get(cloud), "white_wool")
check.equal(world:light(add(cloud, 0, -1, 0)) < 15, true, "it casts a shadow")
local vault = assert(world:locate("vault", home))
assert(vault[2] >= -60 and vault[2] <= -40 and world:surface(vault[1], vault[3]) >= vault[2] + 16)
assert(({gold_block = true, lapis_block = true})[world:get(vault)])

-- The quay begins on the last dry line, and ends over the sea.
local quay = assert(world:locate("quay", home))
assert(world:surface(quay[1], quay[3]) >= 0)
local ends = 0
for _, way in ipairs{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} do
  local tip = add(quay, 16 * way[1], 0, 16 * way[2])
  if world:get(tip) == "iron_block" then
    ends = ends + 1
    assert(world:surface(tip[1], tip[3]) <= -2 and world:surface(quay[1] + way[1], quay[3] + way[2]) < 0)
  end
end
check.equal(ends, 1)

-- The lodge has ground under all of it and sky over all of it, in a wood that still has trees.
local lodge = assert(world:locate("lodge", home))
check.equal(world:count(add(lodge, -6, 0, -6), add(lodge, 6, 3, 6), "bricks"), 13 * 13 * 4)
check.equal(world:count(add(lodge, -6, -1, -6), add(lodge, 6, -1, 6), "air"), 0)
local a, b = add(lodge, -6, 0, -6), add(lodge, 6, 50, 6)
check.equal(world:count(a, b, "air") + world:count(a, b, "bricks"), 13 * 13 * 51)
local wood = {}
for _, name in ipairs(unmoor.blocks()) do
  if name:find("^[a-z_]+_log$") and not name:find("^stripped") then wood[#wood + 1] = name end
end
local function logs(from, to)
  local total = 0
  for _, name in ipairs(wood) do total = total + world:count(from, to, name) end
  return total
end
assert(logs(add(lodge, -28, 0, -28), add(lodge, 28, 4, 28)) > 0)
world:close()

local function hash_from(corner)
  world = unmoor.open{seed = 3}
  world:get(add(lodge, corner, 0, corner))
  world:load(add(lodge, -30, -8, -30), add(lodge, 30, 30, 30))
  local hash = world:hash()
  world:close()
  return hash
end
check.equal(hash_from(-30), hash_from(30))
