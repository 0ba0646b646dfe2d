-- Forts, ruins, mines and sky islands. With the arguments `"on foot" SEED COUNT`, it walks through more of them.
local check = require "check"
local craft = require "craft"
local gunnery = require "gunnery"
local paths = require "inland_paths"
local right_click = require "right_click"
local V = unmoor.vec

local KINDS = {"fort", "ruin", "mine", "sky_island"}
local STAR, STOCKADE, PYRAMID, WELL, DRIFT = 1, 4, 1, 4, 2
-- Far from the spawn, near which a fort holds its fire.
local SITE = V(1000, 0, 0)

local told, shots = {}, {}
for _, name in ipairs{"fort_generated", "ruin_generated", "mine_generated", "sky_island_generated", "fort_warned",
                      "fort_taken"} do
  unmoor.mod("unmoor").news.on(name, function(world, event)
    event.tick, event.times = world:tick(), (told[name] and told[name].times or 0) + 1
    told[name] = event
  end)
end
unmoor.on("projectile_hit", function(world, event)
  if event.kind == "round_shot" and event.volume ~= world and event.volume then
    shots[event.projectile:id()] = shots[event.projectile:id()] or world:tick()
  end
end)

-- A test under the rules of a new survival game.
local function test(name, options, body)
  craft.test(name, options, function(world, reload)
    told, shots = {}, {}
    for _, rule in ipairs{"raids", "fuel", "world_load"} do world:rule(rule, true) end
    local t0=os.clock() body(world, reload) print(os.clock()-t0,name)
  end)
end

-- Builds a place on a made shore, with the sea to its north.
local function build_on_shore(world, kind, layout)
  world:fill(SITE + {-32, -3, 0}, SITE + {32, 1, 36}, "stone")
  world:place_structure(kind, SITE, {layout = layout, turn = 0, mirror = false})
  world:step(4)
  return told[kind .. "_generated"]
end

-- A claimed barge of 15 by 5 that lies across the fort's front, with its owner on the far side of the deck.
local function barge(world, at)
  local cells = {}
  for x = -7, 7 do for y = 0, 1 do for z = -2, 2 do cells[#cells + 1] = {{x, y, z}, "oak_planks"} end end end
  local ship = world:spawn_group(cells, {at = SITE + at})
  local player = world:join("ann", {operator = false, at = ship:to_world{-6.5, 2, -1.5}})
  ship:set_owner(player)
  return ship, player
end

-- Steps, and returns the ticks in which round shot appeared.
local function watch_guns(world, ticks)
  local seen, fired = {}, {}
  for _, shot in ipairs(world:entities("round_shot")) do seen[shot:id()] = true end
  for _ = 1, ticks // 5 do
    world:step(5)
    for _, shot in ipairs(world:entities("round_shot")) do
      if not seen[shot:id()] then seen[shot:id()], fired[#fired + 1] = true, world:tick() end
    end
  end
  return fired
end

local function distance_over_ground(a, b) return ((V(a) - b) * {1, 0, 1}):length() end

test("none of them is in the flat or the ocean world", "flat", function(flat)
  local ocean = unmoor.open{generator = "ocean"}
  for _, kind in ipairs(KINDS) do assert(not flat:locate(kind, {0, 0, 0}) and not ocean:locate(kind, {0, 0, 0}), kind) end
  ocean:close()
end)

test("a fort warns, fires across the bow, and then hits a claimed ship that holds its course", "ocean", function(world)
  world:rule("difficulty", 3)
  build_on_shore(world, "fort", STAR)
  local ship, player = barge(world, {-75, -1, -90})
  ship:drive{4, 0, 0}
  local fired = watch_guns(world, 100)
  assert(player:hud()["fort:news"].text:find("warns you off"))
  local warned = told.fort_warned.tick
  check.equal(#fired + #watch_guns(world, 180), 1, "shots in the first 14 s")
  assert(not next(shots), "the warning shot has hit")
  -- Without lead, a shot that flies for 1.3 s would strike 5 m aft of the middle.
  local lengthwise = {}
  fired = watch_guns(world, 150)
  assert(fired[1] >= warned + 300 and #fired >= 2, "aimed shots: " .. #fired)
  for x = -7, 7 do
    for y = 0, 1 do
      if ship:get{x, y, 2} == "air" then lengthwise[#lengthwise + 1] = x end
    end
  end
  assert(#lengthwise > 0, "the ship has no hole")
  assert(math.abs(lengthwise[(#lengthwise + 1) // 2]) <= 2, "holes at " .. table.concat(lengthwise, " "))
  check.equal(told.fort_warned.times, 1)
end)

test("a fort holds its fire unless it may attack, and has both gun and gunner", "ocean", function(world)
  local fort = build_on_shore(world, "fort", STOCKADE)
  local ship, player = barge(world, {0, -1, -70})
  ship:drive{0, 0, 0}
  world:rule("raids", false)
  check.equal(#watch_guns(world, 45), 0, "without raids")
  world:rule("raids", true)
  world:rule("difficulty", 0)
  check.equal(#watch_guns(world, 45), 0, "in peaceful")
  player:set_mode("creative")
  world:rule("difficulty", 3)
  check.equal(#watch_guns(world, 45), 0, "at a player in creative mode")
  assert(not told.fort_warned)
  player:set_mode("survival")
  check.equal(#watch_guns(world, 290), 1, "the warning shot")
  player:leave()
  check.equal(#watch_guns(world, 100), 0, "at a ship whose player is away")

  -- Of the four guns, one loses its cannon and two their gunners.
  world:break_block(fort.marks.gun[1])
  for i = 2, 3 do world:find_entities(V(fort.marks.gunner[i]) + {0.5, 0.5, 0.5}, 0.5, "fort_gunner")[1]:hurt(100) end
  world:join("ann", {operator = false})
  check.equal(#watch_guns(world, 110), 1, "with one gun left")
end)

test("round shot undercuts the flag tower, whose fall takes the fort", "ocean", function(world, reload)
  world:rule("raids", false)
  local fort = build_on_shore(world, "fort", STAR)
  local gun, tower, flag = SITE + {8, 2, -90}, V(fort.marks.tower[1]), V(fort.marks.flag[1])
  world:fill(gun - {2, 1, 2}, gun + {2, -1, 2}, "stone")
  world:set(gun, "cannon[facing=south]")
  gunnery.load(world, gun, "round_shot", 16)
  local player = world:join("ann", {operator = false, at = gun + {0.5, 0, -1.5}})
  local function standing_pier()
    for _, z in ipairs{-3, -2, 2, 3} do
      for _, x in ipairs{-3, -2, 2, 3} do
        if world:count(tower + {x, 0, z}, tower + {x, 4, z}, "air") == 0 then return tower + {x + 0.5, 2.5, z + 0.5} end
      end
    end
  end
  right_click(world, player, gun + {0.5, 0.5, 0.5})
  player:press("panel")
  local fired = 0
  while not told.fort_taken and standing_pier() do
    local line = standing_pier() - (gun + {0.5, 9 / 16, 0.5})
    local range, square = distance_over_ground(line, {0, 0, 0}), 70 ^ 2
    local slope = (square - math.sqrt(square ^ 2 - 9.81 * (9.81 * range ^ 2 + 2 * line.y * square))) / (9.81 * range)
    world:configure(gun, {elevation = math.deg(math.atan(slope)), traverse = math.deg(math.atan(-line.x, line.z))})
    player:press("fire")
    world:step(82)
    fired = fired + 1
  end
  world:step(60)
  assert(fired >= 3 and told.fort_taken, fired .. " shots")
  check.equal(told.fort_taken.how, "flag")
  check.equal(told.fort_taken.player, player)
  check.equal(world:count(flag - {4, 6, 4}, flag + {4, 0, 4}, "stone_bricks"), 0, "the top of the tower")
  world = reload()
  world:join("ann", {operator = false})
  world:step(45)
  check.equal(told.fort_taken.times, 1)
end)

test("a fort gives up when its flag is struck, or its last defender falls", "ocean", function(world, reload)
  world:rule("raids", false)
  local fort = build_on_shore(world, "fort", STOCKADE)
  local flag = V(fort.marks.flag[1])
  local player = world:join("ann", {operator = false, at = flag + {0.5, 0, 2}})
  check.equal(select(2, world:get(fort.marks.door[1])).open, "false")
  right_click(world, player, flag + {0.5, 0.5, 0.5})
  player:press("Strike the flag")
  world:step(10)
  check.equal(told.fort_taken.player, player)
  check.equal(select(2, world:get(fort.marks.door[1])).open, "true")
  check.equal(world:get(flag + {1, 4, 0}), "white_wool")

  world:place_structure("fort", SITE + {0, 0, 100}, {layout = STOCKADE})
  world:step(4)
  world = reload()
  local defenders = {}
  world:load(SITE + {-30, 0, 70}, SITE + {30, 30, 130})
  for _, creature in ipairs(world:find_entities(SITE + {0, 0, 100}, 40)) do
    if creature:kind():find("^fort_") then defenders[#defenders + 1] = creature end
  end
  check.equal(#defenders, 8)
  player = world:join("ann", {operator = false})
  for _, creature in ipairs(defenders) do
    check.equal(told.fort_taken.times, 1)
    creature:hurt(100, player)
    world:step(2)
  end
  check.equal(told.fort_taken.times, 2)
  check.equal(told.fort_taken.how, "garrison")
  check.equal(told.fort_taken.player, player)
end)

test("a guard shoots at a player who has landed", "ocean", function(world)
  local fort = build_on_shore(world, "fort", STAR)
  local player = world:join("ann", {operator = false, at = V(fort.marks.guard[3]) + {-1.5, 0, -6}})
  world:step(100)
  assert(player:health() < 20)
end)

test("a relic is there once, can be pushed to the landing, and gives nothing to a pickaxe", "ocean", function(world, reload)
  local ruin = build_on_shore(world, "ruin", PYRAMID)
  local id, landing = ruin.relic:id(), V(ruin.marks.landing[1])
  world = reload()
  local idol = world:group(id)
  check.equal(#world:groups(), 1)
  check.near(idol:mass(), 4000, 5)
  local player = world:join("ann", {operator = false, at = V(idol:center()) + {0, -0.5, 1.3}})
  right_click(world, player, idol:center())
  assert(player:widget("worth").text:find("350 coins"))
  player:close_menu()
  for _ = 1, 80 do
    player:look_at(idol:center())
    player:input{forward = idol:center()[3] > landing.z + 2 and 1 or 0}
    world:step(5)
  end
  assert(landing:distance(idol:center()) < 4, "it lies " .. landing:distance(idol:center()) .. " m from the landing")
  idol:break_block{0, 0, 0}
  world:step(2)
  check.equal(#world:entities("item"), 0)
end)

test("the winch over the well hoists the sun disc", "ocean", function(world)
  local ruin = build_on_shore(world, "ruin", WELL)
  local winch = V(ruin.marks.winch[1])
  local player = world:join("ann", {operator = false, at = winch + {2.5, 1, 0.5}})
  for _ = 1, 2 do right_click(world, player, winch + {0.5, 0.7, 0.5}) end
  world:step(240)
  assert(ruin.relic:center()[2] > winch.y - 5, "it hangs at " .. ruin.relic:center()[2])
end)

test("a port buys a relic", {generator = "islands", seed = "5"}, function(world)
  local origin = V(assert(world:locate("port", {0, 0, 0})))
  world:load(origin, origin)
  world:step(5)
  local marks = world.data.ports[("%d %d"):format(origin.x, origin.z)].marks
  world:place_structure("ruin", origin + {0, 150, 0}, {layout = PYRAMID})
  world:step(4)
  told.ruin_generated.relic:place(V(marks.cargo[1]) + {0.5, 0.52, 0.5})
  local desk = V(marks.harbour_master[1]) + {0.5, 0, 0.5}
  local player = world:join("ann", {operator = false, at = desk + {0.6, 0, 0}})
  world:step(45)
  right_click(world, player, V(world:find_entities(desk, 1)[1]:position()) + {0, 1.3, 0})
  player:press("sell")
  check.equal(player.data.purse, 350)
end)

test("a mine's train runs down the incline to the hall, and climbs back", "flat", function(world)
  world:place_structure("mine", {0, 0, 0}, {layout = DRIFT})
  world:step(10)
  local engine, wagon = table.unpack(told.mine_generated.cars)
  local a, b = engine:bounds()
  local seat, start = V(engine:find_blocks(a, b, "seat")[1]), V(engine:center())
  local driver = world:join("ann", {operator = false, at = engine:to_world(seat + {0.5, 1, 0.5})})
  right_click(world, driver, engine:to_world(seat + {0.5, 0.3, 0.5}))
  driver:input{forward = 1}
  world:step(960)
  check.near(engine:center()[2], start.y - 28, 0.2)
  assert(distance_over_ground(engine:center(), {0, 0, 0}) < 7)
  driver:input{forward = -1}
  world:step(1040)
  check.near(engine:center(), start, 3)
  check.near(start:distance(wagon:center()), 5, 3)
  check.equal(driver:health(), 20)
end)

test("skystone lifts four tonnes, and a storm propeller needs no engine", "flat", function(world)
  local cells = {{{0, 1, -1}, "helm[facing=north]"}, {{0, 1, 0}, "burner"}, {{0, 1, 1}, "storm_propeller[facing=south]"}}
  for x = -1, 1 do
    for z = -1, 1 do cells[#cells + 1] = {{x, 0, z}, "oak_planks"} end
    for z = -1, 1 do cells[#cells + 1] = (x == 0 or z == 0) and {{x, 2, z}, "skystone"} or nil end
  end
  local ship = world:spawn_group(cells, {at = {0, 20, 0}})
  ship:inventory{0, 1, 0}:add("coal", 4)
  ship:control{throttle = 1, heading = 0, height = 30}
  world:step(160)
  check.near(ship:lift(), 5 * 4000, 1)
  check.near(ship:center()[2], 30, 2)
  assert(ship:velocity()[3] < -8, "its speed is " .. ship:velocity()[3])
end)

test("on foot, a player gets to every chest, gun, flag and relic", {generator = "islands", seed = arg[2] or "7"}, function(world)
  for _, kind in ipairs(KINDS) do
    local beyond
    for _ = 1, tonumber(arg[3] or 1) do
      local origin = V(assert(world:locate(kind, {0, 0, 0}, {beyond = beyond})))
      beyond = distance_over_ground(origin, {0, 0, 0}) + 0.01
      assert(distance_over_ground(origin, world:spawn_point()) > 150, kind .. " is at the spawn")
      world:load(origin, origin)
      world:step(4)
      local place, start = told[kind .. "_generated"], nil
      for _, offset in ipairs{{38, 0, 0}, {-38, 0, 0}, {0, 0, 38}, {0, 0, -38}, {37, 0, 3}, {-37, 0, 3}} do
        local p = origin + offset
        p = V(p.x, math.max(0, (world:surface(p.x, p.z))), p.z)
        if world:count(p + {0, 1, 0}, p + {0, 2, 0}, "air") == 2 and (not start or p.y > start.y) then start = p + {0, 1, 0} end
      end
      if kind == "sky_island" then
        start = place.marks.landing[1]
        assert(origin.y >= 280 and world:surface(origin.x, origin.z) < -20)
        assert(world:count(origin - {44, 40, 44}, origin + {44, 30, 44}, "storm_crystal") >= 4)
      end
      local reaches = paths.from(world, start, origin, 44)
      local goals = world:find_blocks(origin - {40, 45, 40}, origin + {40, 45, 40}, {"chest", "barrel", "cannon", "flagstaff"})
      assert(#goals > 0 and not reaches(origin + {0, 70, 0}))
      if place.relic then goals[#goals + 1] = V(place.relic:center()):floor() end
      for _, cell in ipairs(goals) do
        assert(reaches(cell), ("%s %d: no way to the %s at %s"):format(kind, place.layout, world:get(cell),
                                                                      table.concat(cell - origin, " ")))
      end
    end
  end
end)
