-- Writes three sequences of pictures into the folder arg[1]: a tree is felled, a tower is toppled by TNT, and a ship
-- burns, splits and sinks. arg[2] chooses one: tree, tower or ship.
local Site = require "site"
local guide = require "guide"
local harbour = require "harbour"
local ship = require "ship"

local world = unmoor.open{seed = harbour.seed, mode = "creative"}
local site, _, tower = harbour.build(world)
local player = world:join("visitor", {at = site:at(8.5, harbour.quay, -0.5)})

local frames = {} ---@type table<string, integer>

---Takes a picture after each of some waits.
---@param name string
---@param waits integer[] Ticks.
local function film(name, waits)
  for _, ticks in ipairs(waits) do
    world:step(ticks)
    frames[name] = (frames[name] or 0) + 1
    player:screenshot(("%s/%s-%02d.png"):format(arg[1], name, frames[name]), {width = 960, height = 540, hud = false})
  end
end

---Stands the player on a block of glass.
---@param feet unmoor.Vector
---@param subject unmoor.Vector
local function watch(feet, subject)
  world:set({feet[1], feet[2] - 1, feet[3]}, "glass")
  player:teleport(feet)
  world:step(2)
  player:look_at(subject)
end

local scenes = {}

---The foot of a tall tree in a meadow that has no other tree near it.
---@return integer x
---@return integer y
---@return integer z
local function find_lone_tree()
  local middle = site:at(0, 0, 0)
  for reach = 20, 900 do
    for step = 0, 6 * reach do
      local x = math.floor(middle[1] + reach * math.cos(step / reach))
      local z = math.floor(middle[3] + reach * math.sin(step / reach))
      local y, biome = world:surface(x, z)
      if biome == "meadow" and world:get({x, y, z}) == "oak_log" and world:get({x, y + 6, z}) == "oak_log"
        and world:count({x + 1, y - 3, z - 8}, {x + 18, y + 2, z + 14}, "oak_log") == 0
        and world:surface(x + 16, z + 4) <= y + 1 and math.abs(world:surface(x, z + 9) - y) <= 1 then
        return x, y, z
      end
    end
  end
  error("there is no meadow near the harbour")
end

function scenes.tree()
  local x, y, z = find_lone_tree()
  watch({x + 0.5, y, z - 1.5}, {x + 0.5, y + 1.5, z + 0.5})
  world:step(4)
  player:input{attack = true}
  world:step(2)
  player:input{}
  watch({x + 16.5, y + 2, z + 4.5}, {x, y + 5, z + 4})
  film("tree", {0, 10, 8, 6, 6, 80})
end

function scenes.tower()
  local x, y, z = table.unpack(guide.charge)
  watch(site:at(x + 9.5, 6, z + 26.5), site:at(x + 4, 11, z))
  tower:ignite(tower:to_local(site:at(x + 0.5, harbour.quay + y + 0.5, z - 0.5)))
  film("tower", {70, 14, 16, 25, 20, 15, 15, 15, 200})
end

function scenes.ship()
  -- A sister ship with a deep hold: iron fore and aft, and a magazine amidships.
  local offing = 110
  while world:surface(site:at(offing, 0, 40)[1], site:at(offing, 0, 40)[3]) > -26 do offing = offing + 10 end
  local slip = Site.new(world, site:at(offing, 3, 40))
  ship.build(slip)
  slip:fill({2, -3, -4}, {18, 2, 4}, "dark_oak_planks")
  slip:fill({19, -3, -3}, {21, 2, 3}, "dark_oak_planks")
  slip:fill({3, -2, -3}, {17, 2, 3}, "air")
  slip:fill({3, -3, -2}, {6, -3, 2}, "iron_block")
  slip:fill({4, -2, -2}, {5, -2, 2}, "iron_block")
  slip:fill({16, -3, -2}, {20, -3, 2}, "iron_block")
  slip:fill({12, -2, -3}, {12, -1, 3}, "oak_planks")
  slip:fill({12, -1, -3}, {12, -1, 3}, "tnt")
  slip:fill({12, 0, 0}, {12, 3, 0}, "powder_keg")
  local trader = world:assemble(slip:at(-1, -3, -7), slip:at(table.unpack(ship.high)))
  world:step(200)
  watch(slip:at(17.5, 3, 27.5), slip:at(14, 1, 0))
  for _, point in ipairs{{3, 10, 7}, {6, 8, 10}, {22, 7, 9}} do trader:ignite_near(point, 1.5) end
  film("ship", {200, 350})
  trader:ignite({13, 6, 7})
  film("ship", {50, 14, 16, 30, 40, 60, 60, 80, 100, 200, 400})
end

for _, name in ipairs(arg[2] and {arg[2]} or {"tree", "tower", "ship"}) do scenes[name]() end
world:close()
