-- Whatever has been done to the spawn, a newcomer arrives unhurt and can walk away.
local check = require "check"
local helpers = require "helpers"

local traps = {
  shaft = function(world, x, y, z) world:fill({x, y - 26, z}, {x, y - 1, z}, "air") end,
  crater = function(world, x, y, z) world:fill({x - 12, y - 20, z - 12}, {x + 12, y + 3, z + 12}, "air") end,
  lava = function(world, x, y, z) world:fill({x - 3, y - 1, z - 3}, {x + 3, y - 1, z + 3}, "air")
    for dx = -3, 3 do for dz = -3, 3 do world:set_fluid({x + dx, y - 1, z + dz}, "lava_source", 8) end end
  end,
  pillar = function(world, x, y, z) world:fill({x, y, z}, {x, y + 40, z}, "stone") end,
  cage = function(world, x, y, z)
    world:fill({x - 2, y - 1, z - 2}, {x + 2, y + 9, z + 2}, "glass")
    world:fill({x - 1, y, z - 1}, {x + 1, y + 2, z + 1}, "air")
  end,
  cactus = function(world, x, y, z) world:set({x, y - 1, z}, "sand") world:set({x, y, z}, "cactus") end,
}
local reach = {shaft = 0.5, crater = 12, lava = 4, pillar = 0.5, cage = 2, cactus = 0.5}

for _, name in ipairs{"shaft", "crater", "lava", "pillar", "cage", "cactus"} do
  local world = unmoor.open{generator = "terrain", seed = "1"}
  local digger = world:join("digger", {operator = false})
  local spawn = digger:position()
  assert(digger:say("/claim 2"):find("yours"))
  digger:leave()
  traps[name](world, math.floor(spawn[1]), math.floor(spawn[2]), math.floor(spawn[3]))
  local newcomer = world:join("newcomer", {operator = false})
  local arrival = newcomer:position()
  world:step(100)
  check.equal(newcomer:health(), 20, name)
  local aside = math.max(math.abs(arrival[1] - spawn[1]), math.abs(arrival[3] - spawn[3]))
  assert(aside > reach[name] and aside < 30, name .. ": " .. aside .. " to the side")
  check.near(arrival[2], spawn[2], 8, name)
  world:close()
end

-- Nor does a group that stands on the spawn shut anyone in.
do
  local world = unmoor.open{generator = "flat"}
  local cage = world:spawn_group(helpers.box({}, {-2, 0, -2}, {2, 3, 2}, "stone_bricks"))
  cage:fill({-1, 0, -1}, {1, 2, 1}, "air")
  world:step(40)
  local arrival = world:join("newcomer", {operator = false}):position()
  assert(math.max(math.abs(arrival[1] - 0.5), math.abs(arrival[3] - 0.5)) > 2.5 and arrival[2] < 0.1)
  world:close()
end

-- An operator moves it, and that is saved. Nobody else can.
local folder <close> = helpers.scratch()
local world = unmoor.open{generator = "flat", path = folder.path}
world:fill({50, 20, 50}, {52, 20, 52}, "stone")
assert(world:join("bob", {operator = false}):say("/spawnpoint"):find("may not"))
assert(world:join("ann", {at = {51.5, 21, 51.5}}):say("/spawnpoint"):find("51 21 51"))
world:close()
world = unmoor.open{path = folder.path}
check.near(world:join("cy"):position(), {51.5, 21, 51.5}, 0.01)
world:command("spawnpoint reset")
check.near(world:join("di"):position(), {0.5, 0, 0.5}, 0.01)
world:close()
