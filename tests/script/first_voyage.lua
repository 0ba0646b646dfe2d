-- An ordinary player goes from bare hands to a raft, a wreck's strongbox, a port and a paid delivery, under the rules
-- of a new, peaceful survival game. Only their client's inputs act: the script reads the world to decide where to go.
--
--     unmoor-server sim tests/script/first_voyage.lua -- SEED
local check = require "check"
local V = unmoor.vec

local world = unmoor.open{generator = "islands", seed = arg[1] or "1", mode = "survival"}
for _, rule in ipairs{"day_cycle", "weather_cycle", "mob_spawning", "world_load", "fuel", "map_fog", "raids",
                      "guidance"} do
  world:rule(rule, true)
end
world:rule("difficulty", 0)
world:rule("cheats", false)
local player = world:join("settler", {operator = false})
local voyager = require "voyager"(world, player)
local gap, click, within = voyager.gap, voyager.click, voyager.within

local TOP, MIDDLE = V(0.5, 1, 0.5), V(0.5, 0.5, 0.5)
-- A table takes 4 planks, a helm 4 with its sticks, and a raft of 3 by 5 takes 15.
local LOGS_WANTED = 6
-- Metres from the root of a quay, within which the water is its harbour.
local HARBOUR = 24

local function report(what)
  local seconds = world:tick() // 20
  print(("%2d:%02d %s"):format(seconds // 60, seconds % 60, what))
end

local function go(toward, near, what)
  assert(voyager.walk(toward, near), ("found no way from %s to %s at %s"):format(player:position(), what, V(toward)))
end

-- The nearest point of a widening search that fits.
local function nearest(stride, reach, fits)
  local home = V(player:position()):floor()
  for ring = 0, reach, stride do
    for x = -ring, ring, stride do
      for z = -ring, ring, math.abs(x) == ring and stride or 2 * ring do
        local found = fits(home.x + x, home.z + z)
        if found then return found end
      end
    end
  end
end

local function gather_logs()
  local log, tried = nil, {}
  local function trunk_at(x, z)
    local foot = V(x, world:surface(x, z), z)
    local name = foot.y >= 0 and not tried[tostring(foot)] and world:get(foot)
    return name and name == (log or name:match(".*_log$")) and world:get(foot + {0, 2, 0}) == name and foot
  end
  local function nearest_log(foot)
    local best
    for _, tree in ipairs(world:find_groups(foot, 16)) do
      local a, b = tree:bounds()
      for _, cell in ipairs(tree:find_blocks(a, b, log)) do
        local at = V(tree:to_world(cell + MIDDLE))
        if not best or at:distance(player:eye()) < best:distance(player:eye()) then best = at end
      end
    end
    return best
  end
  local function chop(p)
    local before = #world:find_entities(p, 8, "item") + player:count(log)
    player:look_at(p)
    player:input{attack = true}
    within(120, function() return #world:find_entities(p, 8, "item") + player:count(log) > before end)
    player:input{}
    world:step(12)
    for _, item in ipairs(world:find_entities(p, 8, "item")) do
      if item:alive() and item:item() == log then voyager.step_to(item:position(), 0.4, 60) end
    end
    player:input{}
    world:step(5)
  end
  for _ = 1, 12 do
    local foot = assert(nearest(1, 160, trunk_at), "there is no tree")
    tried[tostring(foot)] = true
    if voyager.walk(foot + {0.5, 0, 0.5}, 1.5) then
      log = world:get(foot)
      chop(foot + {0.5, 1.5, 0.5})
      chop(foot + MIDDLE)
      world:step(60)
      for _ = 1, 12 do
        local at = player:count(log) < LOGS_WANTED and nearest_log(foot)
        if not at then break end
        voyager.step_to(at, 2, 80)
        chop(at)
      end
      if player:count(log) >= LOGS_WANTED then return log end
    end
  end
  error("too little wood")
end

-- Level, bare ground of 4 by 6 with the open sea close by: its lowest corner, and the ways across it and along it.
local function slipway_at(x, z)
  local y = world:surface(x, z)
  if y < 0 or y > 3 then return end
  local has_sea = false
  for _, way in ipairs{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7, 0.7}, {-0.7, 0.7}, {0.7, -0.7}, {-0.7, -0.7}} do
    local is_open = true
    for out = 16, 112, 16 do
      is_open = is_open and world:surface(x + math.floor(way[1] * out), z + math.floor(way[2] * out)) < -1
    end
    has_sea = has_sea or is_open
  end
  for _, axes in ipairs(has_sea and {{V(1, 0, 0), V(0, 0, 1)}, {V(0, 0, 1), V(1, 0, 0)}} or {}) do
    local corner, is_level = V(x, y, z), true
    for across = 0, 3 do
      for along = 0, 5 do
        local p = corner + axes[1] * across + axes[2] * along
        is_level = is_level and world:surface(p.x, p.z) == y and world:count(p, p + {0, 3, 0}, "air") == 4 and
                   world:get(p - {0, 1, 0}) ~= "air" and player:may("build", world, p)
      end
    end
    if is_level then return {corner = corner, across = axes[1], along = axes[2]} end
  end
end

local function place(item, cell)
  player:hold(item)
  click(cell + {0.5, 0, 0.5})
  check.equal(world:get(cell), item, "at " .. tostring(cell))
end

local function build_raft(planks)
  local site = assert(nearest(1, 400, slipway_at), "there is no beach")
  local function cell(across, along) return site.corner + site.across * across + site.along * along end
  local function stand_on(p)
    go(p, function(at) return at == p end, "the beach")
    voyager.step_to(p + {0.5, 0, 0.5}, 0.15, 40)
    player:input{}
    world:step(5)
  end
  stand_on(cell(3, 2))
  place("crafting_table", cell(3, 0))
  click(cell(3, 0) + TOP)
  player:craft("helm")
  player:close_menu()
  player:input{attack = true}
  assert(within(200, function() return world:get(cell(3, 0)) == "air" end))
  player:input{}
  world:step(10)
  for across = 0, 2 do
    for _, along in ipairs{0, 4, 1, 3, 2} do place(planks, cell(across, along)) end
  end
  stand_on(cell(1, 5))
  local helm = cell(1, 3) + {0, 1, 0}
  place("helm", helm)
  click(helm + {0.5, 0.4, 0.5})
  player:order("assemble")
  for _, group in ipairs(world:find_groups(helm, 3)) do
    if group:owner() == player and group:kind() == "build" then return group end
  end
  error("the raft has not come loose")
end

local function take_helm(raft)
  local a, b = raft:bounds()
  local helm = raft:find_blocks(a, b, "helm")[1] + {0.5, 0.4, 0.5}
  for near = 4, 0, -1 do
    if V(raft:to_world(helm)):distance(player:eye()) > 9 then go(raft:center(), 5, "the raft") end
    voyager.step_to(raft:to_world(helm), near + 0.5, 100)
    click(raft:to_world(helm))
    if player:seat() == raft then return raft:to_world(helm) end
  end
  error("the helm is out of reach")
end

local function get_up()
  player:input{sneak = true}
  world:step(3)
  player:input{}
  world:step(10)
end

local function stacks_carried()
  local count = 0
  for _, stack in ipairs(player:inventory():stacks()) do count = count + (stack and 1 or 0) end
  return count
end

-- Dives from straight above the strongbox, and breaks through whatever deck is over it, a breath at a time.
local function loot(wreck)
  local cell = wreck.data.wreck.strongbox
  local function box() return V(wreck:to_world(cell + MIDDLE)) end
  local function sees_box() return player:aim().volume == wreck and player:aim().cell == cell end
  go(V(box().x, -1, box().z), 4, "the wreck")
  for _ = 1, 8 do
    voyager.step_to(box(), 0.3, 100)
    within(240, sees_box, function()
      player:look_at(box())
      player:input{sneak = true, attack = true}
    end)
    player:input{}
    world:step(1)
    click(box())
    local is_open = player:menu() == "storage"
    for slot = 1, is_open and 27 or 0 do
      if wreck:inventory(cell):stack(slot) then player:click("block", slot, {quick = true}) end
    end
    player:close_menu()
    player:input{jump = true}
    world:step(100)
    if is_open then return end
  end
  error("the strongbox stayed shut")
end

-- Of the nearest three, the one that is the least far to sail.
local function nearest_port(raft)
  local here, best, least, beyond = V(player:position()):floor(), nil, math.huge, nil
  for _ = 1, 3 do
    local origin = assert(world:locate("port", here, {beyond = beyond}))
    beyond = gap(origin, here) + 0.01
    local metres = beyond - HARBOUR < least and voyager.way_by_sea(raft, origin, HARBOUR)
    if metres and metres < least then best, least = origin, metres end
  end
  return assert(best, "no port can be sailed to")
end

-- Sails to a port, walks in and speaks to its harbour master.
local function call_at(raft, origin)
  world:load(V(origin), V(origin))
  world:step(5)
  local port
  for _, each in pairs(world.data.ports) do
    if not port or gap(each.origin, origin) < gap(port.origin, origin) then port = each end
  end
  voyager.sail(raft, port.marks.berth[1], 9)
  get_up()
  local face = port.marks.harbour_master[1] + V(0.5, 1.5, 0.5)
  go(face, function(cell)
    local eyes = cell + {0.5, 1.62, 0.5}
    return eyes:distance(face) < 2.4 and gap(eyes, face) > 1.2 and not world:raycast(eyes, face, {actors = false})
  end, "the harbour master")
  click(face)
  check.equal(player:menu(), "form")
  assert(within(1200, function() return player:widget("work") end), "the harbour master has no work")
  return port
end

local log = gather_logs()
local planks = log:gsub("_log$", "_planks")
for _ = 1, LOGS_WANTED do player:craft(planks) end
player:craft("stick")
player:craft("crafting_table")
report("has felled trees, and made a crafting table")

local raft = build_raft(planks)
click(take_helm(raft))
player:order("launch")
player:close_menu()
assert(within(600, function() return world:fluid(V(raft:center()) - {0, 0.5, 0}) and raft:center()[2] < 0.2 end),
       "no launch")
world:step(120)
report("is afloat")

local site = assert(world:locate("shallow_wreck", player:position()))
voyager.sail(raft, site, 14)
local wreck
for _, group in ipairs(world:find_groups(site, 24)) do wreck = group.data.wreck and group or wreck end
get_up()
local stacks_before = stacks_carried()
loot(assert(wreck, "there is no wreck"))
assert(stacks_carried() > stacks_before, "the strongbox was empty")
report(("has emptied the strongbox of a wreck, and has %d coins"):format(player:count("coin")))

take_helm(raft)
local home = call_at(raft, nearest_port(raft))
local offer = player:translated(player:widget("title").text)
player:press("take")
player:press("load")
player:close_menu()
report(("has taken \"%s\" in %s"):format(offer, home.name))

take_helm(raft)
local destination = call_at(raft, assert(player:hud()["mark:contract 1"]).position)
assert(destination ~= home and offer:find(destination.name, 1, true))
check.equal(player.data.purse, nil)
player:press("deliver")
assert(player.data.purse >= 30 and player:hud()["mark:contract 1"] == nil)
check.equal(player:statistic("deaths"), 0)
report(("is paid %d coins in %s"):format(player.data.purse, destination.name))
