-- Structures that a script draws: how they are turned, how they fit the land, and their groups, hooks and loot.
local check = require "check"

local function add(p, x, y, z) return {p[1] + x, p[2] + y, p[3] + z} end
local function around(p, reach, down, up) return add(p, -reach, -down, -reach), add(p, reach, up, reach) end

unmoor.register_loot("t:coins", {always = {{item = "gold_ingot", count = 70}}})
unmoor.register_loot("t:mixed", {
  rolls = 200,
  entries = {{item = "coal", weight = 6}, {loot = "t:coins"}, {weight = 2}, {item = "iron_axe", wear = 0.5}},
})
check.fails("no loot table", unmoor.register_loot, "t:bad", {entries = {{loot = "t:none"}}})
check.fails("holds itself", unmoor.register_loot, "t:bad", {entries = {{loot = "t:bad"}}})
check.fails("more than 4096 draws", unmoor.register_loot, "t:bad", {rolls = 100, entries = {{loot = "t:mixed"}}})
check.fails("which is no item", unmoor.register_loot, "t:bad", {entries = {"ruby"}})

local heard, kept_site = {}, nil
unmoor.register_structure("t:sign_post", {
  where = {on = "land", spacing = 128},
  radius = 4,
  clear_trees = false,
  tags = {"landmark"},
  loot = "t:coins",
  build = function(site)
    kept_site = site
    site:fill({-1, 0, -1}, {1, 0, 1}, "bricks")
    site:set({2, 0, -3}, "oak_stairs[facing=north]")
    site:fill({-1, 1, 1}, {1, 1, 1}, "oak_fence")
    site:set({0, 1, 0}, "chest")
    site:set({0, 1, -1}, "oak_sign")
    site:sign({0, 1, -1}, "Here")
    site:mark("step", {2, 0, -3})
  end,
  on_generated = function(_, event) heard[#heard + 1] = event end,
})
unmoor.register_structure("t:jetty", {
  where = {on = "water", spacing = 160, depth = {20, 40}},
  radius = 12,
  build = function(site)
    site:pillar({0, 0, 0}, "oak_log")
    site:set({1, -2, 0}, "oak_stairs")
    site:fill({-6, -8, -6}, {-2, -4, -2}, "glass")
    site:fill({-5, -7, -5}, {-3, -5, -3}, "air", {dry = true})
    site:fill({2, -34, 2}, {3, -33, 3}, "air")
    local boat = site:group()
    boat:fill({5, 0, -3}, {9, 0, 3}, "oak_planks")
    boat:set({7, 1, 0}, "barrel")
    boat:loot({7, 1, 0}, "t:coins")
  end,
  on_generated = function(world, event)
    world.data.boats = (world.data.boats or 0) + #event.groups
    world:link(event.groups[1], nil, {kind = "rope", to = add(event.origin, 0, 0, 0)})
  end,
})
local never = {chance = 0}
unmoor.register_structure("t:too_wide", {where = never, radius = 2, build = function(site) site:set({3, 0, 0}, "stone") end})
unmoor.register_structure("t:meddler", {where = never, build = function() unmoor.blocks() end})
unmoor.register_structure("t:crane", {where = never, radius = 24, foundation = "none", build = function(site)
  site:fill({0, 0, 0}, {0, 5, 0}, "stone")
  site:fill({0, 6, 0}, {20, 6, 0}, "stone")
  site:set({0, 3, 1}, "glass")
end})
unmoor.register_structure("t:isle", {where = never, build = function(site)
  site:fill({-10, -12, -10}, {10, -1, 10}, "stone", {natural = true})
  site:fill({0, 0, 0}, {2, 2, 2}, "oak_planks")
  site:tree({-5, 0, -5}, "oak")
  site:set({10, -1, 10}, "water_source")
end, foundation = "none"})
unmoor.register_structure("t:stilts", {where = never, foundation = "cobblestone", turn = false, mirror = false,
                                       build = function(site) site:fill({0, 0, 0}, {1, 1, 1}, "bricks") end})

local function nothing() end
check.fails("already", unmoor.register_structure, "t:jetty", {build = nothing})
check.fails("needs a file", unmoor.register_structure, "t:x", {})
check.fails('no biome "moon"', unmoor.register_structure, "t:x", {build = nothing, where = {biomes = {"moon"}}})
check.fails('"depth" means nothing', unmoor.register_structure, "t:x", {build = nothing, where = {depth = 3}})
check.fails('"spacing" must be from 75', unmoor.register_structure, "t:x", {build = nothing, where = {spacing = 64}})
check.fails("no loot table", unmoor.register_structure, "t:x", {build = nothing, loot = "t:none"})

unmoor.register_structure("t:castle", {build = nothing})
unmoor.remove("structures", "t:castle")
unmoor.remove("structures", "t:castle")
check.fails("the name of a structure", unmoor.remove, "structures", "t:palace")

-- A generated site is where it was said to be, whole, with its hook called once.
local world = unmoor.open{generator = "flat", seed = 7}
local empty = world:hash()
local post, name = world:locate("landmark", {0, 0, 0})
assert(post)
check.equal(name, "t:sign_post")
check.equal(world:hash(), empty, "locating loads nothing")
check.equal(world:locate("jetty", {0, 0, 0}), nil, "there is no sea")
check.equal(world:locate("castle", {0, 0, 0}), nil)
check.equal(post[2], 0)
check.equal(world:get(post), "bricks")
check.equal(world:inventory(add(post, 0, 1, 0)):count("gold_ingot"), 70)
world:step(10)
check.equal(#heard, 1)
check.near(heard[1].origin, post, 0)
check.equal(world:get(heard[1].marks.step[1]), "oak_stairs")
check.near(world:locate("sign_post", post), post, 0)
assert(world:command("locate landmark 0 0 0"):find(("%d %d %d"):format(table.unpack(post)), 1, true))
check.fails("only while its layout", kept_site.set, kept_site, {0, 0, 0}, "stone")

-- Mirroring changes east and west, and then each turn takes north to east.
for i, case in ipairs{{0, false, 2, -3, "north"}, {1, false, 3, 2, "east"}, {2, true, 2, 3, "south"}, {3, true, -3, 2, "west"}} do
  local origin = {post[1], 60 - 10 * i, post[3]}
  world:place_structure("sign_post", origin, {turn = case[1], mirror = case[2]})
  local block, properties = world:get(add(origin, case[3], 0, case[4]))
  check.equal(block .. " " .. properties.facing, "oak_stairs " .. case[5])
end
check.equal(world:sign_text{post[1], 51, post[3] - 1}, "Here")
local _, fence = world:get{post[1], 51, post[3] + 1}
check.equal(("%s %s %s"):format(fence.east, fence.west, fence.south), "true true false")
world:step(6)
check.equal(#heard, 5)

local spot = add(post, 0, 0, 40)
check.fails("the structure's radius is 2", world.place_structure, world, "too_wide", spot)
check.fails("may only compute", world.place_structure, world, "meddler", spot)
check.fails("t:sign_post, t:jetty", world.place_structure, world, "castle", spot)

-- A foundation goes down to the ground, and a hill is cut away over the structure and nowhere else.
world:command(("structure stilts %d 3 %d"):format(spot[1] + 30, spot[3]))
local a, b = around(add(spot, 30, 0, 0), 4, 0, 8)
check.equal(world:count(a, b, "cobblestone"), 2 * 2 * 3)
world:place_structure("stilts", add(spot, 40, -5, 0))
a, b = around(add(spot, 40, -5, 0), 4, 0, 4)
check.equal(world:count(a, b, "air"), 2 * 2 * 3)

-- Stone reaches out 10 blocks by itself, yet an arm of 20 stands when its window is broken. So does an island that is dug into.
world:rule("world_load", true)
world:place_structure("crane", spot, {turn = 0, mirror = false})
local isle = add(spot, 0, 100, 0)
world:place_structure("isle", isle, {turn = 0, mirror = false})
world:step(2)
world:break_block(add(spot, 0, 3, 1))
world:break_block(add(isle, 0, 2, 0))
world:break_block(add(isle, 5, -1, 5))
world:step(120)
check.equal(#world:groups(), 0)
check.equal(world:count(add(spot, 0, 6, 0), add(spot, 20, 6, 0), "stone"), 21)
check.equal(world:count(isle, add(isle, 2, 2, 2), "oak_planks"), 26)
check.equal(world:get(add(isle, -5, 0, -5)), "oak_log")
check.equal(world:fluid(add(isle, 11, -4, 10)), "water", "its spring runs over the edge")

-- Of 200 draws, 6 in 10 are coal, and 1 in 10 each is coins and an axe. The bounds are four standard deviations.
local totals = {}
for _, stack in ipairs(world:loot("t:mixed", {1, 2, 3})) do
  totals[stack.item] = (totals[stack.item] or 0) + stack.count
  assert(stack.count <= 64)
  if stack.item == "iron_axe" then check.equal(stack.wear, unmoor.definition("items", "iron_axe").durability // 2) end
end
check.near(totals.coal, 120, 28)
check.equal(totals.gold_ingot % 70, 0)
check.near(totals.gold_ingot // 70, 20, 17)
check.near(totals.iron_axe, 20, 17)
local function listed(p)
  local words = {}
  for i, stack in ipairs(world:loot("t:mixed", p)) do words[i] = stack.item end
  return table.concat(words, " ")
end
check.equal(listed{1, 2, 3}, listed{1, 2, 3})
assert(listed{1, 2, 3} ~= listed{1, 2, 4})
local chest = add(spot, 5, 0, 5)
world:set(chest, "chest")
world:inventory(chest):add("stick", 3)
world:fill_loot(chest, "t:coins")
check.equal(world:inventory(chest):count("gold_ingot") + world:inventory(chest):count("stick"), 73)
check.fails("holds no items", world.fill_loot, world, spot, "t:coins")
world:close()

-- At sea, the water is where it belongs from the start, and a group lies afloat.
world = unmoor.open{generator = "ocean", seed = 7}
local jetty = assert(world:locate("jetty", {0, 0, 0}))
a, b = around(jetty, 12, 34, -1)
local water = 25 * 25 * 32 - 32 - 5 * 5 * 5 + 2 * 2 * 2
check.equal(world:count(a, b, "oak_log"), 32)
check.equal(world:count_fluid(a, b), water)
world:step(60)
check.equal(world:count_fluid(a, b), water)
check.equal(world.data.boats, 1)
local boat = world:groups()[1]
check.equal(boat:block_count(), 5 * 7 + 1)
check.near(boat:center()[2], -0.2, 0.6)
check.equal(boat:inventory(boat:to_local(add(boat:center(), 0, 1, 0))):count("gold_ingot"), 70)
check.equal(#world:joints(), 1)
