-- Where a goal sends a player. None of it loads terrain.
local quays = require "trade.quays"
local watch = require "guide.watch"

local destinations = {}

-- Blocks.
local SHORE_REACH, SHORE_STEP, BEARINGS = 640, 8, 24
local LAUNCHING_DEPTH = 2
-- A metre over land counts as so many on the water, since a boat must go round.
local LAND_COST = 8
-- The same for a metre straight into the wind.
local UPWIND_COST = 3
-- Metres: from a port within which its mouth is shown, and to each side of the way in, within which it is not.
local APPROACH, FAIRWAY = 220, 36

---@param world unmoor.World
---@param p unmoor.Vec
---@return integer y Of the lowest cell over the ground.
local function ground(world, p)
  return (world:surface(math.floor(p[1]), math.floor(p[3])))
end

---The last dry cell on the nearest way to water that goes on for 100 m, and so is no pond and no bend of a river.
---@param world unmoor.World
---@param from unmoor.Vector
---@return unmoor.Vec?
function destinations.shore(world, from)
  local start = unmoor.vec(from[1], 0, from[3])
  for distance = SHORE_STEP, SHORE_REACH, SHORE_STEP do
    for bearing = 1, BEARINGS do
      local way = unmoor.vec(1, 0, 0):rotated({0, 1, 0}, 2 * math.pi * bearing / BEARINGS)
      local is_sea = true
      for out = 0, 100, 25 do is_sea = is_sea and ground(world, start + way * (distance + out)) <= -LAUNCHING_DEPTH end
      if is_sea then
        local p = start + way * distance
        for _ = 1, distance do
          if ground(world, p) >= 0 then break end
          p = p - way
        end
        return p:floor() + {0.5, math.max(0, ground(world, p)), 0.5}
      end
    end
  end
end

---Of the nearest five, the one that is easiest to sail to.
---@param world unmoor.World
---@param kind string
---@param from unmoor.Vector
---@return unmoor.Vec? origin
function destinations.by_sea(world, kind, from)
  local start, best, least, beyond = unmoor.vec(from):floor(), nil, math.huge, nil
  for _ = 1, 5 do
    local origin = world:locate(kind, start, {beyond = beyond, within = best and least or nil})
    if not origin then break end
    local distance = watch.distance(origin, start)
    local upwind = -unmoor.vec(world:wind()):normalized():dot((unmoor.vec(origin) - start):normalized())
    local cost = distance * (1 + (UPWIND_COST - 1) * math.max(0, upwind) ^ 2)
    for along = 32, distance - 32, 16 do
      if ground(world, start:lerp(origin, along / distance)) >= -1 then cost = cost + 16 * LAND_COST end
    end
    if cost < least then best, least = unmoor.vec(origin), cost end
    beyond = distance + 0.01
  end
  return best
end

---Where to go round to, for one who comes to a port from behind or from the side.
---@param world unmoor.World
---@param here unmoor.Vec
---@return unmoor.Vec? mouth
function destinations.harbour_mouth(world, here)
  local port = quays.near(world, here, APPROACH)
  if not port then return end
  local seaward = ((unmoor.vec(port.marks.roads[1]) - port.origin) * {1, 0, 1}):normalized()
  local offset = (here - port.origin) * {1, 0, 1}
  local out = offset:dot(seaward)
  local aside = (offset - seaward * out):length()
  if out > -FAIRWAY / 2 and aside < FAIRWAY + math.max(0, out) then return end
  return (unmoor.vec(port.origin) + seaward * 2 * FAIRWAY) * {1, 0, 1} + {0, 1, 0}
end

return destinations
