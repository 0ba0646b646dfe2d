-- Players, fire, blasts, floods, assembling, mooring, travel and reloads, all at random. It prints the world's hash.
-- usage: unmoor-server sim tests/script/soak.lua [--threads N] -- [MINUTES [SEED]]
local minutes, seed = tonumber(arg[1] or 120), math.tointeger(arg[2] or 1)
math.randomseed(seed)
local random = math.random
local function pick(list) return list[random(#list)] end

local options = {generator = "ocean", path = os.tmpname(), unload = true, mode = "creative"}
os.remove(options.path)
local world, players, traveller

local function open()
  world = unmoor.open(options)
  players = {}
  for i = 1, 3 do players[i] = world:join("p" .. i, {at = {4 * i, 2, 0}, latency_ms = 50 * (i - 1)}) end
  traveller = world:join("traveller")
end

-- The island is made afresh now and then, so that the work stays the same.
local function renew()
  for _, group in ipairs(world:groups()) do
    if not group.data.treasure and not group.data.parked then group:remove() end
  end
  world:fill({-24, 0, -24}, {24, 24, 24}, "air")
  world:fill({-24, -8, -24}, {24, -1, 24}, "stone")
end

local function spot(y) return {random(-20, 16), y or random(0, 3), random(-20, 16)} end
local function beyond(p, size) return {p[1] + random(size), p[2] + random(size), p[3] + random(size)} end
local function loose_group()
  local groups = world:groups()
  local group = #groups > 0 and pick(groups)
  return group and not group.data.treasure and not group.data.parked and group or nil
end

-- A ship far from the havoc. Its chest is in the world or aboard, and never loses a diamond.
local berth = {{200, 0, 0}, {204, 1, 4}}
local function treasure()
  for _, group in ipairs(world:groups()) do
    if group.data.treasure then return group, {2, 1, 2} end
  end
  return world, {202, 1, 2}
end

local materials = {"oak_planks", "white_wool", "bricks", "glass", "sand", "oak_log", "chest", "oak_stairs", "balloon", "ice"}
local deeds = {
  function() local a = spot() world:fill(a, beyond(a, 4), pick(materials)) end,
  function() local a = spot() world:fill(a, beyond(a, 4), pick(materials)) end,
  function() local a = spot() world:assemble(a, beyond(a, 6)):set_velocity({random(-9, 9), random(9), random(-9, 9)}, {0, 1, 1}) end,
  function() world:ignite_near(spot(), 3) end,
  function() world:explode(spot(), random(2, 5), {incendiary = random(3) == 1}) end,
  function() world:set_fluid(spot(), pick{"water_source", "water_source", "lava_source"}, 8) end,
  function() local group = loose_group() if group then group:moor() end end,
  function() local a, b = loose_group(), loose_group() if a then world:link(a, b, {kind = pick{"rope", "hinge", "spring", "weld"}}) end end,
  function() world:spawn(pick{"sheep", "arrow", "tnt"}, spot(6), {random(-9, 9), 0, random(-9, 9)}) end,
  function() local p = spot(5) world:command(("vehicle %s %d 5 %d"):format(pick{"car", "plane", "crane"}, p[1], p[3])) end,
  function() pick(players):teleport(spot(8)) end,
}

local function shift_treasure()
  local holder = treasure()
  if holder ~= world then return holder:moor() end
  local ship = world:assemble(berth[1], berth[2])
  ship.data.treasure = true
  ship:drive({0, 0, 0}, {0, 0, 0})
end

-- Boats far apart, each with a crate on deck that it is roped to, and a sheep. They leave memory, and come back when the
-- traveller does. One diamond goes from each boat that is visited to the next.
local parked = {}
local function park()
  for i = 1, 6 do
    local x = 2000 * i
    world:fill({x - 3, -1, -3}, {x + 7, -1, 7}, "stone")
    world:fill({x, 0, 0}, {x + 4, 2, 4}, "oak_planks")
    world:fill({x + 1, 1, 1}, {x + 3, 2, 3}, "air")
    world:set({x + 1, 1, 1}, "chest")
    local boat = world:assemble({x, 0, 0}, {x + 4, 2, 4})
    local crate = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {x + 4, 3, 4}})
    world:link(crate, boat, {kind = "rope"})
    world:spawn("sheep", {x + 2.5, 1, 2.5})
    boat:inventory{1, 1, 1}:add("diamond", 10)
    boat.data.parked, crate.data.parked = true, true
    parked[i] = boat:id()
  end
end

local function travel()
  local from, to = random(#parked), random(#parked)
  traveller:teleport{2000 * to - 2, 0, -2}
  if world:group(parked[from]):inventory{1, 1, 1}:count("diamond") > 0 then
    world:group(parked[from]):inventory{1, 1, 1}:take("diamond", 1)
    world:group(parked[to]):inventory{1, 1, 1}:add("diamond", 1)
  end
end

-- It loads all of them, so it is not done often.
local function check_parked()
  local diamonds, groups = 0, 0
  for _, id in ipairs(parked) do diamonds = diamonds + world:group(id):inventory{1, 1, 1}:count("diamond") end
  for _, group in ipairs(world:groups()) do groups = groups + (group:center()[1] > 1500 and 1 or 0) end
  local sheep = 0
  for _, each in ipairs(world:entities("sheep")) do sheep = sheep + (each:position()[1] > 1500 and 1 or 0) end
  assert(diamonds == 60 and groups == 12 and sheep == 6, ("%d diamonds, %d groups, %d sheep"):format(diamonds, groups, sheep))
end

local function check()
  for _, group in ipairs(world:groups()) do
    for _, vector in ipairs{group:center(), group:rotation(), group:velocity()} do
      for _, number in ipairs(vector) do assert(math.abs(number) < 1e8, "a group has a bad number") end
    end
  end
  for _, list in ipairs{players, world:entities()} do
    for _, body in ipairs(list) do
      for _, number in ipairs(body:position()) do assert(math.abs(number) < 1e8, "a body has a bad number") end
    end
  end
  local holder, cell = treasure()
  local diamonds = holder:inventory(cell):count("diamond")
  for _, player in ipairs(players) do diamonds = diamonds + player:count("diamond") end
  assert(diamonds == 100 + 3 * 7, diamonds)
end

local function megabytes()
  collectgarbage()
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmRSS:%s*(%d+)")) / 1024
end

open()
renew()
park()
world:rule("item_lifetime", 600)
world:fill(berth[1], {204, 0, 4}, "oak_planks")
world:set({202, 1, 2}, "chest")
world:inventory{202, 1, 2}:add("diamond", 100)
for _, player in ipairs(players) do player:give("diamond", 7) end

local memory, done = {}, 0
for second = 1, minutes * 60 do
  -- Many are refused, as they would be in play.
  if pcall(pick(deeds)) then done = done + 1 end
  for _, player in ipairs(players) do
    player:look_at(spot())
    player:input{forward = random(-1, 1), jump = random(4) == 1, attack = random(3) == 1, use = random(3) == 1}
  end
  world:step(20)
  if second % 20 == 0 then shift_treasure() end
  if second % 7 == 0 then travel() end
  if second % 45 == 0 then check_parked() end
  if second % 50 == 0 then
    world:close()
    open()
  end
  if second % 120 == 0 then
    renew()
    memory[#memory + 1] = megabytes()
  end
  check()
end

check_parked()
assert(done > minutes * 60 / 2, "too little happened")
if #memory >= 20 then
  local quarter = #memory // 4
  local early, late = math.max(table.unpack(memory, 1, 2 * quarter)), math.max(table.unpack(memory, 3 * quarter))
  io.stderr:write(("at most %.0f MB in the first half, and %.0f MB in the last quarter\n"):format(early, late))
  assert(late < 1.2 * early, "memory grows")
end
print(world:hash())
world:close()
os.remove(options.path .. "/world.sqlite")
os.remove(options.path)
