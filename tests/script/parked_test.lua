-- Groups and entities that nobody is near leave memory, are still reached by scripts and commands, and come back whole.
local check = require "check"
local helpers = require "helpers"

--- Each group that is far from all others has a region of physics while it is in memory.
local function regions(world) return tonumber(world:command("stats"):match("(%d+) region")) end

local folder <close> = helpers.scratch()
local world = unmoor.open{path = folder.path, generator = "flat", unload = true}
local ids = {}
for i = 0, 299 do
  local cells = {{{0, 0, 0}, "oak_planks"}, {{0, 1, 0}, "chest"}}
  local boat = world:spawn_group(cells, {at = {i % 50 * 1000, 0, i // 50 * 1000}})
  boat:inventory{0, 1, 0}:add("diamond", 1 + i % 60)
  ids[i] = boat:id()
  if i % 20 == 19 then world:step(200) end
end
local noted = world:group(ids[7])
noted.data.name = "Swift"
local sheep = world:spawn("sheep", {-5000.5, 0, 0.5})
local rope = world:link(world:group(ids[9]), nil, {kind = "rope", at = {9000.5, 1, 0.5}, to = {9003.5, 0, 0.5}})
world:step(500)
check.equal(regions(world), 0)

-- The summary answers these.
check.equal(#world:groups(), 300)
check.equal(noted:alive(), true)
check.equal(noted:block_count(), 2)
check.equal(noted:kind(), "build")
check.equal(noted:asleep(), true)
check.near(noted:to_world{0.5, 0, 0.5}, {7000.5, 0, 0.5}, 0.05)
assert(world:command("list"):find("300 in all"))
check.equal(rope:alive(), true)
check.equal(#world:joints(), 1)
check.equal(regions(world), 0)

-- These load what they need, and it leaves again.
check.equal(world:group(ids[134]):inventory{0, 1, 0}:count("diamond"), 1 + 134 % 60)
check.equal(regions(world), 1)
check.near(rope:ends(), {9000.5, 1, 0.5}, 0.1)
check.equal(sheep:alive(), true)
noted.data.name = "Swifter"
world:step(400)
check.equal(regions(world), 0)
world:close()

world = unmoor.open{path = folder.path, unload = true}
check.equal(regions(world), 0)
check.equal(world:group(ids[7]).data.name, "Swifter")
check.equal(regions(world), 0)
local visitor = world:join("visitor", {at = {7000.5, 2.2, 3000.5}})
world:step(40)
assert(helpers.stands_on(visitor, world:group(ids[157])), "the boat was not there")
visitor:say("/teleport " .. ids[260])
world:step(40)
assert(helpers.distance(visitor:position(), {10000.5, 2, 5000.5}) < 8)

-- A player who leaves while aboard does not keep the boat in memory, and comes back on it.
visitor:teleport{10000.5, 2.2, 5000.5}
world:step(20)
visitor:leave()
world:step(400)
check.equal(regions(world), 0)
visitor = world:join("visitor")
world:step(10)
assert(helpers.stands_on(visitor, world:group(ids[260])))

visitor:teleport{-5000.5, 0, 8.5}
world:step(10)
check.equal(#world:entities("sheep"), 1)
world:command("clear " .. ids[3])
check.equal(world:group(ids[3]), nil)
world:close()
world = unmoor.open{path = folder.path, unload = true}
check.equal(#world:groups(), 299)
world:close()
