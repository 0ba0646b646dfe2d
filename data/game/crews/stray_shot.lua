-- Looks along the whole arc of a shot, so that no gunner fires one that could hit a bystander's ship or a build.
local soundings = require "crews.soundings"

local stray_shot = {}

local V = unmoor.vec
local STEP_SECONDS, LONGEST_SECONDS = 0.4, 20
local SPENT_BELOW = -2 -- the y at which the sea has taken a shot's force
local WATCHED_WITHIN = 260 -- metres from a player; beyond that a ray would load terrain, which a shot does not
local MOST_PASSED = 4 -- harmless groups in one stretch of the arc

---@param world unmoor.World
---@param hit unmoor.RayHit In the terrain.
---@return boolean is_natural It is the ground as that was generated, or ice on the sea.
local function is_natural(world, hit)
  local cell = assert(hit.cell)
  return cell.y < world:surface(cell.x, cell.z) or cell.y < 1 and assert(hit.block):find("ice$") ~= nil
end

---Whether a shot that missed its target, or went through it, would meet anything that a player may have built.
---@param world unmoor.World
---@param shot game.Shot
---@param gun unmoor.Volume What it is fired from.
---@param target? unmoor.Group
---@return boolean
function stray_shot.is_risky(world, shot, gun, target)
  local ignore, fall = {target}, V(0, -world:rule("gravity") / 200, 0)
  if gun ~= world then ignore[#ignore + 1] = gun --[[@as unmoor.Group]] end
  local from = shot.muzzle + shot.velocity:normalized()
  for seconds = STEP_SECONDS, LONGEST_SECONDS, STEP_SECONDS do
    local to = shot.muzzle + shot.velocity * seconds + fall * (seconds * seconds)
    if to.y < SPENT_BELOW and from.y > to.y then to = from:lerp(to, (from.y - SPENT_BELOW) / (from.y - to.y)) end
    for _ = 1, world:find_players(to, WATCHED_WITHIN)[1] and MOST_PASSED or 0 do
      local hit = world:raycast(from, to, {blocks = "solid", actors = false, ignore = ignore})
      if not hit then break end
      if hit.volume == world then return not is_natural(world, hit) end
      local group = hit.volume --[[@as unmoor.Group]]
      local owner = group:owner()
      if owner and not (target and owner == target:owner()) then return true end
      ignore[#ignore + 1] = group
    end
    if to.y <= SPENT_BELOW + 0.01 or to.y < soundings.ground(world, to.x, to.z) - 4 then break end
    from = to
  end
  return false
end

return stray_shot
