-- Measures of the sea, and its splashes.
local water = {}

local vec = unmoor.vec

---Metres of sea over the generated ground; 0 or less on land. It loads nothing.
---@param world unmoor.World
---@param p unmoor.Vector
---@return integer depth
---@return string biome
function water.depth(world, p)
  local ground, biome = world:surface(math.floor(p[1]), math.floor(p[3]))
  return -ground, biome
end

---@param v unmoor.Vector
---@return unmoor.Vec level The same with no height.
function water.level(v) return vec(v[1], 0, v[3]) end

---@param radians number
---@return unmoor.Vec direction Level, and of length 1.
function water.bearing(radians) return vec(math.cos(radians), 0, math.sin(radians)) end

---@param world unmoor.World
---@param p unmoor.Vector
---@return unmoor.Vec point On the waves, above or below `p`.
function water.surface(world, p) return vec(p[1], world:sea_height(p[1], p[3]), p[3]) end

---@param world unmoor.World
---@param p unmoor.Vector
---@return number metres Over the ground.
function water.from_spawn(world, p) return water.level(world:spawn_point() - p):length() end

---Sends a creature toward a point. Unlike `go_to` it searches little for a way, and never fails.
---@param creature unmoor.Entity
---@param p unmoor.Vector
---@param pace number The share of its speed, which is cut to what it can do.
function water.head_for(creature, p, pace)
  creature:wander{around = p, range = 0.3, pace = math.max(0.05, math.min(1, pace))}
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param size number About its width in metres.
function water.splash(world, p, size)
  local root = math.sqrt(size)
  world:particles{name = "splash", at = p, count = math.ceil(40 * size), colour = "#eef8ff", opacity = 0.85,
                  size = {0.08 * root, 0.22 * root}, life = {0.5 * root, 0.9 * root}, area = {size / 3, 0, size / 3},
                  velocity = {0, 3.6 * root, 0}, spread = 1.3 * root, gravity = 10, collide = false}
  world:play_sound("splash_water", {at = p, gain = math.min(3, 0.3 + size), pitch = math.min(1.6, 1 / root),
                                    range = 32 + 12 * size})
end

return water
