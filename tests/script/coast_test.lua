-- Wrecks and ports, as a survival player finds them. An argument chooses the parts to run, by a word of their names.
local check = require "check"
local helpers = require "helpers"

local V = unmoor.vec
local MIDDLE, LEVEL = V(0.5, 0.5, 0.5), V(1, 0, 1)
local chosen = arg[1] or ""

local function test(name, run)
  if chosen == "" or name:find(chosen, 1, true) then run() end
end

local function over_ground(a, b) return ((V(a) - b) * LEVEL):length() end

-- Walks or swims straight to a point, by the keys. In water it also dives or rises to that height.
local function go(world, player, to, within)
  for _ = 1, 300 do
    local here = V(player:position())
    local away, rise = over_ground(here, to), player:in_water() and to[2] - here.y or 0
    if away < (within or 0.4) and math.abs(rise) < 0.4 then break end
    player:look_at{to[1], here.y + 1.6, to[3]}
    player:input{forward = away > 0.15 and math.min(1, away) or 0, jump = rise > 0.1, sneak = rise < -0.3}
    world:step()
  end
  player:input{}
  check.near(over_ground(player:position(), to), 0, (within or 0.4) + 0.6, "metres short of " .. table.concat(to, " "))
end

local function breathe(world, player)
  player:input{jump = true}
  for _ = 1, 200 do
    if player:eye()[2] < 0 then world:step() end
  end
  world:step(60)
  player:input{}
end

local function use(world, player, point)
  player:look_at(point)
  player:input{use = true}
  world:step(2)
  player:input{}
  world:step(3)
end

-- A world with one wreck, in open water.
local function open_wreck(kind, layout)
  local world = unmoor.open{generator = "terrain", seed = "2"}
  world:rule("fuel", true)
  local origin = V(420, 0, -200)
  assert(over_ground(world:locate("wreck", origin), origin) > 45, "a generated wreck is in the way")
  origin.y = world:surface(origin.x, origin.z)
  world:place_structure(kind, origin, {layout = layout})
  world:step(120)
  return world, world:find_groups(origin, 16)[1]
end

-- She is raised with what her own barrel holds, by one who comes up for air and never loses a point of health.
local function raise(name, kind, layout)
  local world, ship = open_wreck(kind, layout)
  local wreck, sunk = ship.data.wreck, ship:center()[2]
  check.equal(wreck.design, name)
  assert(ship:asleep() and ship:flooded() > 40 and sunk < -1, name .. " does not lie still on the bottom")
  local function at(cell, offset) return V(ship:to_world(V(cell) + offset)) end
  local player = world:join("diver", {operator = false, at = at(wreck.holes[1], {4, 0, 0}) * LEVEL})
  local function dive(to)
    breathe(world, player)
    go(world, player, {to.x, -1, to.z})
    go(world, player, to)
  end
  local planks, corner, far_corner = 0, ship:bounds()
  for _, barrel in ipairs(ship:find_blocks(corner, far_corner, "barrel")) do
    planks = planks + ship:inventory(barrel):count("oak_planks")
  end
  assert(planks >= #wreck.holes, "she carries too few planks")
  player:give("oak_planks", planks)
  assert(ship:inventory(wreck.strongbox):count("coin") >= 20, "her strongbox is poor")
  player:hold("oak_planks")
  world:rule("guidance", true)
  player.data.goals = {done = {}, places = {wreck = wreck.origin}}
  world:step(21)
  assert(not player:hud()["wreck:state"], "the leaks compete with a newcomer's goal")
  world:rule("guidance", false)
  world:step(21)

  assert(player:hud()["wreck:state"].text:find("patch"), "nothing says what to do")
  for _, hole in ipairs(wreck.holes) do
    -- A hole in her side is patched from abeam, one in her bulkhead from ahead, and one in her deck from above.
    local is_side, is_deck = ship:get(V(hole) + {1, 0, 0}) == "air" and hole[1] > 1, hole[2] == wreck.hatches[1][2]
    is_side = is_side and ship:get(V(hole) + {0, 0, -1}) ~= "air" and hole[3] ~= -4 or is_side and hole[1] > 2
    local eye = is_deck and {0.5, 2.8, 1.2} or is_side and {2.8, 0.9, 1.4} or {1.3, 1.2, -3.5}
    dive(at(hole, eye) - {0, 1.6, 0})
    -- The small wrecks are patched by facing each hole with planks in hand, and the large by clicking its edge.
    if kind == "shallow_wreck" then
      player:look_at(at(hole, MIDDLE))
      world:step(42)
    elseif ship:get(hole) == "air" then
      use(world, player, at(hole, is_deck and {0.5, 0.7, 0} or is_side and {0.7, 0.5, 0} or {0.5, 0, 0.6}))
    end
    check.equal(ship:get(hole), "oak_planks", name .. "'s hole at " .. table.concat(hole, " "))
  end
  local is_below = wreck.pumps[1][2] == 1
  for index = #wreck.hatches, 1, -1 do
    local hatch = wreck.hatches[index]
    if name == "cutter" then
      -- Her deck is awash, and is boarded through the gap in the rail on her low side.
      for _, step in ipairs{{7, 4, 12}, {-7, 4, 12}, {-6, 4, 0.5}, {-0.6, 4, 0.5}, {-0.6, 4, -3.2}} do
        local to = at(step, {0, 0, 0})
        go(world, player, {to.x, -0.6, to.z})
      end
    elseif not is_below or index > 2 then
      dive(at(hatch, {0.5, 1.3, 0.35}))
    end
    if is_below and index == 2 then
      dive(at(hatch, {0, 1.3, 0.35}))
      go(world, player, at(hatch, {0.3, -2.2, 0.35}))
    end
    use(world, player, at(hatch, {0.5, 0.5, 0.85}))
    check.equal(select(2, ship:get(hatch)).open, "false", name .. "'s hatch")
  end
  assert(ship:flooded() > 40, "patching alone has dried her")
  if is_below then
    go(world, player, at(wreck.hatches[1], {1.8, -2.2, 3.2}))
  elseif name == "cutter" then
    go(world, player, at(wreck.pumps[1], {-0.7, 0, -1}))
  else
    dive(at(wreck.pumps[1], {1.5, 0.6, 0}))
  end
  local began, aboard = world:tick(), ship:flooded()
  for _, pump in ipairs(wreck.pumps) do use(world, player, at(pump, MIDDLE)) end
  while ship.data.wreck and world:tick() < began + 2500 do
    player:input{jump = player:in_water()}
    world:step(10)
  end
  player:input{}
  check.equal(ship.data.wreck, nil, name .. " is raised")
  check.near((world:tick() - began) / 20 * 2 * #wreck.pumps / aboard, 0.87, 0.1, "the share that is pumped, at 2 m³/s")
  check.equal(player:health(), 20)
  world:step(300)
  local owner, is_claimed = ship:owner()
  assert(owner == player and is_claimed and not player:hud()["wreck:state"], "she is not theirs")
  assert(helpers.tilt(ship) < 5 and at(wreck.helm, MIDDLE).y > 1 and ship:flooded() < 10,
         name .. " does not float well")

  local hatch = wreck.hatches[1]
  player:teleport(at({0, 1, hatch[3]}, {0.5, 0.1, 0.5}))
  world:step(5)
  use(world, player, at(hatch, {0.5, 0.9, 0.5}))
  player:look_at(at({0, 2, hatch[3] + 9}, MIDDLE))
  player:input{forward = 1}
  local highest = 0
  for _ = 1, 80 do
    world:step()
    highest = math.max(highest, ship:to_local(player:position())[2])
  end
  player:input{}
  assert(highest >= hatch[2] + 1, name .. "'s ladder does not reach her deck")
  local side = ship:find_blocks(corner, {-2, hatch[2], 0}, "ladder", 1)[1]
  player:teleport(at(side, {-1.5, 0, 0.5}) * LEVEL - {0, 1, 0})
  world:step(5)
  player:look_at(at({9, hatch[2], 0}, MIDDLE))
  player:input{forward = 1, jump = true}
  for _ = 1, 100 do
    if ship:to_local(player:position())[1] < side.x + 1.5 then world:step() end
  end
  player:input{}
  world:step(15)
  check.equal(player:standing_on(), ship, name .. " is boarded from the water")

  player:sit(ship)
  if name == "steamer" then ship:inventory(ship:find_blocks(corner, far_corner, "engine")[1]):add("coal") end
  local start, heading = V(ship:center()), math.rad(ship:heading())
  world:wind{9 * math.cos(heading), 0, 9 * math.sin(heading)}
  player:input{forward = 1}
  world:step(400)
  assert(over_ground(ship:center(), start) > 30 and helpers.tilt(ship) < 25, name .. " does not sail")
  world:close()
end

test("wreck fishing_boat", function() raise("fishing_boat", "shallow_wreck", 1) end)
test("wreck brig", function() raise("brig", "deep_wreck", 1) end)
if chosen ~= "" then
  test("wreck cutter", function() raise("cutter", "shallow_wreck", 2) end)
  test("wreck merchant", function() raise("merchant", "deep_wreck", 2) end)
  test("wreck steamer", function() raise("steamer", "deep_wreck", 3) end)
end

-- The nearest port to the spawn, generated.
local function open_port(seed, path, generator)
  local world = unmoor.open{generator = generator or "islands", seed = seed, path = path}
  world:rule("fuel", true)
  local origin = V(world:locate("port", world:spawn_point()))
  world:load(origin, origin)
  world:step(5)
  return world, world.data.ports[("%d %d"):format(origin.x, origin.z)]
end

test("haven", function()
  local world, port = open_port("4")
  world:rule("guidance", true)
  local quay = V(port.marks.cargo[1]) + MIDDLE
  local player = world:join("guest", {operator = false, at = quay})
  local wild, kept = world:spawn("night_walker", port.marks.cargo[2]), world:spawn("night_walker", port.marks.cargo[3])
  wild:keep(false)
  world:step(21)
  assert(not wild:alive() and kept:alive(), "a wild hunter is driven off, and one that a script keeps is not")
  kept:remove()
  local function die()
    world:step(110)
    player:hurt(100)
    world:step(30)
    player:respawn()
    world:step(10)
    return player:position()
  end
  check.near(over_ground(die(), port.marks.guest[1]), 0, 1)
  check.equal(world:get(port.marks.guest[1]), "air")
  world:rule("guidance", false)
  check.near(over_ground(die(), world:spawn_point()), 0, 12)
  world:close()
end)

-- Steers the crane by the keys until the marker of its hook is near a point.
local function swing(world, player, mast, to, within)
  local trolley = world:group(player:seat().data.crane.trolley)
  for _ = 1, 600 do
    local hook, wanted = (V(trolley:center()) - mast) * LEVEL, (V(to) - mast) * LEVEL
    if hook:distance(wanted) < within then break end
    local turn = math.atan(wanted:cross(hook).y, wanted:dot(hook)) * hook:length()
    local reach = wanted:length() - hook:length()
    local function key(metres) return metres > within / 2 and 1 or metres < -within / 2 and -1 or 0 end
    player:input{right = key(turn), forward = key(reach)}
    world:step()
  end
  player:input{}
  world:step(20)
end

local function tap_space(world, player, ticks)
  player:input{jump = true}
  world:step(3)
  player:input{}
  world:step(ticks)
end

test("crane", function()
  local scratch <close> = helpers.scratch()
  local world, port = open_port("4", scratch.path)
  local mast, berth, cargo = V(port.marks.crane[1]) + MIDDLE, V(port.marks.berth[1]), port.marks.cargo
  local along = port.headings.berth[1] % 180 == 0 and V(0, 0, 1) or V(1, 0, 0)
  local half = along * 12 + (LEVEL - along) * 4
  local barge = world:spawn_group(helpers.box({}, {0, 0, 0}, half * 2 + {0, 2, 0}, "oak_planks"),
                                  {at = berth - half - {0, 1, 0}})
  -- The heaviest crate that ports trade in, and 8 m³ of planks, which weigh 4.8 t.
  local small = world:spawn_group({{{0, 0, 0}, "machinery_crate"}}, {at = cargo[#cargo], kind = "cargo"})
  local large = world:spawn_group(helpers.box({}, {0, 0, 0}, {1, 1, 1}, "oak_planks"), {at = cargo[1]})
  local player = world:join("docker", {operator = false, at = V(cargo[2]) + MIDDLE})
  local jib = world:find_groups(mast + {0, 3, 0}, 1)[1]
  go(world, player, jib:to_world{3.2, -2, -0.5})
  use(world, player, jib:to_world{2, 0.5, -0.5})
  check.equal(player:seat(), jib)
  assert(player:hud()["crane:keys"], "nothing names the keys")

  local places = {berth + along * 3, berth - along * 3}
  for index = 1, 2 do
    local crate = index == 1 and small or large
    swing(world, player, mast, crate:center(), 1.5)
    check.equal(player:hud()["crane:hook"].text, "Lift this")
    tap_space(world, player, 110)
    assert(crate:center()[2] > 8, "the crate is not hoisted")
    if index == 1 then
      -- The load still hangs there after the world has been closed and opened.
      local ids = {barge:id(), small:id(), large:id()}
      world:close()
      world = unmoor.open{path = scratch.path}
      barge, small, large = world:group(ids[1]), world:group(ids[2]), world:group(ids[3])
      crate, player = small, world:join("docker", {operator = false})
      world:step(25)
    end
    swing(world, player, mast, places[index], 0.8)
    tap_space(world, player, 160)
    local aboard = barge:to_local(crate:center())
    check.near(aboard[2], 3 + index / 2, 0.1, "the crate's middle over the barge's keel")
    check.near(over_ground(crate:center(), places[index]), 0, 1.5, "metres from where it was to go")
  end
end)

local PASSABLE = {air = true, short_grass = true, poppy = true, dandelion = true, oxeye_daisy = true, cornflower = true}

-- The cells that can be walked to from one, on the level, up stairs and down steps.
local function walkable_from(world, start, origin)
  local function is_open(p)
    local block = world:get(p)
    return PASSABLE[block] or block:find("_carpet") or block:find("_door") or block:find("_sign")
  end
  local reached, queue = {[table.concat(start, " ")] = true}, {V(start)}
  for _, from in ipairs(queue) do
    for _, way in ipairs{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} do
      for rise = -1, 1 do
        local to = from + way + {0, rise, 0}
        local key = table.concat(to, " ")
        if not reached[key] and to.y >= 2 and over_ground(to, origin) < 64 then
          local floor = world:get(to - {0, 1, 0})
          local is_step = (rise <= 0 or floor:find("_stairs")) and not floor:find("_fence")
          if is_step and not is_open(to - {0, 1, 0}) and is_open(to) and is_open(to + {0, 1, 0}) then
            reached[key], queue[#queue + 1] = true, to
          end
        end
      end
    end
  end
  return reached
end

local function check_open_water(world, middle, heading, length, beam, what)
  local half = heading % 180 == 0 and V(beam // 2, 0, length // 2) or V(length // 2, 0, beam // 2)
  local a, b = V(middle[1], -4, middle[3]) - half, V(middle[1], -1, middle[3]) + half
  check.equal(world:count_fluid(a, b), (2 * half.x + 1) * (2 * half.z + 1) * 4, what .. ", in cells of water")
  check.equal(world:count(a + {0, 4, 0}, b + {0, 20, 0}, "air"), (2 * half.x + 1) * (2 * half.z + 1) * 20,
              "air over " .. what)
end

local function check_port(world, port, what)
  local marks, origin = port.marks, V(port.origin)
  local reached = walkable_from(world, marks.cargo[1], origin)
  for _, role in ipairs{"harbour_master", "merchant", "shipwright", "innkeeper"} do
    assert(reached[table.concat(marks[role][1], " ")], ("%s: no way leads to the %s"):format(what, role))
  end
  local a, b = origin - {56, 0, 56}, origin + {56, 20, 56}
  local doors = world:find_blocks(a, b, {"spruce_door", "acacia_door", "jungle_door"})
  assert(#doors >= 10, what .. " has fewer than five houses")
  for _, door in ipairs(doors) do
    local is_upper = select(2, world:get(door)).half == "upper"
    assert(is_upper or reached[table.concat(door, " ")], what .. ": no way leads to " .. table.concat(door, " "))
  end
  assert(#marks.cargo >= 6 and #marks.berth >= 2)
  for _, cell in ipairs(marks.cargo) do
    check.equal(world:count(V(cell) - {1, 0, 1}, V(cell) + {1, 5, 1}, "air"), 54, what .. ": room for a crate")
    check.near(over_ground(cell, marks.crane[1]), 8, 4, "metres from the crane")
  end
  for index, berth in ipairs(marks.berth) do
    check_open_water(world, berth, port.headings.berth[index], 25, 9, what .. "'s berth")
  end
  check_open_water(world, marks.slip[1], port.headings.slip[1], 40, 14, what .. "'s slip")
  assert(world:fluid(marks.roads[1]) and over_ground(marks.roads[1], origin) > 50, what .. " has no roads")
  check.equal(select(2, world:light(V(marks.light[1]) + {3, 0, 0})) > 10, true, "the lighthouse is lit")
  assert(world:count(a, b, "chest") > 0 and world:count(a, b, "barrel") > 0, what .. " has no stores")
  local is_named = false
  for _, sign in ipairs(world:find_blocks(a, b, "oak_wall_sign")) do
    is_named = is_named or world:sign_text(sign):find(port.name) ~= nil
  end
  assert(is_named, what .. " has no sign with its name")
end

-- After "ports" may come a first and a last seed, and a generator.
test("ports", function()
  for seed = tonumber(arg[2] or 3), tonumber(arg[3] or 3) do
    local world, port = open_port(tostring(seed), nil, arg[4])
    local spawn = world:spawn_point()
    assert(over_ground(port.origin, spawn) > 190 and over_ground(port.origin, spawn) < 900, "no port is near spawn")
    assert(over_ground(world:locate("wreck", spawn), spawn) < 500, "no wreck is near the spawn")
    check_port(world, port, "the port of seed " .. seed)
    world:close()
  end
end)

test("protection", function()
  local world, port = open_port("4")
  local desk, berth = V(port.marks.merchant[1]), V(port.marks.berth[1])
  local player = world:join("guest", {operator = false, at = desk + MIDDLE})
  local floor = world:get(desk - {0, 1, 0})
  player:look_at(desk + {0.5, -0.5, 0.5})
  player:input{attack = true}
  world:step(80)
  player:input{}
  check.equal(world:get(desk - {0, 1, 0}), floor, "the warehouse's floor")

  local cells = helpers.box({{{1, 1, 1}, "helm"}}, {0, 0, 0}, {2, 0, 2}, "oak_planks")
  local raft = world:spawn_group(cells, {at = berth})
  world:step(40)
  player:teleport(raft:to_world{1.5, 1.1, 2.6})
  for _ = 1, 2 do helpers.click(world, player, raft:to_world{1.5, 1.6, 1.5}) end
  player:order("moor")
  assert(not raft:alive() and world:nearest_block(berth, 5, "helm"), "a boat cannot be moored at the berth")
  local reply = player:say("/claim 2")
  assert(reply:find("protected"), "the berth can be claimed: " .. reply)
end)

test("bare", function()
  for _, generator in ipairs{"ocean", "flat"} do
    local world = unmoor.open{generator = generator}
    assert(not world:locate("port", {0, 0, 0}) and not world:locate("wreck", {0, 0, 0}), generator .. " is not bare")
    world:close()
  end
end)
