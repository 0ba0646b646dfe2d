-- Lets a player at the helm of a yard's ship aim her broadsides by looking. It moves the guns' settings and uses no
-- wire, so a gunner can still aim them. Such a helm has `lays_guns` in its block's data.
local BEARINGS = require "common.builds".BEARINGS

local LAYING_TICKS, MOST_GUNS = 2, 32
-- Ticks for which a gun is left to a gunner who has aimed it.
local GUNNERS_TURN = 300
-- Degrees: a gun follows a look that is within so many of its bearing, and has these limits.
local FIELD, TRAVERSE, LOWEST, HIGHEST = 75, 20, -15, 45

---@class fleet.LaidGun
---@field cell unmoor.Vec
---@field bearing number Degrees clockwise from the bow.
---@field elevation number The setting as it was last seen.
---@field taken_until integer

---@param ship unmoor.Group
---@param helm unmoor.Vector
---@return fleet.LaidGun[] guns Those that its keys fire.
local function guns_of(ship, helm)
  local guns, bow = {}, BEARINGS[select(2, ship:get(helm)).facing]
  for _, wire in ipairs(ship:wires(helm)) do
    if #guns < MOST_GUNS and wire.to == "fire" and wire.volume == ship and ship:get(wire.cell) == "cannon" then
      guns[#guns + 1] = {cell = wire.cell, bearing = BEARINGS[select(2, ship:get(wire.cell)).facing] - bow,
                         elevation = ship:settings(wire.cell).elevation, taken_until = 0}
    end
  end
  return guns
end

---@param ship unmoor.Group
---@param gun fleet.LaidGun
---@param look unmoor.Vec In the ship's grid.
---@param yaw number Degrees clockwise from the bow.
---@param now integer
local function lay(ship, gun, look, yaw, now)
  local off = (yaw - gun.bearing + 180) % 360 - 180
  if math.abs(off) > FIELD or ship:get(gun.cell) ~= "cannon" then return end
  if ship:settings(gun.cell).elevation ~= gun.elevation then gun.taken_until = now + GUNNERS_TURN end
  if now >= gun.taken_until then
    local level = math.sqrt(look.x ^ 2 + look.z ^ 2)
    ship:configure(gun.cell, {elevation = math.max(LOWEST, math.min(HIGHEST, math.deg(math.atan(look.y, level)))),
                              traverse = math.max(-TRAVERSE, math.min(TRAVERSE, off))})
  end
  gun.elevation = ship:settings(gun.cell).elevation --[[@as number]]
end

---Follows a player's look until they leave the helm.
---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param helm unmoor.Vector
---@param on_end fun()
local function follow(world, player, ship, helm, on_end)
  local guns, bow, timer = guns_of(ship, helm), BEARINGS[select(2, ship:get(helm)).facing], nil
  timer = world:every(LAYING_TICKS, function()
    if not player:online() or player:seat() ~= ship or select(2, player:seat()) ~= helm then
      assert(timer):cancel()
      return on_end()
    end
    local eye, ahead = player:eye()
    local look = (unmoor.vec(ship:to_local(eye + ahead)) - ship:to_local(eye)):normalized()
    for _, gun in ipairs(guns) do lay(ship, gun, look, math.deg(math.atan(look.x, -look.z)) - bow, world:tick()) end
  end)
end

unmoor.on("world_opened", function(world)
  local laying = {}
  world:every(20, function()
    for _, player in ipairs(world:players()) do
      local name, ship, helm = player:name(), player:seat()
      if ship and helm and not laying[name] and ship:get(helm) == "helm" and ship:block_data(helm).lays_guns then
        laying[name] = true
        follow(world, player, ship, helm, function() laying[name] = nil end)
      end
    end
  end)
end)
