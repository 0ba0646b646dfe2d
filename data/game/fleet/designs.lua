-- The game's own ships. Each floats or flies at the true weight of its blocks, with no trim.
local Sketch = require "fleet.sketch"

local vec = unmoor.vec
local designs = {}

---@class fleet.Wire
---@field from unmoor.Vector
---@field to unmoor.Vector
---@field ports unmoor.WirePorts

---A ship before it is built.
---@class fleet.Plan
---@field cells [unmoor.Vector, string][]
---@field wires fleet.Wire[]
---@field settings [unmoor.Vector, table][]
---@field laying_helm? unmoor.Vector The helm that aims its guns.
---@field layout? fleet.Layout Only of the game's own designs.

---@type fleet.Livery[]
local HONEST = {
  {hull = "spruce", strake = "birch", deck = "oak", rail = "dark_oak", sail = "sail", stripe = "blue_sail",
   flag = "ensign[field=blue,emblem=gull]"},
  {hull = "dark_oak", strake = "oak", deck = "birch", rail = "spruce", sail = "sail", stripe = "red_sail",
   flag = "ensign[field=red,emblem=anchor]"},
  {hull = "spruce", strake = "acacia", deck = "oak", rail = "spruce", sail = "sail", stripe = "red_sail",
   flag = "ensign[field=yellow,emblem=sun,ink=black]"},
  {hull = "oak", strake = "dark_oak", deck = "birch", rail = "dark_oak", sail = "sail", stripe = "blue_sail",
   flag = "ensign[field=white,emblem=fish,ink=red]"},
  {hull = "dark_oak", strake = "birch", deck = "jungle", rail = "oak", sail = "sail", stripe = "blue_sail",
   flag = "ensign[field=green,emblem=star,ink=gold]"},
}
---@type fleet.Livery[]
local PIRATE = {
  {hull = "dark_oak", strake = "acacia", deck = "spruce", rail = "dark_oak", sail = "black_sail", stripe = "red_sail",
   flag = "pirate_flag"},
  {hull = "dark_oak", strake = "spruce", deck = "jungle", rail = "dark_oak", sail = "black_sail", stripe = "sail",
   flag = "pirate_flag"},
  {hull = "dark_oak", strake = "oak", deck = "spruce", rail = "spruce", sail = "black_sail", stripe = "red_sail",
   flag = "pirate_flag"},
}
local DESIGNS = {
  sloop = {"sloop", HONEST}, pirate_sloop = {"sloop", PIRATE}, merchant = {"merchant", HONEST},
  steamer = {"steamer", HONEST}, airship = {"airship", HONEST}, flagship = {"flagship", PIRATE},
}
local DRAUGHTSMEN = {
  sloop = require "fleet.ships.sloop", merchant = require "fleet.ships.merchant",
  steamer = require "fleet.ships.steamer",
  airship = require "fleet.ships.airship", flagship = require "fleet.ships.flagship",
}
-- Degrees. A shot then stays within the height of a hull for about 60 m.
local GUN_ELEVATION = 2

---@param name string
---@return boolean
function designs.exists(name) return DESIGNS[name] ~= nil end

---The same name and seed always give the same. The seed chooses woods, colours and rig, and never moves a fitting.
---@param name string
---@param seed integer
---@return fleet.Plan
function designs.plan(name, seed)
  local design = DESIGNS[name] or error("there is no design " .. tostring(name), 2)
  local state = seed
  local function pick(count)
    state = (state + 0x9E3779B97F4A7C15) * 0xD6E8FEB86659FD93
    state = state ~ state >> 32
    return (state >> 8) % count + 1
  end
  local sketch = Sketch.new()
  DRAUGHTSMEN[design[1]](sketch, design[2][pick(#design[2])], pick)
  local plan = {cells = sketch:cells(), wires = {}, settings = {}, layout = sketch.layout,
                laying_helm = sketch.layout.helm}
  for i, gun in ipairs(sketch.layout.guns) do
    plan.wires[i] = {from = sketch.layout.helm, to = gun.cell,
                     ports = {from = gun.side == "port" and "key1" or "key2", to = "fire"}}
    plan.settings[i] = {gun.cell, {elevation = GUN_ELEVATION}}
  end
  return plan
end

---The middle of a design, at the height that is y = 0 on the sea. The still sea lies a ninth of a block under that.
---@param layout fleet.Layout
---@return unmoor.Vector
function designs.pivot(layout) return {0.5, layout.waterline + 1 / 9, layout.length / 2} end

---Makes the group of a plan, with nothing in its stores.
---@param world unmoor.World
---@param plan fleet.Plan
---@param pivot unmoor.Vector The point of its grid that goes to `p`.
---@param p unmoor.Vector
---@param turn number Degrees clockwise.
---@param velocity? unmoor.Vector
---@return unmoor.Group
function designs.build(world, plan, pivot, p, turn, velocity)
  local angle = -math.rad(turn)
  local ship = world:spawn_group(plan.cells, {
    at = vec(p) - vec(pivot):rotated({0, 1, 0}, angle), velocity = velocity,
    rotation = {0, math.sin(angle / 2), 0, math.cos(angle / 2)},
  })
  for _, wire in ipairs(plan.wires) do pcall(world.wire, world, ship, wire.from, ship, wire.to, wire.ports) end
  for _, entry in ipairs(plan.settings) do pcall(ship.configure, ship, entry[1], entry[2]) end
  if plan.laying_helm then ship:block_data(plan.laying_helm).lays_guns = true end
  return ship
end

---Whether a new ship lies clear of the ground and of other groups.
---@param ship unmoor.Group
---@return boolean
function designs.has_room(ship)
  return (pcall(ship.place, ship, ship:center(), {rotation = ship:rotation(), velocity = (ship:velocity())}))
end

---@param ship unmoor.Group
---@param layout fleet.Layout
local function stock(ship, layout)
  for _, gun in ipairs(layout.guns) do
    ship:inventory(gun.store):add("round_shot", 12)
    ship:inventory(gun.store):add("gunpowder", 12)
  end
  for _, engine in ipairs(layout.engines) do ship:inventory(engine):add("coal", 32) end
  ship:inventory(layout.stores[1]):add("oak_planks", 16)
end

---@class fleet.SpawnOptions
---@field seed? integer Default: one that follows from the world's, and from the place.
---@field owner? unmoor.Player
---@field stocked? boolean 12 rounds and charges for each gun, 32 coal for each engine, and 16 planks. Default: true.
---@field speed? number m/s ahead.

---It does not ask whether there is room. The ship keeps its design's name and seed in `ship.data.design`.
---@param world unmoor.World
---@param name "sloop"|"pirate_sloop"|"merchant"|"steamer"|"airship"|"flagship"|string
---@param p unmoor.Vector The middle of its waterline, which is at y = 0 on the sea.
---@param heading? number Degrees clockwise from north.
---@param options? fleet.SpawnOptions
---@return unmoor.Group ship
---@return fleet.Layout layout
function designs.spawn(world, name, p, heading, options)
  options, heading = options or {}, heading or 0
  local seed = options.seed or (world:seed() + math.floor(p[1]) * 7919 + math.floor(p[3]) * 104729) % 1000000
  local plan = designs.plan(name, seed)
  local layout = assert(plan.layout)
  local velocity = layout.forward:rotated({0, 1, 0}, -math.rad(heading)) * (options.speed or 0)
  local ship = designs.build(world, plan, designs.pivot(layout), p, heading, velocity)
  ship.data.design = {name = name, seed = seed}
  if options.stocked ~= false then stock(ship, layout) end
  if options.owner then ship:set_owner(options.owner) end
  return ship, layout
end

return designs
