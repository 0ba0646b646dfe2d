-- Coming loose and going back.
local check = require "check"
local right_click = require "right_click"

-- A helm takes a house of stone and dirt, and leaves the ground, the tree beside it and a build that it does not touch.
local world = unmoor.open{generator = "terrain", seed = "1"}
local player = world:join("wright")
local home = player:position()
local x, y, z = math.floor(home[1]), math.floor(home[2]), math.floor(home[3])
local a, b = {x - 12, y - 6, z - 12}, {x + 12, y + 20, z + 12}
local function census()
  local counts = {}
  for i, name in ipairs{"stone", "dirt", "sand", "grass_block", "oak_log", "oak_leaves", "air"} do counts[i] = world:count(a, b, name) end
  return table.concat(counts, " ")
end
world:set({x + 6, y + 18, z}, "glass")
local untouched = census()
local built = 0
for rise = 0, 2 do
  for _, side in ipairs{{1, 0, "stone"}, {2, 1, "dirt"}, {1, -1, "oak_log"}} do
    local p = {x + side[1], y + rise, z + side[2]}
    if world:get(p) == "air" then
      world:set(p, side[3])
      built = built + 1
    end
  end
end
world:set({x, y + 2, z - 1}, "helm")
local before = census()
world:step(2)
right_click(world, player, {x + 0.5, y + 2.3, z - 0.5})
check.equal(player:menu(), "helm")
player:order("assemble_as_built")
check.equal(world:groups()[1]:block_count(), built + 1)
check.equal(census(), untouched)
world:step(10)
player:order("undo")
check.equal(#world:groups() .. " " .. census(), "0 " .. before)

-- From the helm a stone hull is trimmed, floats, and is moored with its crew. It can be put back for two minutes.
world = unmoor.open{generator = "ocean"}
world:fill({0, 0, 0}, {6, 1, 4}, "stone")
world:set({1, 2, 2}, "helm")
world:set({5, 2, 2}, "red_bed[facing=north]")
world:set({5, 2, 1}, "red_bed[facing=north,part=head]")
player = world:join("skipper", {at = {3.5, 2, 2.5}})
player:set_mode("creative")
right_click(world, player, {5.5, 2.5, 2.5})
right_click(world, player, {1.5, 2.6, 2.5})
player:order("assemble")
player:set_mode("survival")
local ship = world:groups()[1]
world:step(2400)
check.equal(player:standing_on(), ship)
assert(ship:center()[2] > -1.5 and player:menu() == "helm")
world:step(1)
player:order("undo")
assert(ship:alive())
local deck = player:position()
player:order("moor")
world:step(20)
check.equal(ship:alive(), false)
check.near(player:position(), deck, 0.6)
check.equal(player:health() + player:corrections(), 20)
player:teleport({3.5, 60, 2.5})
world:step(60)
player:respawn()
check.near(player:position(), {5.5, 1.56, 2.5}, 0.05)

-- A build that reaches over many sections that are not loaded takes some ticks to measure, and is assembled whole in one.
local folder <close> = require("helpers").scratch()
world = unmoor.open{generator = "flat", path = folder.path}
for _, tip in ipairs{{700, 0, 0}, {0, 0, 700}} do world:fill({0, 0, 0}, tip, "oak_planks") end
world:set({0, 1, 0}, "helm")
world:close()
world = unmoor.open{path = folder.path, unload = true}
player = world:join("surveyor", {at = {2.5, 1, 0.5}, operator = false})
right_click(world, player, {0.5, 1.5, 0.5})
-- What the preview has loaded leaves memory again.
world:step(300)
player:order("assemble", {wait = false})
world:step(1)
check.equal(#world:groups(), 0)
world:set({0, 0, 5}, "air")
world:step(10)
check.equal(world:groups()[1]:block_count(), 701 + 4 + 1)
player:order("undo")
right_click(world, player, {0.5, 1.5, 0.5})
player:order("assemble")
check.equal(#world:groups(), 1)
world:close()

-- A large hull is surveyed while the ticks go on, again if it changes meanwhile, and comes out as it would at once.
local masses = {}
for _, wait in ipairs{true, false} do
  world = unmoor.open{generator = "ocean"}
  world:fill({0, -4, 0}, {99, 2, 59}, "oak_planks")
  world:fill({1, 2, 1}, {98, 2, 58}, "air")
  world:set({0, 3, 0}, "helm")
  if wait then world:fill({10, -3, 10}, {14, 1, 50}, "air") end
  player = world:join("builder", {at = {2.5, 3, 0.5}, operator = false})
  right_click(world, player, {0.5, 3.5, 0.5})
  player:order("assemble", {wait = wait})
  if not wait then
    world:step(5)
    check.equal(#world:groups(), 0)
    world:fill({10, -3, 10}, {14, 1, 50}, "air")
  end
  world:step(40)
  ship = world:groups()[1]
  masses[#masses + 1] = ship:mass()
  ship:fill({20, 1, 10}, {24, 5, 50}, "air")
  player:order("trim", {wait = wait})
  world:step(40)
  masses[#masses + 1] = ship:mass()
  player:order("undo", {wait = wait})
  world:step(40)
  check.equal(#world:groups() + world:count_fluid({0, -4, 0}, {99, 2, 59}), 0)
end
check.near({masses[3], masses[4]}, {masses[1], masses[2]}, 1)

-- Undoing leaves a hold dry, and is refused while someone is where the boat was.
world = unmoor.open{generator = "ocean"}
world:fill({0, -3, 0}, {6, 0, 4}, "oak_planks")
world:fill({1, -2, 1}, {5, 0, 3}, "air")
player = world:join("owner", {at = {20, 0, 0}})
player:say("/assemble 0 -3 0 6 0 4")
world:groups()[1]:drive({0, 0, 20}, {0, 0, 0})
world:step(20)
player:teleport({0.5, -2, 2.5})
assert(player:say("/undo"):find("owner is in the way"))
player:teleport({20, 0, 0})
player:say("/undo")
check.equal(world:count_fluid({0, -3, 0}, {6, 0, 4}) .. " " .. world:count_fluid({7, -3, 0}, {7, -1, 4}), "0 15")

-- A raft with every kind of full container, one of them held open, is assembled and moored 100 times.
world = unmoor.open{generator = "flat"}
world:fill({28, 0, 28}, {39, 0, 33}, "oak_planks")
local holders = {}
for _, name in ipairs(unmoor.blocks()) do
  world:set({0, 5, 0}, name)
  if pcall(world.inventory, world, {0, 5, 0}) then holders[#holders + 1] = name end
  world:set({0, 5, 0}, "air")
end
assert(#holders >= 8)
local function place_of(i) return {27 + i, 1, 29} end
local function cargo()
  local counts = {}
  for i = 1, #holders do counts[i] = world:inventory(place_of(i)):count("sand") + world:inventory(place_of(i)):count("glass") end
  return table.concat(counts, " ")
end
for i, name in ipairs(holders) do
  world:set(place_of(i), name)
  local slots = world:inventory(place_of(i))
  while pcall(slots.add, slots, "sand", 1) do end
  if name == "chest" then
    player = world:join("purser", {at = {place_of(i)[1] + 0.5, 1, 31.5}})
    right_click(world, player, {place_of(i)[1] + 0.5, 1.5, 29.9})
  end
end
local stowed = cargo()
player:click("block", 1)
for _ = 1, 100 do
  local raft = world:assemble({28, 0, 28}, {39, 1, 33})
  world:step(2)
  player:click("block", 1)
  raft:moor()
  world:step(2)
  player:click("block", 1)
end
check.equal(player:menu(), "storage")
player:click("block", 1)
check.equal(cargo(), stowed)
check.equal(#world:entities() + #world:groups() + player:count("sand"), 0)

-- A cabin across the corner of four sections is turned a quarter to the left, and moored.
world = unmoor.open{generator = "flat"}
world:fill({28, 0, 28}, {35, 0, 35}, "oak_planks")
world:fill({28, 1, 32}, {29, 2, 32}, "stone")
local fittings = {
  {{31, 1, 30}, "oak_door[facing=east]", "north"}, {{31, 2, 30}, "oak_door[facing=east,half=upper]", "north"},
  {{31, 1, 34}, "blue_bed[facing=east]", "north"}, {{32, 1, 34}, "blue_bed[facing=east,part=head]", "north"},
  {{28, 2, 31}, "wall_torch[facing=north]", "west"}, {{29, 2, 31}, "oak_wall_sign[facing=north]", "west"},
  {{32, 1, 31}, "birch_sign[facing=south]", "east"},
}
for _, each in ipairs(fittings) do world:set(each[1], each[2]) end
world:set_sign_text({29, 2, 31}, "Port")
local cabin = world:assemble({28, 0, 28}, {35, 2, 35})
cabin:drive({0, 0, 0}, {0, math.pi / 2, 0})
world:step(20)
local ends = {}
for i, each in ipairs(fittings) do ends[i] = cabin:to_world({each[1][1] - 27.5, each[1][2] + 0.5, each[1][3] - 27.5}) end
local blocks = cabin:block_count()
cabin:moor()
world:step(20)
check.equal(21 * 4 * 21 - world:count({20, 0, 20}, {40, 3, 40}, "air"), blocks)
for i, each in ipairs(fittings) do
  local name, properties = world:get(ends[i])
  check.equal(name .. " " .. properties.facing, each[2]:match("[%w_]+") .. " " .. each[3])
end
check.equal(world:sign_text(ends[6]) .. #world:entities(), "Port0")

-- Mining through a bridge leaves its miner standing on the piece that falls away, with no jolt.
world = unmoor.open{generator = "void", mode = "creative"}
world:fill({0, 0, 0}, {12, 0, 0}, "oak_planks")
local bridge = world:assemble({0, 0, 0}, {12, 0, 0})
bridge:drive({0, 0, 0}, {0, 0, 0})
world:rule("gravity", 0)
player = world:join("sapper", {at = {1.5, 1, 0.5}, latency_ms = 100})
world:step(10)
bridge:drive({20, 0, 0}, {0, 0, 0})
world:step(40)
player:look_at(bridge:to_world({3.5, 1, 0.5}))
player:input{attack = true}
world:step(1)
player:input{}
world:step(12)
local piece = world:groups()[2]
check.equal(piece:block_count() .. " " .. bridge:block_count(), "3 9")
check.equal(player:standing_on(), piece)
check.near(piece:to_local(player:position()), {1.5, 1, 0.5}, 0.3)

-- A scaffold that is spread too thin is refused, and stays as it is. It has 7,744 cubes of 8 blocks a side.
world = unmoor.open{generator = "flat"}
for z = 0, 696, 8 do world:fill({0, 0, z}, {703, 0, z}, "oak_planks") end
world:fill({0, 0, 0}, {0, 0, 696}, "oak_planks")
world:set({0, 1, 0}, "helm")
player = world:join("rigger", {at = {2.5, 1, 0.5}})
right_click(world, player, {0.5, 1.5, 0.5})
player:order("assemble")
world:step(100)
check.equal(#world:groups() .. " " .. world:get{703, 0, 696}, "0 oak_planks")
