-- An ordinary player flies a shipyard's airship: with cargo to a port that no ship can sail to, and then up to a sky
-- island and its chest. Their client flies her, works the forms, and walks on the island. The script supplies the
-- airship, and carries the player between her deck and the harbour masters.
--
--     unmoor-server sim tests/script/air_voyage.lua -- SEED [GENERATOR]
local check = require "check"
local right_click = require "right_click"
local V = unmoor.vec

local LEVEL, MIDDLE = V(1, 0, 1), V(0.5, 0.5, 0.5)
-- The cell of her deck at the starboard gangway, and the coal that a yard puts in each engine and burner.
local GANGWAY, COAL = V(3.5, 2, 10.5), 16
local OVER_ROCKS = 30 -- metres over a landing stage that clear the rocks which drift round its island

local game = assert(unmoor.mod "unmoor")
local world = unmoor.open{generator = arg[2] or "terrain", seed = arg[1] or "1", unload = true}
world:rule("fuel", true)
world:rule("world_load", true)
local player = world:join("ann", {operator = false})
local voyager = require "voyager"(world, player)

local islands = {}
game.news.on("sky_island_generated", function(_, event) islands[#islands + 1] = event end)

local function enter(near)
  local origin = V(assert(world:locate("port", near)))
  world:load(origin, origin)
  world:step(5)
  return world.data.ports[("%d %d"):format(origin.x, origin.z)]
end

local home = enter(player:position())
player:teleport(V(home.marks.harbour_master[1]) + {1.2, 0, 0.5})
local ship, layout = game.fleet.designs.spawn(world, "airship", V(home.marks.roads[1]) * LEVEL, 0,
                                              {owner = player, stocked = false})
for _, engine in ipairs(layout.engines) do ship:inventory(engine):add("coal", COAL) end
local blocks = ship:block_count()

local function report(what)
  local coal = 0
  for _, engine in ipairs(layout.engines) do coal = coal + ship:inventory(engine):count("coal") end
  local seconds = world:tick() // 20
  print(("%2d:%02d %s: %d coins, %d coal, %d blocks lost"):format(seconds // 60, seconds % 60, what,
                                                                 player.data.purse or 0, coal,
                                                                 blocks - ship:block_count()))
end

local function speak(port)
  local desk = V(port.marks.harbour_master[1])
  player:stand_up()
  player:teleport(desk + {1.2, 0, 0.5})
  world:step(25)
  right_click(world, player, desk + {0.5, 1.5, 0.5})
  voyager.within(1200, function() return player:widget("work") and #player:widget("work").entries > 2 end)
end

local function take_helm()
  player:close_menu()
  player:teleport(ship:to_world(layout.helm + {0.5, 0.1, 1.5}))
  world:step(5)
  right_click(world, player, ship:to_world(layout.helm + MIDDLE))
  assert(player:seat() == ship, "the helm is not taken")
end

local function gangway() return V(ship:to_world(GANGWAY)) end
local function clamped(value) return math.max(-1, math.min(1, value)) end

-- Holds the keys that make for a bearing, a speed and a height of the deck.
local function fly(bearing, speed, height)
  local velocity, spin = ship:velocity()
  local turn = (bearing - ship:heading() + 180) % 360 - 180
  local ahead = V(velocity):dot(V(0, 0, -1):rotated({0, 1, 0}, -math.rad(ship:heading())))
  local rise = height - gangway().y - 0.8 * velocity[2]
  if math.abs(turn) > 30 then speed = 0 end
  player:input{forward = speed > 0 and clamped(speed / 19 + (speed - ahead) / 4) or 0,
               right = clamped((turn + math.deg(spin[2])) / 15), jump = rise > 0.2, sprint = rise < -0.2}
  world:step(2)
end

local function bearing_of(way) return math.deg(math.atan(way[1], -way[3])) end

-- Over the ground between, and then straight down.
local function fly_to(place)
  local from, ceiling = gangway(), math.max(place.y, 40)
  for share = 0, 1, 0.004 do
    local p = from:lerp(place, share):floor()
    ceiling = math.max(ceiling, world:surface(p.x, p.z) + 45)
  end
  for _ = 1, 6000 do
    local left = voyager.gap(ship:center(), place)
    if left < 4 then break end
    fly(bearing_of(place - ship:center()), gangway().y < ceiling - 15 and 0 or math.min(19, left / 6), ceiling)
  end
  assert(voyager.gap(ship:center(), place) < 4, "she is stuck at " .. tostring(ship:center()))
  for _ = 1, 1200 do if math.abs(gangway().y - place.y) > 0.6 then fly(ship:heading(), 0, place.y) end end
  player:input{}
  world:step(40)
end

-- A port's berth is too close to its crane for her envelope.
local function off_the_quay(port)
  local berth = V(port.marks.berth[1]) * LEVEL
  return berth + (V(port.marks.roads[1]) * LEVEL - berth):normalized() * 20 + {0, 1.2, 0}
end

take_helm()
fly_to(off_the_quay(home))
speak(home)
local offer
for i, entry in ipairs(player:widget("work").entries) do offer = entry:find(", by air") and i or offer end
player:answer("work", assert(offer, "every port near this one can be reached by sea: try another seed"))
player:press("take")
player:press("load")
world:step(100)
local contract = player.data.contracts[1]
report(("%d crates of %s are aboard, for %d m"):format(contract.count, contract.goods, contract.metres))
local away = enter(contract.to.origin)
take_helm()
fly_to(off_the_quay(away))
speak(away)
player:press("deliver")
check.equal(player.data.contracts, nil)
report("delivered")

local origin = V(assert(world:locate("sky_island", away.origin)))
print(("the nearest sky island is %d m away, and %d m up"):format(voyager.gap(origin, away.origin) // 1, origin.y))
world:load(origin, origin)
world:step(5)
local landing = V(islands[#islands].marks.landing[1]) + {0.5, 0, 0.5}
local off = (landing - origin) * LEVEL
local outward = math.abs(off.x) > math.abs(off.z) and V(off.x, 0, 0):normalized() or V(0, 0, off.z):normalized()
-- She comes in along the end of the stage, with that on her starboard side, and sinks to its height on the way.
local along, stop = V(-outward.z, 0, outward.x), landing + outward * 3.6
take_helm()
fly_to(stop + outward * 3 - along * 70 + {0, OVER_ROCKS, 0})
local function creep(short, height)
  for _ = 1, 2400 do
    local left = (stop - gangway()):dot(along) - short
    if left < 0.6 then break end
    local aside = (gangway() - stop):dot(outward)
    fly(bearing_of(along) + math.max(-20, math.min(20, 6 * aside)), math.min(3, 0.3 + left / 8), height)
  end
end
creep(8, landing.y + OVER_ROCKS)
for _ = 1, 200 do fly(bearing_of(along), 0, landing.y) end
creep(0, landing.y)
player:input{}
world:step(60)
report(("she lies %.1f m from the stage"):format((gangway() - landing):dot(outward) - 2.5))

player:input{sneak = true}
world:step(3)
player:input{}
for _, cell in ipairs{{2, 2, 3.5}, {2, 2, 7}, {2.5, 2, 10.5}} do voyager.step_to(ship:to_world(cell), 0.3, 80) end
player:look_at(landing + {0, 1.6, 0})
player:input{forward = 1}
world:step(6)
player:input{forward = 1, jump = true}
world:step(4)
assert(voyager.step_to(landing, 0.5, 100) and math.abs(player:position()[2] - landing.y) < 1.5,
       "the player is at " .. tostring(player:position() - landing))
local chest
for _, cell in ipairs(world:find_blocks(origin - {44, 12, 44}, origin + {44, 30, 44}, "chest")) do
  if world:inventory(cell):count("storm_propeller") > 0 then chest = cell end
end
assert(voyager.walk(assert(chest), 2), "there is no way to the chest")
right_click(world, player, chest + MIDDLE)
for slot = 1, 27 do player:click("block", slot, {quick = true}) end
check.equal(player:count("storm_propeller"), 1)
report("the chest of a sky island is emptied")
