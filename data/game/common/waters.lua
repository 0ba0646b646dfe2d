-- Finds room on the sea for what a contract or a shipyard puts there.
local bearings = require "common.bearings"
local soundings = require "crews.soundings"
local V = unmoor.vec
local waters = {}

-- What is nobody's and has no more blocks than this is pushed aside. Masts stand so many metres high.
local FLOTSAM, MASTS = 20, 24

---Whether a ship can appear there: nothing floats, is built or has frozen within the radius. It loads that terrain.
---@param world unmoor.World
---@param p unmoor.Vector
---@param radius integer Metres.
---@return boolean
function waters.is_clear(world, p, radius)
  local middle = V(p[1], 0, p[3]):floor()
  for _, group in ipairs(world:find_groups(middle, radius)) do
    if group:center()[2] > -5 and (group:block_count() > FLOTSAM or group:owner()) then return false end
  end
  local a, b, area = middle - {radius, 0, radius}, middle + {radius, 0, radius}, (2 * radius + 1) ^ 2
  return world:count_fluid(a - {0, 1, 0}, b - {0, 1, 0}) == area and
         world:count(a, b + {0, MASTS - 1, 0}, "air") == MASTS * area
end

---@param world unmoor.World
---@param player unmoor.Player
---@param p unmoor.Vec
---@param radius integer
---@return boolean is_free No stranger has claimed its middle or a corner.
local function is_free(world, player, p, radius)
  for _, corner in ipairs{{0, 0, 0}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}} do
    if not player:may("use", world, p + V(corner) * radius) then return false end
  end
  return true
end

---The place itself, or one in two rings around it. It loads the terrain there.
---@param world unmoor.World
---@param player unmoor.Player For whom it is.
---@param p unmoor.Vector
---@param radius integer Metres of open water on each side.
---@param depth number Metres.
---@return unmoor.Vec? place At y = 0.
function waters.room_near(world, player, p, radius, depth)
  for index = 0, 16 do
    local out = math.ceil(index / 8) * (2 * radius + 2)
    local place = (V(p[1], 0, p[3]) + bearings.direction(45 * index) * out):floor()
    if soundings.is_open_water(world, place, radius, depth) and waters.is_clear(world, place, radius) and
       is_free(world, player, place, radius) then
      return place
    end
  end
  return nil
end

return waters
