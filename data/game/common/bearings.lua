-- Directions on the map, in degrees clockwise from north.
local bearings = {}

---@param from unmoor.Vector
---@param to unmoor.Vector
---@return number degrees
function bearings.between(from, to) return math.deg(math.atan(to[1] - from[1], from[3] - to[3])) end

---@param from unmoor.Vector
---@param to unmoor.Vector
---@return number metres Over the ground.
function bearings.distance(from, to) return math.sqrt((to[1] - from[1]) ^ 2 + (to[3] - from[3]) ^ 2) end

---@param from number
---@param to number
---@return number degrees From -180 to 180, to the right.
function bearings.turn(from, to) return (to - from + 180) % 360 - 180 end

---@param degrees number
---@return unmoor.Vec direction Level, and of length 1.
function bearings.direction(degrees) return unmoor.vec(math.sin(math.rad(degrees)), 0, -math.cos(math.rad(degrees))) end

---@param world unmoor.World
---@return number degrees Where the wind comes from.
function bearings.windward(world) return bearings.between(world:wind(), {0, 0, 0}) end

return bearings
