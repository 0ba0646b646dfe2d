-- The game's own ships, the shipyard and the merchants.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"

local game = assert(unmoor.mod "unmoor")
local designs, materials, merchants = game.fleet.designs, game.fleet.materials, game.fleet.merchants
local vec = unmoor.vec

local heard = {}
for _, name in ipairs{"merchant_arrived", "merchant_lost", "ship_launched"} do
  game.news.on(name, function(_, event) heard[#heard + 1] = {name = name, id = event.id, how = event.how,
                                                             ship = event.ship} end)
end

local function test(name, body)
  craft.test(name, "ocean", function(world, reload)
    heard = {}
    world:rule("fuel", true)
    world:rule("world_load", true)
    body(world, reload)
  end)
end

local function count(ship, block)
  local low, high = ship:bounds()
  return ship:count(low, high, block)
end

local function names_of(ship)
  local counts = {}
  for _, entry in ipairs(ship:blocks()) do
    local name = entry[2]:match("^[^[]+")
    counts[name] = (counts[name] or 0) + 1
  end
  return counts
end

local function same_blocks(ship, wanted)
  local counts = names_of(ship)
  for name, n in pairs(wanted) do check.equal(counts[name], n, name) end
  for name, n in pairs(counts) do check.equal(n, wanted[name], name) end
end

-- The metres that each design draws.
local DRAUGHTS = {sloop = 2.8, pirate_sloop = 2.8, merchant = 2.9, steamer = 2.7, airship = 0.6, flagship = 3.9}
local MIDDLE = vec(0.5, 0, 0.5)

local function check_guns(world, captain, ship, layout)
  local gun, blocks = layout.guns[#layout.guns], ship:block_count()
  captain:teleport(ship:to_world(layout.stations[1] + MIDDLE))
  captain:sit(ship)
  world:step(3)
  captain:look_at(ship:to_world(ship:to_local((captain:eye())) + vec(100, 10, 10)))
  world:step(26)
  check.near({ship:settings(gun.cell).elevation, ship:settings(gun.cell).traverse}, {5.7, 5.7}, 1.1, "atan(0.1)")
  ship:configure(gun.cell, {elevation = 12})
  captain:input{keys = {2}}
  world:step(8)
  check.equal(ship:settings(gun.cell).elevation, 12, "a gunner's aim stays")
  for _, each in ipairs(layout.guns) do
    local sharing = 0
    for _, other in ipairs(layout.guns) do sharing = sharing + (other.store == each.store and 1 or 0) end
    check.equal(ship:inventory(each.store):count("round_shot"), sharing * (each.side == "port" and 12 or 11))
  end
  check.equal(ship:block_count(), blocks)
  captain:input{}
  captain:stand_up()
end

local function check_ladder(world, swimmer, ship)
  local low, high = ship:bounds()
  local ladder = ship:to_world(ship:find_blocks(low, high, "ladder")[1] + MIDDLE)
  swimmer:teleport{ladder[1] - 2, -1, ladder[3]}
  world:step(2)
  swimmer:look_at{ladder[1] + 20, 1, ladder[3]}
  swimmer:input{forward = 1, jump = true}
  for _ = 1, 40 do if swimmer:position()[1] < ladder[1] + 1.2 then world:step(3) end end
  swimmer:input{}
  world:step(15)
  assert(swimmer:standing_on() == ship and swimmer:position()[2] > 0.8)
end

test("each design floats level, and can be walked, boarded and fought", function(world)
  local fleet = {}
  for _, name in ipairs{"sloop", "pirate_sloop", "merchant", "steamer", "airship", "flagship"} do
    local ship, layout = designs.spawn(world, name, {-16 * #fleet, 0, 0}, 0, {seed = #name + #fleet})
    local goals = {layout.helm + {0, 0, 1}, layout.hold[1], layout.guns[1].station, layout.guns[#layout.guns].station}
    if name == "steamer" then goals[3] = layout.engines[1] + {0, 0, 1} end
    fleet[#fleet + 1] = {name = name, ship = ship, layout = layout, goals = goals,
                         hand = world:spawn("sheep", ship:to_world(layout.stations[1] + MIDDLE))}
  end
  for leg = 1, 4 do
    for _, each in ipairs(fleet) do each.hand:go_to(each.goals[leg] + MIDDLE, {on = each.ship}) end
    for _ = 1, 400 do
      local is_walking = false
      for _, each in ipairs(fleet) do
        is_walking = is_walking or each.hand:move() ~= nil
        if each.ship:to_local(each.hand:position()):distance(each.goals[leg] + MIDDLE) < 0.6 then each.reached = leg end
      end
      if is_walking then world:step(2) end
    end
    for _, each in ipairs(fleet) do check.equal(each.reached, leg, each.name) end
  end
  local captain = world:join("captain", {at = {-9, -1, 0}, operator = false})
  for _, each in ipairs(fleet) do
    local ship, layout = each.ship, each.layout
    each.hand:remove()
    assert(craft.tilt(ship) < 1.5, each.name)
    check.near(ship:to_world{0.5, 0, layout.length / 2}[2], -1 / 9 - DRAUGHTS[each.name], 0.25, each.name)
    for _, cells in ipairs{layout.stations, layout.hold} do
      for _, cell in ipairs(cells) do assert(ship:get(cell) == "air" and ship:get(cell - {0, 1, 0}) ~= "air") end
    end
    check_ladder(world, captain, ship)
    check_guns(world, captain, ship, layout)
    ship:remove()
  end
end)

test("each ship does what the last could not", function(world)
  world:wind{0, 0, 9}
  local sloop = designs.spawn(world, "sloop", {0, 0, 0}, 90)
  local steamer = designs.spawn(world, "steamer", {-60, 0, 0}, 0)
  local airship = designs.spawn(world, "airship", {-120, 0, 0}, 0)
  sloop:control{throttle = 1, heading = 90}
  steamer:control{throttle = 1, heading = 0}
  airship:control{throttle = 1, heading = 0, height = 40}
  world:step(600)
  assert(sloop:velocity()[1] > 5.5 and craft.tilt(sloop) < 18 and sloop:flooded() == 0)
  assert(steamer:velocity()[3] < -9)
  assert(airship:velocity()[3] < -17 and airship:center()[2] > 35 and craft.tilt(airship) < 3)
end)

-- The shipyard.

local function visit_port(world)
  world:place_structure("port", {0, 0, 0}, {layout = 1, turn = 0, mirror = false})
  world:step(5)
  local _, port = next(world.data.ports)
  local player = world:join("ann", {at = vec(port.marks.shipwright[1]) + {0.5, 0, 0.5}, operator = false})
  world:step(25)
  return player, port
end

local function talk(world, player)
  player:close_menu()
  for _, person in ipairs(world:entities()) do
    if person:kind():find("^shipwright") then
      player:teleport(vec(person:position()) + {0.7, 0, 0})
      world:step(2)
      helpers.click(world, player, vec(person:position()) + {0, 1.5, 0})
    end
  end
  check.equal(player:form_name(), "shipwright")
end

local function coins(player) return (player.data.purse or 0) + player:count("coin") end

local function price_of_order(player)
  return tonumber(player:translated(player:widget("order").text):match("%d+") or 0)
end

test("the yard sells a blueprint, takes materials over two visits, launches and repairs", function(world, reload)
  local player = visit_port(world)
  player:give("coin", 40)
  talk(world, player)
  player:press("buy")
  check.equal(coins(player), 10)
  assert(player:widget("order").disabled and player:count("blueprint") == 1)
  local whole = price_of_order(player)
  player:answer("guns", false)
  check.equal(price_of_order(player), whole - 4 * 60)
  player:answer("guns", true)

  player:give("birch_log", 10)
  player:give("cannon", 6)
  talk(world, player)
  player:press("hand_in")
  assert(player:count("birch_log") == 0 and player:count("cannon") == 2)
  -- A cannon costs 60, and 16 planks 8.
  check.equal(price_of_order(player), whole - 4 * 60 - 20)
  player:press("take_back")
  assert(player:count("oak_planks") == 40 and player:count("cannon") == 6)
  player:press("hand_in")

  world = reload()
  player = world:join("ann", {operator = false})
  player.data.purse = 1000
  world:step(25)
  talk(world, player)
  player:press("order")
  check.equal(coins(player), 1010 - (whole - 260))
  assert(player.data.yards == nil and player:count("blueprint") == 1 and #heard == 1)
  local ship = heard[1].ship
  world:step(60)
  assert(ship:owner():name() == "ann" and craft.tilt(ship) < 2 and count(ship, "cannon") == 4)
  check.equal(ship:inventory{3, 4, 11}:count("round_shot"), 0)
  local new = names_of(ship)

  -- A gun, the helm, two sails and two planks are lost, and one hole is patched.
  for _, cell in ipairs{{3, 4, 10}, {0, 4, 18}, {0, 7, 12}, {0, 7, 13}, {3, 2, 9}, {-3, 2, 9}} do
    ship:set(cell, "air")
  end
  ship:set({-3, 2, 9}, "glass")
  ship:inventory{1, 4, 16}:add("cannon")
  player:take("cannon", 2)
  talk(world, player)
  player:press("repair")
  player:answer("hull", true)
  check.equal(price_of_order(player), 3, "a plank, and a helm of 2 planks and 4 sticks")
  player:answer("hull", false)
  player:press("hand_in")
  check.equal(ship:inventory{1, 4, 16}:count("cannon"), 0)
  local before, price = coins(player), price_of_order(player)
  assert(price >= 3 + 2 and price <= 3 + 5, price)
  player:press("order")
  check.equal(coins(player), before - price)
  check.equal(ship:get{-3, 2, 9}, "glass")
  ship:set({-3, 2, 9}, (ship:get{3, 2, 9}))
  same_blocks(ship, new)
  check.equal(#ship:wires{0, 4, 18}, 4)
  assert(player:widget("order") == nil)
end)

test("the shipwright is not hurried", function(world)
  local player = visit_port(world)
  talk(world, player)
  for i = 1, 30 do player:answer("blueprints_list", i % 2 + 1) end
  assert(player:hud()["trade:busy"])
end)

test("the yard draws a player's own boat, copies her, and repairs her after a mooring", function(world)
  local player, port = visit_port(world)
  local cells = helpers.box({}, {0, 0, 0}, {6, 0, 3}, "spruce_planks")
  for _, entry in ipairs{{{1, 1, 1}, "helm[facing=east]"}, {{0, 1, 0}, "chest[facing=south]"},
                         {{3, 1, 0}, "oak_slab[type=double]"},
                         {{4, 1, 3}, "oak_door[half=lower]"}, {{4, 2, 3}, "oak_door[half=upper]"},
                         {{6, 1, 1}, "oak_stairs[facing=east]"},
                         {{5, 1, 0}, "battery[charge=4]"}, {{2, 1, 3}, "tea_crate"}, {{6, 1, 3}, "oak_sapling"}} do
    cells[#cells + 1] = entry
  end
  local boat = world:spawn_group(cells, {at = vec(port.marks.berth[1]) - {3, 0, 1}})
  boat:trim{keep_weight = true}
  boat:inventory{0, 1, 0}:add("diamond", 5)
  player.data.purse = 500
  talk(world, player)
  check.equal(#player:widget("blueprints_list").entries, 4, "a stranger's boat is not offered")
  boat:set_owner(player)
  talk(world, player)
  player:answer("blueprints_list", 5)
  player:press("draw")
  check.equal(coins(player), 485)
  assert(player:widget("order").disabled, "nobody sells saplings")
  player:give("oak_sapling")
  talk(world, player)
  player:press("hand_in")

  world:rule("max_groups_per_player", 0)
  player:press("order")
  assert(#heard == 0 and coins(player) == 485 and player.data.yards, "she is one too many, and nothing is used up")
  world:rule("max_groups_per_player", 32)
  local walls = helpers.box({}, {-10, 0, -32}, {10, 0, 10}, "oak_planks")
  local obstacle = world:spawn_group(walls, {at = vec(port.marks.slip[1]) * {1, 0, 1} - {0, 0.5, 0}})
  player:press("order")
  local copy, wanted = heard[1].ship, names_of(boat)
  assert(vec(copy:center()):distance(port.marks.slip[1]) > 32, "the slip is blocked, so she lies in the roads")
  obstacle:remove()
  wanted.tea_crate = nil
  same_blocks(copy, wanted)
  check.near(copy:mass() / boat:mass(), 1, 0.03, "she is ballasted as the original is")
  check.equal(copy:inventory{0, 1, 0}:count("diamond"), 0)
  check.equal(select(2, copy:get{5, 1, 0}).charge, "0")
  check.near((copy:heading() - port.headings.slip[1] + 180) % 360, 180, 1)
  copy:remove()

  local at = vec(boat:center()):floor()
  boat:place(at + {0, 0.5, 0}, {heading = 180})
  boat:moor()
  boat = world:assemble(at - {2, 1, 4}, at + {2, 3, 4})
  boat:set_owner(player)
  wanted = names_of(boat)
  wanted.oak_sapling = nil
  local low, high = boat:bounds()
  local stairs = boat:find_blocks(low, high, "oak_stairs")[1]
  for _, cell in ipairs(boat:find_blocks(low, high, {"helm", "oak_stairs", "oak_door", "oak_sapling"})) do boat:set(cell, "air") end
  talk(world, player)
  player:press("repair")
  player:press("order")
  world:step(5)
  same_blocks(boat, wanted)
  check.equal(select(2, boat:get(stairs)).facing, "south")
end)

test("the yard gives nothing away, and builds into nothing of a stranger's", function(world)
  local player, port = visit_port(world)
  local cells = helpers.box({{{1, 1, 1}, "helm"}}, {0, 0, 0}, {6, 0, 4}, "oak_planks")
  helpers.box(cells, {3, 1, 2}, {3, 3, 2}, "cannon")
  local boat = world:spawn_group(cells, {at = vec(port.marks.berth[1]) - {3, 0, 1}})
  boat:set_owner(player)
  player.data.purse = 500
  talk(world, player)
  player:answer("blueprints_list", 5)
  player:press("draw")
  player:answer("guns", false)
  player:press("order")
  local guns = 0
  for _, group in ipairs(world:groups()) do guns = guns + count(group, "cannon") end
  check.equal(guns, 3, "with a copy that is to have none of the three that stand on each other")
  heard[1].ship:remove()

  boat:remove_blocks{{3, 3, 2}, {3, 2, 2}, {3, 1, 2}, {6, 0, 4}}
  world:spawn_group({{{0, 0, 0}, "glass"}}, {at = boat:to_world{3, 1, 2}, rotation = boat:rotation()}):drive{0, 0, 0}
  talk(world, player)
  player:press("repair")
  check.equal(player:widget("words").text, "She is missing 3 blocks.", "and one whose place is taken")
  boat:fill({2, 0, 0}, {6, 0, 4}, "air")
  player:answer("hull", true)
  check.equal(player:widget("order"), nil, "for 11 blocks of 39")
  check.equal(materials.bill{{{0, 0, 0}, "white_bed[part=head]"}}.white_bed, 1)
end)

do -- Nothing that the yard builds is worth more than it cost.
  package.path = arg[0]:gsub("[^/]*$", "../../data/game/?.lua;") .. package.path
  local prices, checked = require "trade.prices", 0
  for _, name in ipairs(unmoor.blocks()) do
    local item = materials.item_of(name)
    local bid = item and prices.sell(item)
    if bid then
      local cost, unsold = materials.cost(materials.bill(helpers.box({}, {1, 1, 1}, {10, 10, 1}, name)), {})
      assert(unsold or cost >= 100 * bid * (1 + prices.SPREAD), name)
      checked = checked + 1
    end
  end
  assert(checked > 20)
  -- Planks, by the recipes: 3 make 6 slabs, 6 make 4 stairs, and 8 a chest. A log gives 4.
  for block, planks in pairs{oak_slab = 6, ["oak_slab[type=double]"] = 12, birch_stairs = 18, chest = 96,
                             jungle_log = 48} do
    check.equal(materials.bill(helpers.box({}, {1, 1, 1}, {12, 1, 1}, block)).oak_planks, planks, block)
  end
end

-- Merchants.

local WEST, EAST = {key = "0 0", origin = vec(0, 0, 0)}, {key = "600 0", origin = vec(600, 0, 0)}

local function set_out(world)
  local id = merchants.sail(world, WEST, EAST)
  while not merchants.distance(world, WEST, EAST) do world:step(20) end
  world:step(20)
  return id
end

local function meet(world, player, id)
  player:teleport(merchants.position(world, id) * {1, 0, 1} + {0, 0, 60})
  world:step(40)
  return (assert(select(2, merchants.position(world, id))))
end

local function part(world, player)
  player:teleport{0, 0, 400}
  world:step(240)
end

local function crates_of(world)
  local crates = {}
  for _, group in ipairs(world:groups()) do crates[#crates + 1] = group:kind() == "cargo" and group or nil end
  return crates
end

test("a far merchant sails by the clock, through a reload, and arrives once", function(world, reload)
  local id = set_out(world)
  local from, metres = merchants.position(world, id), merchants.distance(world, WEST, EAST)
  check.near(metres, 600, 200)
  world:step(200)
  world = reload()
  world:step(200)
  check.near(merchants.position(world, id):distance(from), 20 * 3.5, 1)
  world:step(math.ceil(metres / 3.5) * 20)
  assert(#heard == 1 and heard[1].name == "merchant_arrived" and heard[1].id == id)
  assert(merchants.position(world, id) == nil and #world:groups() == 0)
end)

test("of many lanes, those that are idle are forgotten", function(world)
  local id = set_out(world)
  for i = 1, 100 do world.data.lanes["idle " .. i] = {used = -24000 - i} end
  for _, lane in pairs(world.data.lanes) do lane.used = lane.points and -99999 or lane.used end
  world:step(1200)
  assert(world.data.lanes["idle 63"] and not world.data.lanes["idle 64"] and merchants.position(world, id))
end)

test("piracy is fined, and no port deals with a pirate until that is paid", function(world)
  local player, port = visit_port(world)
  local id = merchants.sail(world, {key = "a", origin = vec(0, 0, -400)}, {key = "b", origin = vec(600, 0, -400)})
  world:step(60)
  local ship = meet(world, player, id)
  player:teleport(vec(world:find_entities(ship:center(), 20)[1]:position()) + {0, 0.2, 0})
  local chest = ship:inventory(ship:nearest_block({0, 5, 20}, 20, "chest"))
  chest:take("coin", 10)
  world:step(21)
  check.near(player.data.fine, 20, 1)
  for _, hand in ipairs(world:find_entities(ship:center(), 20)) do hand:hurt(1000, player) end
  world:step(60)
  check.near(player.data.fine, 20 + 3 * 100 + 600, 2)

  player.data.purse = 1000
  for _, role in ipairs{"shipwright", "harbour_master"} do
    player:teleport(vec(port.marks[role][1]) + {1.2, 0, 0.5})
    world:step(2)
    helpers.click(world, player, vec(port.marks[role][1]) + {0.5, 1.5, 0.5})
    check.equal(player:form_name(), role == "harbour_master" and "fine" or nil)
  end
  player:press("pay")
  check.near(coins(player), 80, 3)
  talk(world, player)
end)

test("a merchant is real near a player, and what is taken from her stays taken", function(world, reload)
  world:wind{4, 0, 8}
  local id = set_out(world)
  local player = world:join("ann", {at = {0, 0, 400}, operator = false})
  player:set_mode("creative")
  local ship = meet(world, player, id)
  local crates, guns, from = #crates_of(world), count(ship, "cannon"), vec(ship:center())
  assert(crates >= 3 and #world:entities() == 3 and guns == 2)
  ship:set_owner(player)
  world:step(160)
  assert(ship:center()[1] > from.x + 20 and ship:owner() == nil)

  local low, high = ship:bounds()
  local chest = ship:find_blocks(low, high, "chest")[1]
  assert(ship:inventory(chest):count("coin") > 0)
  ship:inventory(chest):clear()
  ship:set(ship:find_blocks(low, high, "cannon")[1], "air")
  crates_of(world)[1]:remove()
  world:entities()[3]:hurt(1000)
  world:step(40)
  for _, item in ipairs(world:entities("item")) do item:remove() end
  local blocks = ship:block_count()
  world = reload()
  player = world:join("ann", {operator = false})
  world:step(40)
  check.equal(#world:groups(), crates)
  from = merchants.position(world, id)
  part(world, player)
  assert(#world:groups() == 0 and #world:entities() == 0)
  assert(merchants.position(world, id):distance(from) < 80)

  ship = meet(world, player, id)
  assert(#crates_of(world) == crates - 1 and count(ship, "cannon") == 1 and #world:entities() == 2)
  assert(ship:inventory(chest):count("coin") == 0 and ship:block_count() == blocks and #heard == 0)

  for _, hand in ipairs(world:entities()) do hand:hurt(1000) end
  world:step(60)
  assert(#heard == 1 and heard[1].name == "merchant_lost" and heard[1].how == "taken")
  part(world, player)
  assert(ship:alive() and #crates_of(world) == crates - 1 and merchants.position(world, id) == nil)
  world:step(24000)
  check.equal(#world:groups(), 0, "she is cleared away with her cargo")
end)

test("a merchant with no crew is theirs who takes her helm", function(world)
  local player = world:join("ann", {at = {0, 0, 400}, operator = false})
  player:set_mode("creative")
  local ship = meet(world, player, set_out(world))
  for _, hand in ipairs(world:entities()) do hand:hurt(1000) end
  world:step(60)
  player:sit(ship)
  world:step(100)
  assert(ship:owner() == player and not world:timer("lost_merchant", tostring(ship:id())))
end)

craft.test("regular merchants keep to deep water, and sail only while creatures spawn",
           {generator = "terrain", seed = "42"}, function(world)
  world:rule("mob_spawning", false)
  world:join("ann", {at = {64, 0, 304}})
  world:step(70)
  assert(world.data.merchants == nil and world.data.lanes == nil)
  world:rule("mob_spawning", true)
  for _ = 1, 40 do if not world.data.merchants then world:step(20) end end
  local _, voyage = next(world.data.merchants.voyages)
  local points = world.data.lanes[voyage.lane].points
  for leg = 2, #points do
    for share = 0, 1, 0.02 do
      local p = points[leg - 1]:lerp(points[leg], share):floor()
      assert(world:surface(p.x, p.z) <= -3, tostring(p))
    end
  end
end)
