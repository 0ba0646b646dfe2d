-- Lays a cannon, on a ship or in the world, so that its shot meets a moving target.
local aiming = {}

local V = unmoor.vec
local LOWEST, HIGHEST, TRAVERSE = -15, 45, 20 -- degrees, as far as a barrel turns
local TRUNNION = V(0.5, 9 / 16, 0.5)
local FACINGS = {north = 0, east = 90, south = 180, west = 270}
local SPEEDS = {round_shot = 70, shell = 60, grapeshot = 60} -- m/s

---@class game.Aim
---@field elevation number Degrees, as the gun's settings have them.
---@field traverse number
---@field seconds number Of the shot's flight.
---@field bears boolean The barrel can turn that far.
---@field muzzle unmoor.Vec In the world.

---@class game.Shot
---@field muzzle unmoor.Vec In the world.
---@field velocity unmoor.Vec With that of the deck.

---@class game.AimOptions
---@field velocity? unmoor.Vector Of the target. Default: at rest.
---@field round? "round_shot"|"shell"|"grapeshot" Default: "round_shot".
---@field scatter? number The most degrees by which `aiming.lay` errs to the side.
---@field rise? number The same, up and down. Default: a third of `scatter`.

---The flatter of the two arcs. Shots have no drag, and keep the motion of the deck that they left.
---@param world unmoor.World
---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@param target unmoor.Vector In the world.
---@param options? game.AimOptions
---@return game.Aim? aim Nil if the cell holds no gun, or the target is out of range.
function aiming.solve(world, volume, cell, target, options)
  options = options or {}
  local _, properties = volume:get(cell)
  local facing = FACINGS[properties.facing]
  if not facing then return nil end
  local ship = volume ~= world and volume --[[@as unmoor.Group]] or nil
  local muzzle, drift = TRUNNION + cell, V(options.velocity or {0, 0, 0})
  if ship then
    local velocity, spin = ship:velocity()
    muzzle = V(ship:to_world(muzzle))
    drift = drift - velocity - V(spin):cross(muzzle - ship:center())
  end
  local speed, gravity = SPEEDS[options.round or "round_shot"], world:rule("gravity") / 100
  local line = V(target) - muzzle
  local seconds, way = line:length() / speed, line
  for _ = 1, 8 do
    way = line + drift * seconds + {0, gravity * seconds * seconds / 2, 0}
    local before = seconds
    seconds = way:length() / speed
    if math.abs(seconds - before) < 1e-3 then
      if ship then way = V(ship:to_local(muzzle + way)) - (TRUNNION + cell) end
      local elevation = math.deg(math.atan(way.y, math.sqrt(way.x ^ 2 + way.z ^ 2)))
      local traverse = (math.deg(math.atan(way.x, -way.z)) - facing + 180) % 360 - 180
      return {elevation = elevation, traverse = traverse, seconds = seconds, muzzle = muzzle,
              bears = elevation >= LOWEST and elevation <= HIGHEST and math.abs(traverse) <= TRAVERSE}
    end
  end
  return nil
end

---Turns the barrel, if it bears. Fire it in the next tick, by `creature:use` or `volume:ignite`. Claims treat the
---first as a creature's doing, and the second as an accident.
---@param world unmoor.World
---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@param target unmoor.Vector
---@param options? game.AimOptions
---@return boolean bears
---@return game.Shot? shot As it would leave the barrel now.
function aiming.lay(world, volume, cell, target, options)
  local aim = aiming.solve(world, volume, cell, target, options)
  if not aim or not aim.bears then return false end
  local scatter = options and options.scatter or 0
  local elevation = aim.elevation + (options and options.rise or scatter / 3) * (math.random() - math.random())
  local traverse = aim.traverse + scatter * (math.random() - math.random())
  elevation = math.max(LOWEST, math.min(HIGHEST, elevation))
  traverse = math.max(-TRAVERSE, math.min(TRAVERSE, traverse))
  volume:configure(cell, {elevation = elevation, traverse = traverse})
  local yaw, pitch = math.rad(FACINGS[select(2, volume:get(cell)).facing] + traverse), math.rad(elevation)
  local velocity = V(math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch))
    * SPEEDS[options and options.round or "round_shot"]
  if volume ~= world then
    local ship = volume --[[@as unmoor.Group]]
    local linear, spin = ship:velocity()
    local carried = V(spin):cross(aim.muzzle - ship:center()) + linear
    velocity = V(ship:to_world(TRUNNION + cell + velocity)) - aim.muzzle + carried
  end
  return true, {muzzle = aim.muzzle, velocity = velocity}
end

return aiming
