-- Crews, pirates and hired hands. With an argument it runs only the tests that have it in their names.
local check = require "check"
local craft = require "craft"
local duel = require "pirate_duel"
local gunnery = require "gunnery"

local V = unmoor.vec
local game = unmoor.mod "unmoor"
local crews, designs = game.crews, game.fleet.designs
local hits, told = {}, {}

unmoor.on("projectile_hit", function(_, event) hits[#hits + 1] = event end)
for _, name in ipairs{"pirate_defeated", "pirate_gone", "crew_hired", "flagship_defeated", "ship_arrived"} do
  game.news.on(name, function(_, event) told[name] = event end)
end

---@param world unmoor.World
---@param seconds number
---@param what string
---@param is_done fun(): any
local function await(world, seconds, what, is_done)
  for _ = 1, seconds * 4 do
    if is_done() then return end
    world:step(5)
  end
  error(("not within %d s: %s"):format(seconds, what), 2)
end

---@param world unmoor.World
---@param ship unmoor.Group
---@param role string
local function kill(world, ship, role)
  for _, hand in ipairs(crews.crew.hands(world, ship)) do
    if hand.data.crew.role == role then hand:hurt(1000) end
  end
end

---@param ship unmoor.Group
---@param layout fleet.Layout
---@return integer
local function rounds_aboard(ship, layout)
  local count = 0
  for _, store in ipairs(layout.stores) do count = count + ship:inventory(store):count("round_shot") end
  return count
end

---Right-clicks a creature from beside it.
---@param world unmoor.World
---@param player unmoor.Player
---@param hand unmoor.Entity
local function talk_to(world, player, hand)
  local ship = assert(hand:standing_on())
  local feet = V(ship:to_local(hand:position()))
  player:teleport(ship:to_world(feet + (hand:seat() and {0.9, 0.1, 0} or {0, 0.1, -0.9})))
  world:step(4)
  player:look_at(V(hand:position()) + {0, 1.5, 0})
  gunnery.click(world, player, "use")
  assert(player:form(), "the hand does not answer")
end

craft.test("a gun is laid for the fall of its shot, and leads a moving target", "flat", function(world)
  world:set({0, 0, 0}, "cannon[facing=east]")
  -- On the level, the range is v² sin 2θ / g.
  local aim = assert(crews.aiming.solve(world, world, {0, 0, 0}, {100.5, 9 / 16, 0.5}))
  check.near(aim.elevation, math.deg(math.asin(100 * 9.81 / 70 ^ 2)) / 2, 0.01)
  assert(not crews.aiming.solve(world, world, {0, 0, 0}, {600, 0, 0}), "the greatest range is 499 m")
  assert(not crews.aiming.lay(world, world, {0, 0, 0}, {50, 0, 50}), "the barrel does not turn by 45°")
  local target = world:spawn_group({{{0, 0, 0}, "iron_block"}}, {at = {80, 12, -10}})
  target:drive({0, 0, 8})
  gunnery.load(world, {0, 0, 0}, "round_shot")
  world:step(2)
  assert(crews.aiming.lay(world, world, {0, 0, 0}, V(target:center()) + {0, 0, 0.4}, {velocity = {0, 0, 8}}))
  world:step(1)
  hits = {}
  world:ignite{0, 0, 0}
  world:step(30)
  assert(hits[1] and hits[1].volume == target)
end)

craft.test("a helmsman tacks to a place upwind, and another takes the wheel when he dies", "ocean", function(world)
  world:wind{0, 0, 9}
  local ship, layout = designs.spawn(world, "sloop", {0, 0, 0}, 60, {speed = 3})
  local hands = crews.crew.man(world, ship, layout, "merchant", {"helmsman", "hand"})
  crews.helmsman.sail_to(world, ship, {0, 0, -60})
  await(world, 3, "the wheel is manned", function() return ship:driver() == hands[1] end)
  hands[1]:hurt(1000)
  world:step(2)
  assert(not ship:driver())
  await(world, 8, "the wheel is manned again", function() return ship:driver() == hands[2] end)
  told = {}
  await(world, 90, "it arrives", function() return told.ship_arrived end)
  assert(told.ship_arrived.reached and V(ship:center()):distance{0, 0, -60} < 25)
end)

craft.test("pirates hole a claimed ship, fall silent without gunners, and can be taken", "ocean", function(world)
  world:wind{0, 0, 9}
  local player, ship, layout = duel.put_to_sea(world, {0, 0, 0}, 90)
  local pirate = crews.pirates.spawn(world, {-8, 0, 32}, {target = player, heading = 90})
  local blocks = ship:block_count()
  await(world, 50, "a hit", function() return ship:block_count() < blocks end)
  kill(world, pirate, "gunner")
  kill(world, pirate, "boarder")
  local rounds = rounds_aboard(pirate, layout)
  world:step(200)
  check.equal(rounds_aboard(pirate, layout), rounds)
  assert(pirate.data.crew.has_struck, "two of six surrender")
  told = {}
  player:teleport(pirate:to_world(layout.helm + {0.5, 0.1, 1.5}))
  await(world, 3, "it is taken", function() return told.pirate_defeated end)
  check.equal(told.pirate_defeated.how, "taken")
  assert(pirate:owner() == player and player:count("chart_scrap") == 1 and player.data.purse >= 90)
  player:teleport{900, 0, 0}
  world:step(40)
  assert(pirate:alive() and #crews.crew.hands(world, pirate) == 0)
end)

craft.test("pirates board an unarmed ship, leave the dead, and are cleared away", "ocean", function(world, reload)
  world:wind{0, 0, 9}
  local player, ship, layout = duel.put_to_sea(world, {0, 0, 0}, 90)
  for _, gun in ipairs(layout.guns) do ship:set(gun.cell, "air") end
  local id = crews.pirates.spawn(world, {-25, 0, -14}, {target = player, heading = 90}):id()
  local pirate, blocks = assert(world:group(id)), ship:block_count()
  pirate:remove_blocks(pirate:find_blocks({-5, 14, -5}, {5, 14, 25}, {"spar", "black_sail", "red_sail", "sail"}),
                       "impact")
  world:step(2)
  assert(#world:groups() > 2, "its masthead has come off")
  await(world, 40, "the player is killed", function() return player:health() <= 0 end)
  check.equal(ship:block_count(), blocks)
  world:step(20)
  check.equal(world.data.pirates[1].phase, "withdraw")
  world = reload()
  told = {}
  player = world:join("ann", {operator = false})
  player:respawn()
  player:teleport{900, 0, 0}
  await(world, 3, "it is gone", function() return told.pirate_gone end)
  assert(#world:groups() == 1 and not world.data.pirates and not world:entities("pirate")[1])
end)

craft.test("nobody is attacked in a peaceful world, or while they are away", "ocean", function(world)
  local player, _, layout = duel.put_to_sea(world, {0, 0, 0}, 90)
  local pirate = crews.pirates.spawn(world, {-8, 0, 32}, {heading = 90, guards = true})
  local rounds = rounds_aboard(pirate, layout)
  world:rule("difficulty", 0)
  world:step(120)
  player:leave()
  world:rule("difficulty", 3)
  world:step(120)
  check.equal(rounds_aboard(pirate, layout), rounds)
end)

craft.test("hired hands come aboard, are saved, patch, pump, steer and fire", "ocean", function(world, reload)
  world:wind{0, 0, 9}
  local player, ship, layout = duel.put_to_sea(world, {0, 0, 0}, 90)
  world:fill({-5, -1, 8}, {5, 0, 14}, "stone")
  player:teleport{0, 1, 11}
  player:give("coin", 64)
  player.data.purse = 146
  world:step(5)
  game.news.tell(world, "port_person_used", {role = "innkeeper", player = player, port = {name = "Saltby"}})
  world:step(3)
  for _, role in ipairs{"helmsman", "gunner", "hand"} do player:press(role) end
  world:step(6)
  check.equal(player.data.purse + player:count("coin"), 210 - 80 - 70 - 50)
  assert(player:widget("hand").disabled and told.crew_hired.role == "hand")
  player:close_menu()
  player:teleport(ship:to_world(layout.helm + {0.5, 0.1, 1.5}))
  world:step(90)
  local id = ship:id()
  world = reload()
  player, ship = world:join("ann", {operator = false}), assert(world:group(id))
  local hands = crews.hands.of(world, player)
  check.equal(#hands, 3)
  for _, hand in ipairs(hands) do assert(hand:standing_on() == ship) end

  local hole = V(-3, 2, 12)
  ship:remove_blocks({hole}, "impact")
  await(world, 10, "the hole is patched", function() return ship:get(hole) == "oak_planks" end)
  assert(ship:flooded() > 1)
  player:teleport(ship:to_world{0.5, 4.1, 2.5})
  await(world, 20, "the hold is dry", function() return ship:flooded() < 0.6 end)

  local far = {key = "900 0", name = "Farby", origin = V(900, 0, 0)}
  world.data.ports = {["200 0"] = {name = "Nearby", origin = V(200, 0, 0),
                                   marks = {roads = {V(200, -1, 60)}, cargo = {V(200, 1, 0)}}}}
  player.data.contracts = {{id = 1, kind = "cargo", player = "ann", goods = "tea", crates = {}, to = far},
                           {id = 2, kind = "cargo", player = "ann", goods = "tea", crates = {}, to = far}}
  player:chart({200, 0, 0}, 50)
  world:step(20)
  talk_to(world, player, hands[1])
  local entries = player:widget("place").entries
  assert(#entries == 2 and entries[1]:find("^Farby"), "the cargo's port is first, and is there once")
  player:press("sail")
  player.data.contracts, world.data.ports["200 0"] = nil, nil
  world.data.ports[far.key] = {name = far.name, origin = far.origin,
                               marks = {roads = {V(900, -1, 60)}, cargo = {V(900, 1, 0)}}}
  world:step(10)
  check.near(crews.helmsman.course(ship).to, {900, -1, 60}, 0.1, "its roads")
  crews.helmsman.set_course(ship, nil)
  world:step(80)

  talk_to(world, player, hands[1])
  player:press("steady")
  await(world, 12, "it is under way", function() return V((ship:velocity())):length() > 1.5 end)
  talk_to(world, player, hands[1])
  player:press("hold")
  await(world, 8, "it lies still", function() return V((ship:velocity())):length() < 0.3 end)

  local pirate = crews.pirates.spawn(world, V(ship:center()) + {0, 0, -35}, {heading = 90})
  kill(world, pirate, "gunner")
  local blocks = pirate:block_count()
  await(world, 30, "the gunner hits", function() return pirate:block_count() < blocks end)
end)

craft.test("a helmsman keeps clear of a player's raft", "ocean", function(world)
  world:wind{0, 0, 9}
  local player = world:join("ann", {operator = false, at = {60.5, 2, 0.5}})
  local cells = {{{0, 1, 2}, "helm"}}
  for i = 0, 20 do cells[#cells + 1] = {{i % 3 - 1, 0, i // 3 - 3}, "oak_planks"} end
  local raft = world:spawn_group(cells, {at = {60, -0.7, 0}})
  raft:set_owner(player)
  local ship, layout = game.fleet.designs.spawn(world, "merchant", {0, 0, -6}, 90, {speed = 4})
  crews.crew.man(world, ship, layout, "merchant", {"helmsman"})
  crews.helmsman.sail_to(world, ship, {300, 0, 0})
  local least = math.huge
  await(world, 40, "she has passed", function()
    least = math.min(least, (V(ship:center()) * {1, 0, 1}):distance(V(raft:center()) * {1, 0, 1}))
    return ship:center()[1] > 75
  end)
  assert(least > 8, least)
end)

craft.test("a helmsman turns a raft in a corner, and leaves her for a new sloop", "ocean", function(world)
  world:wind{-9, 0, 0}
  world:fill({-12, -3, -8}, {20, 1, -6}, "stone")
  world:fill({-12, -3, -8}, {-8, 1, 20}, "stone")
  local cells = {{{0, 1, 2}, "helm[facing=north]"}}
  for i = 0, 20 do cells[#cells + 1] = {{i % 3 - 1, 0, i // 3 - 3}, "oak_planks"} end
  local raft = world:spawn_group(cells, {at = {0, -0.7, 0}})
  local player = world:join("ann", {operator = false, at = {0.5, 0.5, -1.5}})
  raft:set_owner(player)
  world:step(20)
  crews.hands.hire(world, player, "helmsman")
  world:step(90)
  crews.helmsman.sail_to(world, raft, {20, 0, 300})
  await(world, 45, "she is out", function() return raft:center()[3] > 25 end)

  crews.helmsman.set_course(raft, nil)
  local sloop = game.fleet.designs.spawn(world, "sloop", {60, 0, 30}, 0, {owner = player})
  game.news.tell(world, "ship_launched", {player = player, ship = sloop})
  player:sit(sloop)
  await(world, 6, "he has come over", function() return crews.hands.of(world, player)[1]:standing_on() == sloop end)
end)

craft.test("a player who has been paid sees pirates, and fights them once armed", "ocean", function(world)
  world:wind{0, 0, 9}
  local player, ship, layout = duel.put_to_sea(world, {600, 0, 0}, 90)
  for index = 2, #layout.stores do ship:inventory(layout.stores[index]):take("round_shot", 24) end
  world.data.lanes = {["0 0 to 3000 0"] = {points = {V(0, 0, 0), V(3000, 3000, 0)}, used = 0}}
  world:rule("raids", false)
  game.news.tell(world, "contract_paid", {player = player, kind = "cargo", coins = 40})
  check.equal(player.data.raids, nil)
  world:rule("raids", true)
  game.news.tell(world, "contract_paid", {player = player, kind = "cargo", coins = 40})
  ship:control{throttle = 1, heading = 90}
  await(world, 45, "pirates are seen", function() return world.data.pirates end)
  local record, blocks = world.data.pirates[1], ship:block_count()
  local merchant = assert(world:group(record.enemy))
  assert(merchant.data.merchant and player:hud()["crews:jetsam2"])
  local theirs = merchant:block_count()
  ship:place(V(world:entities("drifting_cask")[1]:position()) * {1, 0, 1} + {0, ship:center()[2], 0})
  ship:control{}
  await(world, 60, "the merchant is hit", function() return merchant:block_count() < theirs end)
  assert(player:count("cargo_hook") == 1 and ship:block_count() == blocks and player:health() == 20)

  ship:place{600, ship:center()[2], 900}
  for _, gun in ipairs(layout.guns) do ship:inventory(gun.store):add("round_shot", 4) end
  ship:control{throttle = 1, heading = 90}
  await(world, 90, "pirates come for the player", function()
    return world.data.pirates and world.data.pirates[1].enemy == ship:id()
  end)
  assert(player.data.raids.has_fought)
end)

craft.test("a helmsman gets to the dockers against the wind", {generator = "islands", seed = 2}, function(world)
  local origin = V(assert(world:locate("port", {0, 0, 0})))
  world:load(origin, origin)
  world:step(5)
  local key = ("%d %d"):format(origin.x, origin.z)
  local marks = world.data.ports[key].marks
  local roads, cargo = V(marks.roads[1]) * {1, 0, 1}, V(marks.cargo[1])
  local outward = (roads - origin * {1, 0, 1}):normalized()
  world:wind(outward * 9)
  local player, ship = duel.put_to_sea(world, roads + V(outward.z, 0, -outward.x) * 20,
                                       world.data.ports[key].headings.roads[1] + 180)
  crews.hands.hire(world, player, "helmsman")
  world:step(90)
  told = {}
  crews.helmsman.set_course(ship, {to = origin, range = 70, port = key})
  await(world, 120, "she arrives", function() return told.ship_arrived end)
  world:step(100)
  assert(told.ship_arrived.reached and cargo:distance(ship:center()) < 50)
end)

craft.test("three scraps lead to the flagship, whose hoard floats when it sinks", "ocean", function(world)
  local player, ship = duel.put_to_sea(world, {0, 0, 0}, 90)
  player:give("chart_scrap", 3)
  player:craft("pirate_chart")
  player:hold("pirate_chart")
  player:look_at(V(player:position()) + {0, 9, 5})
  gunnery.click(world, player, "use")
  world:step(2)
  local site = V(player:hud()["mark:flagship"].position)
  assert(site:length() > 690 and player:count("pirate_chart") == 0)
  ship:place(site + {140, ship:center()[2], 0})
  await(world, 3, "it appears", function() return world.data.pirates end)
  check.equal(#world.data.pirates, 3)
  local flagship = assert(world:group(world.data.flagship.ship))
  told = {}
  flagship:drive{0, -3, 0}
  await(world, 5, "it sinks", function() return told.flagship_defeated end)
  world:step(22)
  assert(not player:hud()["mark:flagship"] and player.data.purse >= 1200)
  local flotsam = world:groups()[#world:groups()]
  check.equal(flotsam:inventory{1, 1, 1}:count("admirals_cutlass"), 1)
  for _, record in ipairs(world.data.pirates) do check.equal(record.phase, "struck") end
end)
