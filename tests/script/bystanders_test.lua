-- What pirates, crews, forts, the kraken and ports must not do on a server with many players. With an argument it runs
-- only the tests that have it in their names.
local check = require "check"
local craft = require "craft"
local duel = require "pirate_duel"
local helpers = require "helpers"

local V = unmoor.vec
local game = unmoor.mod "unmoor"
local crews, designs = game.crews, game.fleet.designs
-- Well away from the spawn, near which nobody is attacked.
local SEA = V(1000, 0, 0)
local warnings, victories = 0, 0

game.news.on("fort_warned", function() warnings = warnings + 1 end)
game.news.on("monster_defeated", function() victories = victories + 1 end)

local function await(world, seconds, what, is_done)
  for _ = 1, seconds * 4 do
    if is_done() then return end
    world:step(5)
  end
  error(("not within %d s: %s"):format(seconds, what), 2)
end

local function at_helm(ship, layout) return ship:to_world(layout.helm + {0.5, 0.1, 1.5}) end

local function rounds_aboard(ship, layout)
  local count = 0
  for _, store in ipairs(layout.stores) do count = count + ship:inventory(store):count("round_shot") end
  return count
end

local function remove_hands(world, ship, role)
  for _, hand in ipairs(crews.crew.hands(world, ship)) do
    if hand.data.crew.role == role then hand:remove() end
  end
end

craft.test("strangers and their hands bring nothing on a claimed ship", "ocean", function(world)
  local ann, ship, layout = duel.put_to_sea(world, SEA, 90)
  local bob = world:join("bob", {operator = false, at = at_helm(ship, layout)})
  local operator = world:join("cy", {at = at_helm(ship, layout)})
  ann:say("/share bob")
  local helmsman = crews.hands.hire(world, bob, "helmsman")
  await(world, 5, "the hand is aboard", function() return helmsman.data.crew.ship end)
  crews.helmsman.set_course(ship, {heading = 90})
  await(world, 5, "the hand steers", function() return ship:driver() == helmsman end)
  ann:say("/unshare bob")
  world:step(15)
  assert(not ship:driver() and not crews.helmsman.course(ship), "a stranger's hand has the wheel")

  ann:leave()
  world:place_structure("fort", SEA + {0, 0, 110}, {layout = 4, turn = 0})
  crews.pirates.spawn(world, SEA + {0, 0, -100}, {guards = true})
  assert(operator:say("/kraken"):find("your ship") and operator:say("/pirates"):find("of yours"))
  world:step(45)
  check.equal(world.data.pirates[1].phase .. " " .. warnings, "wait 0")
  world:join("ann", {operator = false})
  world:step(45)
  check.equal(world.data.pirates[1].phase .. " " .. warnings, "hunt 1")
end)

craft.test("no gunner fires while a miss would hit a build, and one fires at the kraken", "ocean", function(world)
  local ann, ship, layout = duel.put_to_sea(world, SEA, 90)
  local gunner = crews.hands.hire(world, ann, "gunner")
  local pirate = crews.pirates.spawn(world, SEA + {0, 0, -20}, {heading = 90})
  remove_hands(world, pirate, "helmsman")
  remove_hands(world, pirate, "gunner")
  pirate:drive{0, 0, 0}
  world:fill(SEA + {-24, -3, -26}, SEA + {24, 6, -26}, "oak_planks")
  assert(not game.waters.is_clear(world, SEA + {0, 0, -36}, 12))
  assert(game.waters.is_clear(world, SEA + {0, 0, 40}, 12))
  local rounds = rounds_aboard(ship, layout)
  world:step(160)
  assert(gunner.data.crew.gun and rounds_aboard(ship, layout) == rounds, "it has fired toward the wall")
  world:fill(SEA + {-24, -3, -26}, SEA + {24, 6, -26}, "air")
  await(world, 5, "it fires", function() return rounds_aboard(ship, layout) < rounds end)
  crews.crew.dismiss(world, pirate)
  pirate:remove()

  ann:leave()
  world:step(2)
  ann = world:join("ann")
  check.equal(ann:say("/kraken"), "The kraken is coming.")
  await(world, 40, "the kraken is hit", function()
    local head = world:entities("kraken")[1]
    return head.data.attack.phase == "holding" and head:health() < head:max_health()
  end)
  await(world, 3, "it is beaten", function()
    world:entities("kraken")[1]:hurt(200)
    return victories == 1
  end)
  local hoard = world:groups()[#world:groups()]
  check.equal(hoard:get{0, 1, 0}, "chest")
  ann:leave()
  check.near(world:timer("kraken_hoard", tostring(hoard:id())), 24000, 10)
  world:start_timer("kraken_hoard", 1, {key = tostring(hoard:id()), data = {id = hoard:id()}})
  world:step(2)
  assert(not hoard:alive(), "the hoard is left floating")
end)

craft.test("pirates turn on the ship that shot at them, and stop when raids are off", "ocean", function(world)
  local ann = duel.put_to_sea(world, SEA, 90)
  local pirate = crews.pirates.spawn(world, SEA + {0, 0, -150}, {target = ann, heading = 90})
  local record, bobs, ships = world.data.pirates[1], {}, {}
  for index, name in ipairs{"near", "gunner"} do
    local ship, layout = designs.spawn(world, "sloop", SEA + {50 * index, 0, -150}, 90)
    bobs[index] = world:join(name, {operator = false, at = at_helm(ship, layout)})
    ship:set_owner(bobs[index])
    ships[index] = ship
  end
  ann:leave()
  bobs[2]:shoot("arrow", {from = V(pirate:center()) + {0, 0, 8}, direction = {0, 0, -1}, speed = 60})
  await(world, 14, "it picks another", function() return record.enemy == ships[2]:id() end)

  bobs[1]:teleport(V(crews.crew.hands(world, pirate)[5]:position()) + {0, 0.1, 0})
  await(world, 5, "a boarder is struck", function() return bobs[1]:health() < 20 end)
  world:rule("raids", false)
  world:step(11)
  bobs[1]:heal()
  world:step(60)
  check.equal(bobs[1]:health(), 20)
end)

craft.test("a pirate rides out a storm, cannot be moored, and does not wait for ever", "ocean", function(world)
  world:weather("storm")
  world:step(900)
  local pirate = crews.pirates.spawn(world, SEA, {guards = true})
  local record = world.data.pirates[1]
  local ann = world:join("ann", {at = pirate:to_world(record.waist + {0, 0.1, 2})})
  ann:set_mode("creative")
  for _ = 1, 30 do
    world:step(10)
    check.near(crews.captain.settled(world, record, pirate), 0, 0.3, "the share of her freeboard that is lost")
  end
  -- A reload in the middle of a boarder's swing leaves this behind.
  local boarder = crews.crew.hands(world, pirate)[5]
  boarder:tie(pirate, pirate.data.crew.masthead, {length = 30})
  world:step(11)
  assert(not boarder:tether())
  ann:say("/moor " .. pirate:id())
  assert(pirate:alive() and pirate.data.crew, "she has been moored")
  ann:leave()
  crews.helmsman.set_course(pirate, {heading = 0})
  world:step(60)
  assert(pirate:alive() and not crews.helmsman.course(pirate), "she sails off with a player who is away")
  record.aboard.ann = world:tick() - 24000
  world:step(40)
  assert(not pirate:alive() and not world.data.pirates)
end)

craft.test("a flagship that nobody seeks moves nearer, and appears clear of builds", "ocean", function(world)
  world:rule("raids", true)
  local function read_chart(name, at)
    local player = world:join(name, {operator = false, at = at})
    player:give("pirate_chart")
    player:hold("pirate_chart")
    helpers.click(world, player, V(player:position()) + {0, 9, 5})
    return player, V(world.data.flagship.site)
  end
  local ann, first = read_chart("ann", SEA)
  local bob, second = read_chart("bob", SEA * 9)
  assert(first == second and bob:count("pirate_chart") == 1)
  ann:leave()
  helpers.click(world, bob, V(bob:position()) + {0, 9, 5})
  local site = V(world.data.flagship.site)
  assert(site:distance(SEA * 9) < 800 and bob:count("pirate_chart") == 0)
  world:fill(site - {1, 0, 1}, site + {1, 0, 1}, "stone")
  bob:teleport(site + {0, 0, 300})
  await(world, 3, "she appears", function() return world.data.flagship.ship end)
  check.near(site:distance(world:group(world.data.flagship.ship):center()), 70, 10)
end)

craft.test("a port stays everybody's, however many there are", "flat", function(world, reload)
  for index = 1, 893 do world:protect("mod " .. index, {index, 700, 0}, {index, 700, 0}) end
  local told
  game.news.on("port_generated", function(_, event) told = event end)
  local function build_port(x)
    world:place_structure("port", {x, 0, 0}, {layout = 2, turn = 0, mirror = false})
    world:step(3)
    return told
  end
  local first, second = build_port(1000), build_port(3000)
  world = reload()
  world:step()
  local saved = world.data.ports[first.port.key]
  for name, cells in pairs(first.marks) do
    for index, cell in ipairs(cells) do check.near(saved.marks[name][index], cell, 0, name) end
  end
  check.near(saved.headings.berth[2], first.headings.berth[2], 1e-3)
  local floor, mast = V(first.marks.merchant[1]) - {0, 1, 0}, V(first.marks.crane[1])
  local ann = world:join("ann", {operator = false, at = {2000, 0, 0}})
  assert(ann:may("dig", world, floor) and not ann:may("dig", world, V(second.marks.merchant[1])))
  ann:teleport(V(first.marks.cargo[1]) + {0.5, 0, 0.5})
  world:step(21)
  assert(not ann:may("dig", world, floor) and #world:protected() <= 900, "the port is open to digging")

  local jib = world:find_groups(mast + {0.5, 3, 0.5}, 1)[1]
  ann:teleport(jib:to_world{-0.5, 1.1, -0.5})
  world:step(5)
  local reply = ann:say("/claim ship")
  assert(reply:find("yours"), reply)
  world:step(21)
  assert(not jib:owner(), "the crane is claimed")

  -- Nobody's block lies on a raft of bob's, under the hook.
  local hook = V(world:group(jib.data.crane.trolley):center())
  local bob = world:join("bob", {operator = false, at = ann:position()})
  local raft = world:spawn_group(helpers.box({}, {-1, 0, -1}, {1, 0, 1}, "iron_block"),
                                 {at = {hook.x - 0.5, mast.y + 2, hook.z - 0.5}})
  raft:drive{0, 0, 0}
  local load = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = raft:to_world{0, 1, 0}})
  raft:set_owner(bob)
  ann:sit(jib, {1, 1, -1})
  local function height_after_space()
    world:step(21)
    ann:input{jump = true}
    world:step(3)
    ann:input{}
    world:step(60)
    return load:center()[2] - raft:center()[2]
  end
  check.near(height_after_space(), 1, 0.1, "the load over a stranger's deck")
  bob:say("/share ann")
  assert(height_after_space() > 2, "a friend cannot lift it")
  bob:say("/unshare ann")
  assert(height_after_space() > 2, "it has been set down on a stranger's deck")
end)

craft.test("routes keep out of sea ice, and searches take turns", {generator = "islands", seed = "1"}, function(world)
  local from, to = V(-220, 0, -100), V(-120, 0, -100)
  local function is_frozen(p) return select(2, world:surface(p.x // 1, p.z // 1)) == "frozen_sea" end
  assert(is_frozen(to) and world:surface(to.x, to.z) < -3, "this seed has no ice over deep water there any more")
  local searches = {}
  for index = 1, 5 do
    searches[index] = crews.soundings.route(world, from, to, 3, 20)
    assert(not searches[index](1))
  end
  assert(not searches[5](8001), "a fifth search has run beside four others")
  world:step(101)
  for _, p in ipairs(assert(searches[5](8001))) do assert(not is_frozen(p + {2, 0, 2}), "it leads through ice") end
end)
