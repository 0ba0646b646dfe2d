-- Cannons: signals, gunners, arcs, ammunition, armour and blame.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local gunnery = require "gunnery"

local load, click, look = gunnery.load, gunnery.click, gunnery.look

local hits, seat_clicks = {}, {}
unmoor.on("projectile_hit", function(_, event) hits[#hits + 1] = event end)
unmoor.on("seat_clicked", function(_, event) seat_clicks[#seat_clicks + 1] = event.button end)
unmoor.register_mind("test:idle", {})
unmoor.register_content{creatures = {
  {name = "test:hand", health = 20, mind = "test:idle", parts = {{box = {-4, 0, -4, 4, 28, 4}, texture = "plain #808080"}}},
}}

local function powder(volume, cell) return volume:inventory(cell):count("gunpowder") end

-- A cannon that faces east, with a dial under it that is wired to it. Returns what gives it one pulse.
local function battery(world, cell, elevation)
  local dial = {cell[1], cell[2] - 1, cell[3]}
  world:fill({cell[1], 0, cell[3]}, dial, "stone")
  world:set(dial, "dial")
  world:set(cell, "cannon[facing=east]")
  world:configure(cell, {elevation = elevation})
  world:wire(world, dial, world, cell)
  return function()
    for value = 1, 0, -1 do
      world:configure(dial, {share = 1, scale = value})
      world:step(2)
    end
  end
end

-- Adds a box of a block to a list for `spawn_group`.
local function box(cells, a, b, block)
  for x = a[1], b[1] do for y = a[2], b[2] do for z = a[3], b[3] do cells[#cells + 1] = {{x, y, z}, block} end end end
  return cells
end

-- A deck with a helm, and a seat behind a cannon that faces east.
local function gun_deck(world)
  local fittings = {{{3, 1, 0}, "cannon[facing=east]"}, {{2, 1, 0}, "seat[facing=east]"}, {{-2, 1, 2}, "helm[facing=north]"}}
  return world:spawn_group(box(fittings, {-3, 0, -3}, {3, 0, 3}, "stone"))
end

craft.test("one lever fires four cannons on a turret once, across its joint, after a reload", "flat", function(world, reload)
  local hull = world:spawn_group(box({{{0, 1, 8}, "lever[face=floor]"}}, {-4, 0, -4}, {4, 0, 9}, "stone"))
  local platform = box({}, {-2, 1, -1}, {1, 1, 1}, "oak_planks")
  local turret = world:spawn_group(box(platform, {-2, 2, -1}, {1, 2, -1}, "cannon[facing=north]"))
  world:link(turret, hull, {at = {0, 1, 0.5}, motor = 0})
  for x = -2, 1 do
    load(turret, {x, 2, -1}, "iron_block", 2)
    world:wire(hull, {0, 1, 8}, turret, {x, 2, -1})
  end
  local hull_id, turret_id = hull:id(), turret:id()
  world = reload()
  hull, turret = world:group(hull_id), world:group(turret_id)
  Builder.new(world):use({0, 1, 8}, hull)
  world:step(200)
  for x = -2, 1 do check.equal(powder(turret, {x, 2, -1}), 1) end
end)

craft.test("a gun reloads for four seconds, draws from a chest, and says when it is ready", "flat", function(world, reload)
  local gun, chest = {0, 1, 0}, {0, 1, 1}
  local pulse = battery(world, gun, 0)
  world:set(chest, "chest")
  world:inventory(chest):add("iron_block", 3)
  world:inventory(chest):add("gunpowder", 5)
  pulse()
  check.equal(world:signal(gun), 0, "with only a store of iron")
  world:inventory(chest):add("round_shot", 2)
  world:inventory(chest):add("grapeshot", 1)
  world:step(2)
  check.equal(world:signal(gun), 1)
  check.equal(world:signal(gun, "rounds"), 2)
  pulse()
  pulse()
  assert(not world:ignite(gun), "lighting it skipped the reload")
  check.equal(powder(world, chest), 4)
  world = reload()
  world:step(70)
  check.equal(world:signal(gun), 0)
  world:step(6)
  check.equal(world:signal(gun), 1)
  world:configure(gun, {ammunition = "shell"})
  assert(not world:ignite(gun), "it has no shell")
  world:configure(gun, {ammunition = "grapeshot"})
  assert(world:ignite(gun))
  check.equal(#world:entities("grapeshot"), 16)
  check.equal(world:inventory(chest):count("round_shot"), 1)
  world:step(60)
  check.equal(#world:entities("grapeshot") + #world:entities("round_shot") + #world:groups(), 0, "what is left lying")
end)

craft.test("a shot flies a parabola, also through a reload", "flat", function(world, reload)
  local pulse = battery(world, {0, 1, 0}, 5)
  load(world, {0, 1, 0}, "round_shot")
  hits = {}
  pulse()
  world = reload()
  world:step(40)
  local up, along = 70 * math.sin(math.rad(5)), 70 * math.cos(math.rad(5))
  local seconds = (up + math.sqrt(up ^ 2 + 2 * 9.81 * (1 + 9 / 16))) / 9.81
  check.near(hits[1].position, {0.5 + along * seconds, 0, 0.5}, 0.2)
end)

craft.test("a seat beside a gun aims and fires it, and the arc allows for both craft's motion", "flat", function(world)
  local deck = gun_deck(world)
  load(deck, {3, 1, 0}, "round_shot", 2)
  local gunner = Builder.new(world).player
  gunner:sit(deck, {2, 1, 0})
  world:fill({50, 0, -20}, {50, 8, 20}, "oak_planks")
  local target = world:assemble({50, 0, -20}, {50, 8, 20})
  deck:drive{0, 0.01, -6}
  target:drive{0, 0.01, -2}
  world:step(2)
  look(gunner, 100, 6)
  world:step(10)
  check.near(deck:settings{3, 1, 0}.elevation, 6, 0.05)
  check.near(deck:settings{3, 1, 0}.traverse, 10, 0.05)
  local arc = gunner:arcs()[1]
  assert(arc.ready and arc.group == target:id())
  hits = {}
  click(world, gunner, "attack")
  world:step(20)
  -- The client sees the craft a few ticks late, in which they pass each other by up to a metre.
  check.near(hits[1].cell, arc.cell, 1)
  check.equal(target:get(hits[1].cell), "air")
  check.equal(deck:get{3, 1, 0}, "cannon")
  check.equal(gunner:arcs()[1].ready, false)

  look(gunner, 270, 0)
  world:step(80)
  click(world, gunner, "attack")
  check.equal(powder(deck, {3, 1, 0}), 1, "with their back to it")
end)

for _, round in ipairs{"round_shot", "shell", "iron_block"} do
  craft.test("a player mans a gun ashore, and " .. round .. " lands where the arc ends", "flat", function(world)
    local builder = Builder.new(world)
    local player = builder.player
    builder:place({0, 0, 0}, "cannon[facing=east]")
    builder:use{0, 0, 0}
    check.equal(player:menu(), "storage")
    assert(player:widget("gun_status").text:find("nothing to fire"))
    builder:stock({0, 0, 0}, round, 2)
    builder:stock({0, 0, 0}, "gunpowder", 2)
    player:teleport{-1.5, 0, 0.5}
    world:step(3)
    require "right_click"(world, player, {0.5, 0.5, 0.5})
    player:press("Man the gun")
    look(player, 85, 7)
    world:step(10)
    local lands = player:arcs()[1].lands
    assert(lands[1] > 40 and lands[3] < -3)
    hits = {}
    click(world, player, "attack")
    check.equal(powder(world, {0, 0, 0}), 1)
    if round == "iron_block" then
      local ball = world:groups()[1]
      while ball:velocity()[2] > 0 or ball:center()[2] > 0.8 do world:step(1) end
      local at, velocity = ball:center(), ball:velocity()
      check.near(at[1] + velocity[1] * (0.5 - at[2]) / velocity[2], lands[1], 2)
    else
      world:step(50)
      check.near(hits[1].position, lands, 0.05)
    end
    player:input{sneak = true}
    world:step(8)
    check.equal(#player:arcs(), 0)
  end)
end

craft.test("a gun does not fire into its own craft", "flat", function(world)
  local deck = gun_deck(world)
  deck:set({-3, 1, -2}, "cannon[facing=east]")
  deck:fill({2, 1, -2}, {2, 2, -2}, "stone")
  load(deck, {-3, 1, -2}, "shell")
  assert(not deck:ignite{-3, 1, -2})
  local builder = Builder.new(world)
  builder:open_panel({-3, 1, -2}, deck)
  check.equal(builder.player:widget("gun_status").text, "It would hit its own craft")
  builder.player:answer("type:elevation", "30")
  world:step(6)
  check.equal(builder.player:arcs()[1].ready, true)
  builder.player:press("Fire")
  check.equal(powder(deck, {-3, 1, -2}), 0)
end)

craft.test("a quarter of a shot's momentum kicks the gun's group", "void", function(world)
  world:rule("gravity", 0)
  local deck = gun_deck(world)
  load(deck, {3, 1, 0}, "round_shot")
  deck:configure({3, 1, 0}, {elevation = 0})
  assert(deck:ignite{3, 1, 0})
  check.near(deck:velocity()[1] * deck:mass(), -490 * 70 / 4, 10)
end)

craft.test("whoever is at a helm uses what is in reach, and its own clicks still work", "flat", function(world)
  local deck = gun_deck(world)
  deck:set({-3, 1, 0}, "lever[face=floor]")
  deck:set({0, 1, 3}, "chest")
  deck:set({0, 1, 0}, "dial")
  local player = Builder.new(world).player
  player:sit(deck)
  player:give("stone", 4)
  player:hold("stone")
  world:step(3)
  local function use(point)
    player:look_at(deck:to_world(point))
    click(world, player, "use")
    local screen = player:menu()
    player:close_menu()
    return screen
  end
  seat_clicks = {}
  use{-2.5, 1.1, 0.5}
  check.equal(deck:signal{-3, 1, 0}, 1)
  check.equal(use{0.5, 1.5, 3.5}, "storage")
  check.equal(use{0.5, 1.2, 0.5}, "form")
  check.equal(use{-1.5, 1, -1.5}, "helm")
  check.equal(use{-1.5, 9, -9}, "helm")
  check.equal(player:count("stone"), 4)
  check.equal(#seat_clicks, 5)
  assert(player:seat())
end)

craft.test("a seated creature pulls a lever and fires a gun without getting up", "flat", function(world)
  local deck = gun_deck(world)
  load(deck, {3, 1, 0}, "round_shot")
  deck:set({-1, 1, -2}, "lever[face=floor]")
  local hand = world:spawn("test:hand", {0.5, 1, 0.5})
  hand:sit(deck, {2, 1, 0})
  for _, cell in ipairs{{-1, 1, -2}, {3, 1, 0}} do
    hand:use(deck, cell)
    world:step(5)
  end
  assert(hand:seat())
  check.equal(deck:signal{-1, 1, -2}, 1)
  check.equal(powder(deck, {3, 1, 0}), 0)
end)

-- Fires one round from 20 m at a wall of those layers, which is turned by so many degrees. Returns the blocks that it
-- broke, and the wear of the rest.
local function proof(world, z, round, layers, degrees)
  local cells = {}
  for x, block in ipairs(layers) do box(cells, {x - 1, -3, -6}, {x - 1, 3, 6}, block) end
  local wall = world:spawn_group(cells, {at = {20, 4, z}})
  wall:place({20, 4.5, z + 0.5}, {rotation = craft.turn(degrees or 0, {0, 1, 0})})
  wall:drive{0, 0, 0}
  local pulse = battery(world, {0, 4, z}, 1)
  load(world, {0, 4, z}, round)
  pulse()
  world:step(12)
  local wear = 0
  for _, cell in ipairs(cells) do wear = wear + wall:wear(cell[1]) end
  return #cells - wall:block_count(), wear, wall
end

craft.test("armour counts, and so does the angle", "flat", function(world)
  local oak = "oak_planks"
  local square, square_wear = proof(world, 0, "round_shot", {oak})
  assert(square >= 1 and square + square_wear > 3, square + square_wear)
  local glancing, glancing_wear = proof(world, 20, "round_shot", {oak}, 72)
  assert(glancing_wear > 0.2 and glancing + glancing_wear < (square + square_wear) / 3, glancing + glancing_wear)
  -- 490 kg at 70 m/s have 1,200 kJ, and iron takes 1,800.
  local iron, iron_wear = proof(world, 40, "round_shot", {"iron_block", oak})
  check.equal(iron, 0)
  check.near(iron_wear, 2 / 3, 0.03)
  local _, _, thick = proof(world, 60, "round_shot", {oak, oak, oak, oak})
  check.equal(thick:count({3, -3, -6}, {3, 3, 6}, oak), 7 * 13, "the fourth layer")
  local burst, burst_on_iron = proof(world, 80, "shell", {oak}), proof(world, 100, "shell", {"iron_block"})
  assert(burst >= 3 and burst_on_iron <= 1, burst .. " and " .. burst_on_iron)
end)

craft.test("grape tears sails and fells crew, and spares a hull", "flat", function(world)
  local torn = proof(world, 0, "grapeshot", {"sail[facing=east]"})
  local holed = proof(world, 20, "round_shot", {"sail[facing=east]"})
  assert(torn >= 12 and holed == 1, torn .. " and " .. holed)
  check.equal(proof(world, 40, "grapeshot", {"oak_planks"}), 0)
  local pulse = battery(world, {0, 1, 60}, 0)
  load(world, {0, 1, 60}, "grapeshot")
  local hand = world:spawn("test:hand", {12.5, 0, 60.5})
  pulse()
  world:step(3)
  assert(not hand:alive() or hand:health() == 0)
end)

craft.test("a gun that a signal fires is the doing of who wired it", "flat", function(world)
  local ann = Builder.new(world, "ann")
  local bob = world:join("bob", {at = {30.5, 0, 8.5}, operator = false})
  assert(bob:say("/claim 10"):find("yours"))
  world:fill({30, 0, -2}, {30, 3, 2}, "oak_planks")
  ann:place({0, 0, 0}, "cannon[facing=east]")
  ann:place({-2, 0, 0}, "lever[face=floor]")
  ann:wire(world, {-2, 0, 0}, world, {0, 0, 0})
  ann:set({0, 0, 0}, {elevation = 2.5})
  local function fire(round)
    load(world, {0, 0, 0}, round)
    for _ = 1, 2 do
      ann:use{-2, 0, 0}
      world:step(40)
    end
    check.equal(powder(world, {0, 0, 0}), 0)
  end
  for _, round in ipairs{"round_shot", "shell", "iron_block"} do fire(round) end
  check.equal(world:count({30, 0, -2}, {30, 3, 2}, "oak_planks"), 20, "on claimed land")
  for _, group in ipairs(world:groups()) do group:remove() end
  bob:say("/share ann")
  fire("round_shot")
  assert(world:count({30, 0, -2}, {30, 3, 2}, "oak_planks") < 20)

  bob:set_mode("survival")
  bob:teleport{15.5, 0, 0.5}
  world:set_team("reds", {friendly_fire = false})
  ann.player:set_team("reds")
  bob:set_team("reds")
  fire("round_shot")
  check.equal(bob:health(), 20)
  bob:set_team(nil)
  fire("round_shot")
  check.equal(bob:health(), 0)
  check.equal(ann.player:statistic("kills"), 1)
end)

craft.test("a stranger in a passenger's seat cannot fire a claimed ship's gun", "flat", function(world)
  local deck = gun_deck(world)
  load(deck, {3, 1, 0}, "round_shot", 2)
  world:wire(deck, {2, 1, 0}, deck, {3, 1, 0}, {from = "key1"})
  local owner = world:join("owner", {at = {0.5, 1, 0.5}, operator = false})
  world:step(10)
  owner:say("/claim ship")
  local stranger = Builder.new(world, "stranger").player
  stranger:sit(deck, {2, 1, 0})
  local function try()
    look(stranger, 90, 20)
    stranger:input{attack = true, keys = {1}}
    world:step(5)
    stranger:input{}
    world:step(5)
    return powder(deck, {3, 1, 0})
  end
  check.equal(try(), 2)
  check.equal(deck:settings{3, 1, 0}.elevation, 8)
  owner:say("/share stranger")
  check.equal(try(), 1)
end)

craft.test("a shot sets off a keg, ends a lone block, and misses no thin wall that races toward it", "flat", function(world)
  local pulse = battery(world, {0, 4, 0}, 0)
  load(world, {0, 4, 0}, "round_shot", 3)
  local function fire()
    pulse()
    world:step(4)
  end
  local keg = world:spawn_group{{{6, 4, 0}, "powder_keg"}}
  keg:drive{0, 0, 0}
  fire()
  assert(not keg:alive())
  world:entities("tnt")[1]:remove()
  world:step(80)
  local plank = world:spawn_group{{{6, 4, 0}, "oak_planks"}}
  plank:drive{0, 0, 0}
  fire()
  assert(not plank:alive())
  world:step(80)
  local wall = world:spawn_group(box({}, {50, 2, -3}, {50, 6, 3}, "sail[facing=east]"))
  wall:drive{-80, 0, 0}
  fire()
  check.equal(wall:block_count(), 34)
end)

craft.test("an iron block still holes a wooden hull at close range", "flat", function(world)
  assert(proof(world, 0, "iron_block", {"oak_planks"}) >= 1)
end)

local hashes = {}
for _, reloads in ipairs{false, true} do
  craft.test("a salvo comes out the same across a reload", "flat", function(world, reload)
    world:fill({40, 0, -6}, {41, 5, 6}, "oak_planks")
    for z, round in ipairs{"round_shot", "shell", "grapeshot"} do
      world:set({0, 0, z}, "cannon[facing=east]")
      load(world, {0, 0, z}, round)
      world:configure({0, 0, z}, {elevation = 5})
      assert(world:ignite{0, 0, z})
    end
    world:step(5)
    if reloads then world = reload() end
    world:step(10)
    assert(world:count({40, 0, -6}, {41, 5, 6}, "air") > 2)
    hashes[#hashes + 1] = world:hash()
    check.equal(hashes[#hashes], hashes[1])
  end)
end
