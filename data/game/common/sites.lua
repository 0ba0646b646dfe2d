-- Finds structures. The first `world:locate` in a region plans every square around it, which for ports takes tenths of
-- a second. In a task of `common/work.lua`, these calls have that done a square at a time.
local bearings = require "common.bearings"
local work = require "common.work"

local V = unmoor.vec
local sites = {}

-- For each kind, its `spacing`, and the share of a tick's work that a square takes. No result depends on them.
local SQUARES = {port = {704, 1}, fort = {1536, 1}, wreck = {320, 0.25}, ruin = {352, 0.25}, mine = {352, 0.25},
                 sky_island = {2048, 0.25}}
-- `world:locate` plans so many rings of squares at most.
local RINGS = 8
local MOST_REMEMBERED = 20000

---@type table<string, boolean>
local planned, planned_count = {}, 0
unmoor.on("world_opened", function() planned, planned_count = {}, 0 end)

---Whether the world's generator makes any.
---@param world unmoor.World
---@return boolean
function sites.exist(world)
  return world:generator() == "islands" or world:generator() == "terrain"
end

---@param origin unmoor.Vector
---@return string key The same for ever, and fit to be a key of a saved table.
function sites.key(origin) return ("%d %d"):format(math.floor(origin[1]), math.floor(origin[3])) end

---@param world unmoor.World
---@param kind string
---@param p unmoor.Vector
---@param ring integer
local function plan_ring(world, kind, p, ring)
  local spacing, share = table.unpack(SQUARES[kind])
  local middle, used = V(p):floor() // spacing, 0
  for x = middle.x - ring, middle.x + ring do
    for z = middle.z - ring, middle.z + ring, math.abs(x - middle.x) == ring and 1 or 2 * ring do
      local key = kind .. " " .. x .. " " .. z
      if not planned[key] then
        if planned_count == MOST_REMEMBERED then planned, planned_count = {}, 0 end
        world:locate(kind, {(x + 0.5) * spacing, 0, (z + 0.5) * spacing}, {within = 0})
        planned[key], planned_count, used = true, planned_count + 1, used + share
      end
      if used >= 1 then
        work.pause(used)
        used = 0
      end
    end
  end
end

---@param world unmoor.World
---@param kind string
---@param p unmoor.Vector
---@param beyond number?
---@param within number?
---@return unmoor.Vector? origin
local function nearest(world, kind, p, beyond, within)
  for ring = 0, work.is_in_task() and SQUARES[kind] and sites.exist(world) and RINGS or -1 do
    plan_ring(world, kind, p, ring)
    local reach = math.min(ring * SQUARES[kind][1], within or math.huge)
    local origin = world:locate(kind, p, {beyond = beyond, within = reach})
    if origin or reach == within then return origin end
  end
  return (world:locate(kind, p, {beyond = beyond, within = within}))
end

---Goes through the origins of the structures of a kind, nearest first.
---@param world unmoor.World
---@param kind string
---@param p unmoor.Vector
---@param count integer The most to find.
---@param within? number Metres over the ground.
---@return fun(): unmoor.Vec?
function sites.near(world, kind, p, count, within)
  local beyond
  return function()
    local origin = count > 0 and nearest(world, kind, p, beyond, within)
    if not origin then return nil end
    count, beyond = count - 1, bearings.distance(origin, V(p):floor()) + 0.01
    return V(origin)
  end
end

return sites
