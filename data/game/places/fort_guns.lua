-- How a fort's gunner works a cannon: one that is fixed in an embrasure, or one that a servo bearing turns.
local aiming = require "crews.aiming"
local stray_shot = require "crews.stray_shot"
local V = unmoor.vec

local guns = {}

---@class game.FortGun
---@field cell unmoor.Vec Where it was built.
---@field turns boolean It stands on a servo bearing.
---@field ready_at integer The tick from which its gunner fires again.

local ROUNDS = 16
-- By difficulty: the ticks between one gun's shots, and the most degrees by which they err to the side.
local PAUSES, SCATTERS = {260, 180, 120}, {4, 2.5, 1.2}
-- Degrees a second. With no engine it creeps at a quarter of that.
local TURNING_SPEED = 100
-- Metres: how far off a ship's side a warning shot falls, and how near to the gun nothing may be in the way.
local WARNING_MISS, CLEAR_RANGE = 14, 40
local MIDDLE = V(0.5, 0.5, 0.5)

---Loads a new gun.
---@param world unmoor.World
---@param cell unmoor.Vector
---@return game.FortGun
function guns.prepare(world, cell)
  world:inventory(cell):add("round_shot", ROUNDS)
  world:inventory(cell):add("gunpowder", ROUNDS)
  return {cell = V(cell), turns = world:get(V(cell) - {0, 1, 0}) == "servo_bearing", ready_at = 0}
end

---@param world unmoor.World
---@param gun game.FortGun
---@return unmoor.Volume? volume Nil if the cannon is no longer in its place.
---@return unmoor.Vec cell
local function find_cannon(world, gun)
  if world:get(gun.cell) == "cannon" then return world, gun.cell end
  if gun.turns and world:get(gun.cell - {0, 1, 0}) == "servo_bearing" then
    for _, group in ipairs(world:find_groups(gun.cell + MIDDLE, 0.2)) do
      local cell = V(group:to_local(gun.cell + MIDDLE)):floor()
      if group:block_count() == 1 and group:get(cell) == "cannon" then return group, cell end
    end
  end
  return nil, gun.cell
end

---The near side of a ship, at its waterline if it floats. For a warning, the sea off its bow.
---@param world unmoor.World
---@param gun game.FortGun
---@param sighting game.Sighting
---@return unmoor.Vec
local function aiming_point(world, gun, sighting)
  local ship = sighting.ship
  local point = V(ship:center())
  if math.abs(point.y) < 4 then point = V(point.x, 0.1, point.z) end
  local a, b = ship:bounds()
  local away, reach = ((point - gun.cell) * {1, 0, 1}):normalized(), ((V(b) - a) * {1, 0, 1}):length() / 2 + 1
  if sighting.is_target or sighting.had_warning_shot then
    local hit = world:raycast(point - away * math.min(reach, 100), point, {blocks = "solid", actors = false})
    return hit and hit.volume == ship and hit.position + away * 0.5 or point
  end
  local across = away:cross{0, 1, 0}
  return point + across * (across:dot((ship:velocity())) < 0 and -1 or 1) * (WARNING_MISS + reach)
end

---Whether the start of a shot's arc is free of walls and of the garrison, and no land hides the target.
---@param world unmoor.World
---@param volume unmoor.Volume
---@param aim game.Aim
---@param point unmoor.Vec
---@return boolean
local function is_clear(world, volume, aim, point)
  local line = point - aim.muzzle
  local rise = world:rule("gravity") / 100 * aim.seconds ^ 2 / 2
  local from, near = aim.muzzle, math.min(0.5, CLEAR_RANGE / line:length())
  local ignore = volume ~= world and {volume --[[@as unmoor.Group]]} or nil
  for _, share in ipairs{near / 4, near, 0.85} do
    local to = aim.muzzle + line * share + {0, rise * share * (1 - share), 0}
    local hit = world:raycast(from, to, {blocks = "solid", ignore = ignore})
    if hit and (hit.volume == world or hit.entity and hit.entity.data.fort) then return false end
    from = to
  end
  return true
end

---Turns the gun toward the nearest ship that it can reach, and fires when it bears and the gunner is ready.
---@param world unmoor.World
---@param gunner unmoor.Entity
---@param sightings game.Sighting[]
function guns.work(world, gunner, sightings)
  local gun, difficulty = gunner.data.gun --[[@as game.FortGun]], world:rule("difficulty")
  local volume, cell = find_cannon(world, gun)
  if not volume then return end
  for _, sighting in ipairs(sightings) do
    local point = aiming_point(world, gun, sighting)
    local options = {velocity = sighting.ship:velocity(), scatter = sighting.is_target and SCATTERS[difficulty] or 0}
    local aim = aiming.solve(world, volume, cell, point, options)
    if aim and (aim.bears or gun.turns) and is_clear(world, volume, aim, point) then
      if gun.turns and math.abs(aim.traverse) > 10 then
        local servo = gun.cell - {0, 1, 0}
        local target = (world:signal(servo, "travel") + aim.traverse + 180) % 360 - 180
        world:configure(servo, {on = true, speed = TURNING_SPEED, target = target})
        return
      end
      local may_fire = world:tick() >= gun.ready_at and (sighting.is_target or not sighting.had_warning_shot)
      if not may_fire or volume:signal(cell, "ready") ~= 1 then return end
      local _, shot = aiming.lay(world, volume, cell, point, options)
      if shot and not stray_shot.is_risky(world, shot, volume, sighting.ship) then
        gun.ready_at = world:tick() + PAUSES[difficulty] + math.random(0, 40)
        sighting.had_warning_shot = true
        gunner:use(volume, cell, {timeout = 10})
      end
      return
    end
  end
end

return guns
