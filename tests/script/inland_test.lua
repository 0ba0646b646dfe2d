-- Forts, ruins, mines and sky islands. With the arguments `"on foot" SEED COUNT`, it walks through more of them.
local check = require "check"
local craft = require "craft"
local gunnery = require "gunnery"
local paths = require "inland_paths"
local right_click = require "right_click"
local V = unmoor.vec

local KINDS = {"fort", "ruin", "mine", "sky_island"}
local STAR, STOCKADE, PYRAMID, WELL, DRIFT = 1, 4, 1, 4, 2
-- The first is far from the spawn, near which a fort holds its fire.
local SITE, SECOND_SITE, THIRD_SITE = V(1000, 0, 0), V(1000, 0, 96), V(1096, 0, 96)

local told, hits = {}, 0
for _, name in ipairs{"fort_generated", "ruin_generated", "mine_generated", "sky_island_generated", "fort_warned",
                      "fort_taken"} do
  unmoor.mod("unmoor").news.on(name, function(world, event)
    local times = (told[name] and told[name].times or 0) + 1
    told[name] = setmetatable({tick = world:tick(), times = times}, {__index = event})
  end)
end
unmoor.on("projectile_hit", function(world, event)
  if event.kind == "round_shot" and event.volume and event.volume ~= world then hits = hits + 1 end
end)

-- A test under the rules of a new survival game.
local function test(name, options, body)
  craft.test(name, options, function(world, reload)
    told, hits = {}, 0
    for _, rule in ipairs{"raids", "fuel", "world_load"} do world:rule(rule, true) end
    body(world, reload)
  end)
end

-- Builds a place with the sea to its north.
local function build(world, kind, layout, at)
  world:place_structure(kind, at, {layout = layout, turn = 0, mirror = false})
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

local function holds_its_fire(world, player)
  world:rule("raids", false)
  check.equal(#watch_guns(world, 25), 0, "shots without raids")
  world:rule("raids", true)
  world:rule("difficulty", 0)
  check.equal(#watch_guns(world, 25), 0, "shots in peaceful")
  player:set_mode("creative")
  world:rule("difficulty", 3)
  check.equal(#watch_guns(world, 25), 0, "shots at a player in creative mode")
  assert(not told.fort_warned)
  player:set_mode("survival")
end

local function warns_and_then_hits(world, ship, player)
  ship:drive{4, 0, 0}
  local fired = watch_guns(world, 100)
  assert(player:hud()["fort:news"].text:find("warns you off"))
  check.equal(#fired + #watch_guns(world, 180), 1, "shots in the first 14 s")
  check.equal(hits, 0, "hits by the warning shot")
  fired = watch_guns(world, 110)
  assert(fired[1] >= told.fort_warned.tick + 300 and #fired >= 2, "aimed shots: " .. #fired)
  local holes = {}
  for x = -7, 7 do
    if ship:count({x, 0, 2}, {x, 1, 2}, "air") > 0 then holes[#holes + 1] = x end
  end
  -- Without lead, a shot that flies for 1.2 s would strike 5 m aft of the middle.
  assert(holes[1] and math.abs(holes[(#holes + 1) // 2]) <= 2, "holes at " .. table.concat(holes, " "))
  check.equal(told.fort_warned.times, 1)
  ship:drive{0, 0, 0}
end

-- Of the four guns, the two in embrasures lose their cannons, and one of the others its gunner.
local function needs_gun_and_gunner(world, fort, player)
  player:leave()
  check.equal(#watch_guns(world, 170), 0, "shots at a ship whose player is away")
  for i = 2, 4, 2 do world:break_block(fort.marks.gun[i]) end
  world:find_entities(V(fort.marks.gunner[1]) + {0.5, 0.5, 0.5}, 0.5, "fort_gunner")[1]:hurt(100)
  player = world:join("ann", {operator = false})
  check.equal(#watch_guns(world, 80), 1, "shots with one gun left")
  return player
end

local function loses_its_tower(world, fort, player)
  local gun, tower, flag = SITE + {8, 2, -90}, V(fort.marks.tower[1]), V(fort.marks.flag[1])
  world:fill(gun - {2, 1, 2}, gun + {2, -1, 2}, "stone")
  world:set(gun, "cannon[facing=south]")
  gunnery.load(world, gun, "round_shot", 16)
  player:teleport(gun + {0.5, 0, -1.5})
  world:step(2)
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
end

test("a fort holds its fire, warns, hits, is silenced, and falls with its tower", "ocean", function(world)
  local fort = build(world, "fort", STAR, SITE)
  for _, kind in ipairs(KINDS) do assert(not world:locate(kind, {0, 0, 0}), "the ocean world has a " .. kind) end
  local ship, player = barge(world, {-70, -1, -90})
  holds_its_fire(world, player)
  warns_and_then_hits(world, ship, player)
  player = needs_gun_and_gunner(world, fort, player)
  player:teleport(V(fort.marks.guard[3]) + {-1.5, 0, -6})
  ship:remove()
  player:heal()
  world:step(70)
  assert(player:health() < 20, "no guard has shot at a player in the yard")
  world:rule("raids", false)
  loses_its_tower(world, fort, player)
end)

test("a fort gives up once, when its flag is struck or its last defender falls", "flat", function(world, reload)
  world:rule("raids", false)
  build(world, "fort", STOCKADE, SECOND_SITE)
  local fort = build(world, "fort", STOCKADE, THIRD_SITE)
  local flag = V(fort.marks.flag[1])
  local player = world:join("ann", {operator = false, at = flag + {0.5, 0, 2}})
  check.equal(select(2, world:get(fort.marks.door[1])).open, "false")
  right_click(world, player, flag + {0.5, 0.5, 0.5})
  player:press("Strike the flag")
  world:step(10)
  check.equal(told.fort_taken.player, player)
  check.equal(select(2, world:get(fort.marks.door[1])).open, "true")
  check.equal(world:get(flag + {1, 4, 0}), "white_wool")

  world = reload()
  player = world:join("ann", {operator = false})
  world:load(SECOND_SITE - {30, 0, 30}, SECOND_SITE + {30, 30, 30})
  local defenders = world:find_entities(SECOND_SITE, 40)
  check.equal(#defenders, 8)
  for _, creature in ipairs(defenders) do
    check.equal(told.fort_taken.times, 1)
    creature:hurt(100, player)
    world:step(4)
  end
  check.equal(told.fort_taken.times, 2)
  check.equal(told.fort_taken.how, "garrison")
  check.equal(told.fort_taken.player, player)
end)

local function push_the_idol(world, player)
  local ruin = build(world, "ruin", PYRAMID, SECOND_SITE)
  local idol, landing = ruin.relic, V(ruin.marks.landing[1])
  check.near(idol:mass(), 4000, 5)
  player:teleport(V(idol:center()) + {0, -0.5, 1.3})
  world:step(2)
  for _ = 1, 80 do
    if landing:distance(idol:center()) < 4 then break end
    player:look_at(idol:center())
    player:input{forward = 1}
    world:step(5)
  end
  player:input{}
  assert(landing:distance(idol:center()) < 4, "it lies " .. landing:distance(idol:center()) .. " m from the landing")
  idol:break_block{0, 0, 0}
  world:step(2)
  check.equal(#world:entities("item"), 0, "what is left of a broken idol")
end

local function hoist_the_disc(world, player)
  local ruin = build(world, "ruin", WELL, THIRD_SITE)
  local winch = V(ruin.marks.winch[1])
  player:teleport(winch + {2.5, 1, 0.5})
  world:step(2)
  for _ = 1, 2 do right_click(world, player, winch + {0.5, 0.7, 0.5}) end
  world:step(200)
  assert(ruin.relic:center()[2] > winch.y - 5, "it hangs at " .. ruin.relic:center()[2])
end

-- The locomotive goes down the incline to the hall, and pushes its wagon back up.
local function drive_the_train(world, driver)
  world:place_structure("mine", {0, 0, 0}, {layout = DRIFT})
  world:step(10)
  local engine, wagon = table.unpack(told.mine_generated.cars)
  local a, b = engine:bounds()
  local seat, start = V(engine:find_blocks(a, b, "seat")[1]), V(engine:center())
  driver:teleport(engine:to_world(seat + {0.5, 1, 0.5}))
  world:step(2)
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
  driver:input{}
  driver:stand_up()
end

-- It has a burner, but no engine.
local function fly_on_skystone(world)
  local cells = {{{0, 1, -1}, "helm[facing=north]"}, {{0, 1, 0}, "burner"},
                 {{0, 1, 1}, "storm_propeller[facing=south]"}}
  for x = -1, 1 do
    for z = -1, 1 do cells[#cells + 1] = {{x, 0, z}, "oak_planks"} end
    for z = -1, 1 do cells[#cells + 1] = (x == 0 or z == 0) and {{x, 2, z}, "skystone"} or nil end
  end
  local ship = world:spawn_group(cells, {at = {60, 20, 0}})
  ship:inventory{0, 1, 0}:add("coal", 4)
  ship:control{throttle = 1, heading = 0, height = 30}
  world:step(160)
  check.near(ship:lift(), 5 * 4000, 1)
  check.near(ship:center()[2], 30, 2)
  assert(ship:velocity()[3] < -8, "its speed is " .. ship:velocity()[3])
end

test("relics are pushed and hoisted, a mine's train runs, and skystone flies", "flat", function(world)
  for _, kind in ipairs(KINDS) do assert(not world:locate(kind, {0, 0, 0}), "the flat world has a " .. kind) end
  local player = world:join("ann", {operator = false})
  drive_the_train(world, player)
  fly_on_skystone(world)
  hoist_the_disc(world, player)
  push_the_idol(world, player)
end)

local function walk_through_each(world)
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
        local is_free = world:count(p + {0, 1, 0}, p + {0, 2, 0}, "air") == 2
        if is_free and (not start or p.y > start.y) then start = p + {0, 1, 0} end
      end
      if kind == "sky_island" then
        start = place.marks.landing[1]
        assert(origin.y >= 280 and world:surface(origin.x, origin.z) < -20)
        assert(world:count(origin - {44, 40, 44}, origin + {44, 30, 44}, "storm_crystal") >= 4)
      end
      local reaches = paths.from(world, start, origin, 44)
      local goals = world:find_blocks(origin - {40, 45, 40}, origin + {40, 45, 40},
                                      {"chest", "barrel", "cannon", "flagstaff"})
      assert(#goals > 0 and not reaches(origin + {0, 70, 0}))
      if place.relic then goals[#goals + 1] = V(place.relic:center()):floor() end
      for _, cell in ipairs(goals) do
        assert(reaches(cell), ("%s %d: no way to the %s at %s"):format(kind, place.layout, world:get(cell),
                                                                      table.concat(cell - origin, " ")))
      end
    end
  end
end

local function sell_a_relic(world)
  local origin, relic = V(assert(world:locate("port", {0, 0, 0}))), told.ruin_generated.relic
  local worth = ({golden_idol = 350, bronze_bell = 220, marble_statue = 180, sun_disc = 400})[relic:get{0, 0, 0}]
  world:load(origin, origin)
  world:step(5)
  local marks = world.data.ports[("%d %d"):format(origin.x, origin.z)].marks
  relic:place(V(marks.cargo[1]) + {0.5, 0.52, 0.5})
  local desk = V(marks.harbour_master[1]) + {0.5, 0, 0.5}
  local player = world:join("ann", {operator = false, at = desk + {0.6, 0, 0}})
  world:step(25)
  right_click(world, player, V(world:find_entities(desk, 1)[1]:position()) + {0, 1.3, 0})
  player:press("sell")
  check.equal(player.data.purse, worth)
end

test("on foot a player gets to every chest, gun, flag and relic, which a port buys",
     {generator = "islands", seed = arg[2] or "7"}, function(world)
  walk_through_each(world)
  sell_a_relic(world)
end)
