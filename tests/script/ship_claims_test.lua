-- Ships and land among players who are no operators.
local check = require "check"
local helpers = require "helpers"

local function join(world, name, at)
  local player = world:join(name, {at = at, operator = false})
  player:set_mode("creative")
  return player
end

local function dig(world, player, point)
  player:look_at(point)
  player:input{attack = true}
  world:step(2)
  player:input{}
  world:step(6)
end

local function order(world, player, what)
  player:order(what)
  world:step(10)
end

-- Ann builds a barge with a chest at sea, and assembles it at its helm.
local function launch(options)
  local world = unmoor.open(options or {generator = "ocean"})
  world:fill({100, -1, 0}, {108, 1, 4}, "oak_planks")
  world:fill({101, 0, 1}, {107, 1, 3}, "air")
  world:set({102, 0, 2}, "helm")
  world:set({106, 0, 2}, "chest")
  local ann = join(world, "ann", {104.5, 0, 2.5})
  helpers.click(world, ann, {102.5, 0.6, 2.5})
  order(world, ann, "assemble")
  world:step(100)
  return world, ann, world:groups()[1]
end

local function opens_chest(world, player, point)
  player:teleport{point[1] - 1.5, point[2], point[3]}
  world:step(10)
  helpers.click(world, player, point)
  local menu = player:menu()
  player:close_menu()
  return menu == "storage"
end

-- A ship is its builder's from the start: afloat, moored, after a reload, and afloat again.
do
  local folder <close> = helpers.scratch()
  local world, ann, ship = launch{generator = "ocean", path = folder.path}
  local bob = join(world, "bob", ship:to_world{4.5, 1, 1.5})
  local chest = ship:to_world{6.5, 1.5, 2.5}
  assert(not opens_chest(world, bob, chest) and opens_chest(world, ann, chest))
  assert(bob:say("/claim ship"):find("ann's"))
  assert(bob:say("/claim 4"):find("ann's ship lies there"))
  helpers.click(world, ann, ship:to_world{2.5, 1.6, 2.5})
  helpers.click(world, ann, ship:to_world{2.5, 1.6, 2.5})
  order(world, ann, "moor")
  check.equal(ship:alive(), false)
  world:close()

  world = unmoor.open{path = folder.path}
  ann, bob = join(world, "ann"), join(world, "bob")
  chest = {106.5, -0.5, 2.5}
  assert(not opens_chest(world, bob, chest) and opens_chest(world, ann, chest))
  assert(bob:say("/claim 4"):find("ann's ship is moored there"))
  assert(ann:say("/claims"):find("Your moored ship: x 100 to 108, z 0 to 4"))
  ann:say("/share bob")
  helpers.click(world, bob, {102.5, -0.4, 2.5})
  order(world, bob, "assemble")
  ann:say("/unshare bob")
  ship = world:groups()[1]
  assert(not opens_chest(world, bob, ship:to_world{6.5, 1.5, 2.5}))
  assert(not ann:say("/claims"):find("moored"))
  world:close()
end

-- A neighbour builds up to a ship in a claim, and digs his own block away. The ship stays where and whose it is.
do
  local world = unmoor.open{generator = "ocean"}
  world:fill({996, 0, -1}, {1004, 0, 1}, "oak_planks")
  world:set({1003, 1, 0}, "chest")
  world:fill({1008, -32, 0}, {1008, 0, 0}, "oak_planks")
  world:set({1007, 0, 0}, "oak_planks")
  local owner = join(world, "owner", {1000.5, 1, 0.5})
  assert(owner:say("/claim 4"):find("yours"))
  owner:leave()
  local thief = join(world, "thief", {1008.5, 1, 0.5})
  assert(thief:say("/claim 3"):find("yours"))
  world:fill({1005, 0, 0}, {1006, 0, 0}, "dirt")
  dig(world, thief, {1006.5, 0.9, 0.5})
  check.equal(world:get{1006, 0, 0}, "air", "his own block")
  world:step(60)
  check.equal(world:get{1003, 1, 0}, "chest")
  check.equal(#world:groups(), 0)
  assert(not opens_chest(world, thief, {1003.5, 1.5, 0.5}))
  world:close()
end

-- Sand neither joins nor weighs down a ship whose owner is away, or has a stranger near. Alone, she can load it so.
for _, case in ipairs{"away", "watched", "alone"} do
  local world, ann, ship = launch()
  local blocks, height = ship:block_count(), ship:center()[2]
  if case == "away" then ann:leave() end
  if case == "watched" then join(world, "bob", {104.5, 0, 30.5}) end
  for i = 1, 32 do
    local over = ship:to_world{2.5 + i % 5, 3, 1.5}
    world:set({over[1], 8, over[3]}, "sand")
    world:step(40)
    if case == "alone" then break end
  end
  check.equal(ship:block_count(), blocks + (case == "alone" and 1 or 0), case)
  check.near(ship:center()[2], height, 0.2, case)
  world:close()
end

-- A stranger nudges a raft by walking into it, and cannot walk it away. Its owner can.
for _, name in ipairs{"bob", "ann"} do
  local world = unmoor.open{generator = "flat"}
  world:fill({-10, -1, -10}, {60, -1, 10}, "ice")
  local sled = helpers.build(world, {2, 0, 0}, {2, 1, 0}, "white_wool")
  local ann = join(world, "ann", {2.5, 2, 0.5})
  world:step(10)
  assert(ann:say("/claim ship"):find("yours"))
  local pusher = name == "ann" and ann or join(world, name, {0.5, 0, 0.5})
  ann:teleport{0.5, 0, name == "ann" and 0.5 or 5.5}
  world:step(10)
  for _ = 1, 300 do
    pusher:look_at(sled:center())
    pusher:input{forward = 1}
    world:step(1)
  end
  local gone = helpers.distance(sled:center(), {2.5, 1, 0.5})
  assert(name == "ann" and gone > 8 or name == "bob" and gone > 0.3 and gone < 5, name .. " moved it " .. gone)
  world:close()
end

-- Blasts: a creature's reaches a ship while its people are near, and a player's if both have combat on.
local function loses_blocks(attack)
  local world, ann, ship = launch()
  local blocks = ship:block_count()
  attack(world, ann, ship)
  world:step(120)
  local lost = not ship:alive() or ship:block_count() < blocks
  world:close()
  return lost
end
local function bomber(stays)
  return function(world, ann, ship)
    if not stays then ann:leave() end
    local bait = world:join("bob", {at = ship:to_world{4.5, 1, 1.5}, operator = false})
    bait:set_mode("survival")
    world:spawn("smoulder", ship:to_world{5.5, 1, 1.5})
  end
end
local function gunner(hers, his)
  return function(world, ann)
    world:fill({100, -1, 7}, {108, -1, 12}, "obsidian")
    world:set({104, 0, 7}, "tnt")
    local bob = join(world, "bob", {104.5, 0, 10.5})
    ann:say("/combat " .. hers)
    bob:say("/combat " .. his)
    bob:give("flint_and_steel")
    bob:hold("flint_and_steel")
    helpers.click(world, bob, {104.5, 0.5, 7.9})
    check.equal(world:get{104, 0, 7}, "air")
  end
end
check.equal(loses_blocks(bomber(true)), true, "a creature, with her aboard")
check.equal(loses_blocks(bomber(false)), false, "a creature, with her away")
check.equal(loses_blocks(gunner("on", "on")), true, "both fight")
check.equal(loses_blocks(gunner("off", "on")), false, "only he fights")
check.equal(loses_blocks(gunner("on", "off")), false, "only she fights")

-- A stranger cannot extend his group over her land. She can clear what he has left there, and not rob it.
do
  local world = unmoor.open{generator = "flat"}
  local ann = join(world, "ann", {0.5, 0, 0.5})
  assert(ann:say("/claim 4"):find("yours"))
  world:fill({3, 0, 0}, {9, 0, 0}, "oak_planks")
  world:set({3, 1, 0}, "chest")
  world:inventory{3, 1, 0}:add("diamond", 5)
  local beam = world:assemble({3, 0, 0}, {9, 1, 0})
  local bob = join(world, "bob", {7.5, 1, 0.5})
  world:step(10)
  bob:look_at{7.5, 0, 0.5}
  assert(bob:say("/claim ship"):find("yours"))
  bob:give("bricks")
  bob:hold("bricks")
  helpers.click(world, bob, {4.5, 1, 0.5})
  helpers.click(world, bob, {5.5, 1, 0.5})
  check.equal(beam:get{1, 1, 0} .. " " .. beam:get{2, 1, 0}, "air bricks")
  ann:teleport{4.5, 0, 3.5}
  world:step(5)
  for _, point in ipairs{{3.5, 1.5, 0.9}, {6.5, 0.5, 1}, {4.5, 0.5, 1}} do dig(world, ann, point) end
  check.equal(beam:get{3, 0, 0} .. " " .. beam:get{1, 0, 0}, "oak_planks air")
  check.equal(ann:count("diamond") + #world:entities("item"), 0)
  world:close()
end

-- The sea still runs into a canal that she digs on her own land.
do
  local world = unmoor.open{generator = "ocean"}
  world:fill({-4, -3, -4}, {4, -1, 4}, "dirt")
  local ann = join(world, "ann", {2.5, 0, 0.5})
  assert(ann:say("/claim 4"):find("yours"))
  dig(world, ann, {4.5, 0, 0.5})
  world:step(20)
  assert(world:count_fluid({4, -1, 0}, {4, -1, 0}) == 1)
  world:close()
end

local function assemble_at(world, player, feet, helm, how)
  player:teleport(feet)
  world:step(5)
  helpers.click(world, player, helm)
  order(world, player, how or "assemble")
  player:close_menu()
  return world:groups()[#world:groups()]
end

-- A guest's claimed cargo, heavier than the host's hull, loads it by its weight and no more.
do
  local world = unmoor.open{generator = "ocean"}
  world:rule("impact_damage", false)
  world:fill({100, -1, 0}, {112, 2, 6}, "oak_planks")
  world:fill({101, 0, 1}, {111, 2, 5}, "air")
  world:set({102, 0, 3}, "helm")
  world:fill({104, 2, 2}, {108, 2, 4}, "iron_block")
  world:set({106, 3, 4}, "helm")
  local ann, bob = join(world, "ann", {103.5, 0, 1.5}), join(world, "bob", {108.5, 0, 1.5})
  ann:say("/share bob")
  local cargo = assemble_at(world, bob, {106.5, 3, 6.5}, {106.5, 3.4, 4.5}, "assemble_as_built")
  world:step(100)
  local hull = assemble_at(world, ann, {103.5, 0, 1.5}, {102.5, 0.6, 3.5}, "assemble_as_built")
  world:step(450)
  -- It displaces the weight of both over 91 square metres, under a surface at -0.11.
  check.near(hull:to_world{6.5, 0, 3.5}[2], -0.11 - (hull:mass() + cargo:mass()) / 91000, 0.3, "the keel")
  check.equal(hull:flooded(), 0)
  world:close()
end

-- A raft that a stranger has nudged is not carried off by a ring that he has built around it.
do
  local world = unmoor.open{generator = "ocean"}
  world:fill({105, -1, 4}, {107, -1, 5}, "oak_planks")
  world:set({105, 0, 4}, "helm")
  local ann = join(world, "ann", {107.5, 0, 5.5})
  local raft = assemble_at(world, ann, {107.5, 0, 5.5}, {105.5, 0.5, 4.5})
  world:step(200)
  ann:leave()
  for _, side in ipairs{{100, 0, 112, 0}, {100, 9, 112, 9}, {100, 0, 100, 9}, {112, 0, 112, 9}} do
    world:fill({side[1], -1, side[2]}, {side[3], 0, side[4]}, "oak_planks")
  end
  world:set({100, 1, 5}, "helm")
  local bob = join(world, "bob", {100.5, 1, 3.5})
  local ring = assemble_at(world, bob, {100.5, 1, 3.5}, {100.5, 1.5, 5.5})
  local start = raft:center()
  bob:teleport{start[1] + 2.5, -0.8, start[3]}
  for _ = 1, 200 do
    bob:look_at(raft:center())
    bob:input{forward = 1, sprint = true}
    world:step(1)
  end
  bob:teleport(ring:to_world{0.5, 2, 3.5})
  bob:input{}
  world:step(20)
  helpers.click(world, bob, ring:to_world{0.5, 2.5, 5.5})
  bob:input{forward = 1}
  world:step(600)
  assert(helpers.distance(raft:center(), start) < 6, helpers.distance(raft:center(), start))
  world:close()
end

-- What a stranger drops into her hold neither sinks the ship nor bars her claim, and she can dig it out.
do
  local world, ann, ship = launch()
  local height = ship:center()[2]
  world:fill({103, 6, 1}, {105, 6, 3}, "iron_block")
  world:set({104, 7, 3}, "helm")
  local bob = join(world, "bob", {104.5, 7, 1.5})
  ann:teleport(ship:to_world{7.5, 1, 1.5})
  local weight = assemble_at(world, bob, {104.5, 7, 1.5}, {104.5, 7.4, 3.5}, "assemble_as_built")
  bob:leave()
  world:step(300)
  check.near(ship:center()[2], height, 0.2)
  dig(world, ann, weight:to_world{2.9, 0.5, 0.5})
  check.equal(weight:block_count(), 9)
  assert(ann:say("/claim 8"):find("yours"))
  world:close()
end

-- A boat that is moored in the dock of a larger ship stays hers when that one casts off.
do
  local world = unmoor.open{generator = "ocean"}
  for _, side in ipairs{{100, 0, 114, 0}, {100, 10, 114, 10}, {100, 0, 101, 10}, {106, 4, 110, 6}} do
    world:fill({side[1], -1, side[2]}, {side[3], -1, side[4]}, "oak_planks")
  end
  for cell, name in pairs{[{100, 0, 5}] = "helm", [{106, 0, 5}] = "helm", [{110, 0, 5}] = "chest"} do world:set(cell, name) end
  local ann = join(world, "ann", {101.5, 0, 3.5})
  for _, places in ipairs{{{101.5, 0, 3.5}, {100.5, 0.5, 5.5}}, {{108.5, 0, 5.5}, {106.5, 0.5, 5.5}}} do
    assemble_at(world, ann, places[1], places[2]):moor()
  end
  assemble_at(world, ann, {101.5, 0, 3.5}, {100.5, 0.5, 5.5})
  assert(ann:say("/claims"):find("Your moored ship: x 106 to 110, z 4 to 6"))
  world:close()
end
