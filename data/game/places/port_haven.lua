-- A port is a haven: the hunters of the night cannot enter it, and a guided player who dies nearby wakes at its inn.
local bearings = require "common.bearings"

local T, V = unmoor.translate, unmoor.vec

local haven = {}

local HUNTERS = {"night_walker", "archer", "smoulder"}
-- Metres: from a player within which hunters are looked for, and from the spawn within which one has woken there.
local WATCHED, AT_SPAWN = 32, 12

---@param world unmoor.World
---@param p unmoor.Vec
---@return boolean
local function is_in_port(world, p)
  local cell = p:floor()
  for _, box in ipairs(world:protected()) do
    if cell.x >= box.a.x and cell.x <= box.b.x and cell.z >= box.a.z and cell.z <= box.b.z and cell.y >= box.a.y and
       box.name:find("^port ") then
      return true
    end
  end
  return false
end

---Those that are in a port near the player go up in smoke.
---@param world unmoor.World
---@param player unmoor.Player
function haven.drive_off_hunters(world, player)
  for _, kind in ipairs(world.data.ports and HUNTERS or {}) do
    for _, hunter in ipairs(world:find_entities(player:position(), WATCHED, kind)) do
      local p = V(hunter:position())
      -- Asking for leave to dig is the quick way to rule out open country.
      if not hunter:keep() and not player:may("dig", world, p) and is_in_port(world, p) then
        world:particles{like = "smoke", at = p + {0, 0.8, 0}, count = 20, area = 0.4}
        hunter:remove()
      end
    end
  end
end

---The nearest port that is on their map, if it is nearer than the spawn.
---@param world unmoor.World
---@param player unmoor.Player
---@return game.PortRecord?
local function nearest_known(world, player)
  local here, nearest = player:position(), nil
  local least = bearings.distance(here, world:spawn_point())
  for _, record in pairs(world.data.ports or {}) do
    local distance = bearings.distance(here, record.origin)
    if distance < least and player:has_charted(record.origin) then nearest, least = record, distance end
  end
  return nearest
end

---A bed, or a spawn of their own, goes first.
---@param world unmoor.World
---@param event {player: unmoor.Player}
local function await_waking(world, event)
  local player = event.player
  local port = player:health() <= 0 and world:rule("guidance") and nearest_known(world, player)
  if not port then return end
  local timer
  timer = world:every(2, function()
    if player:online() and player:health() <= 0 then return end
    timer:cancel()
    if player:online() and not player:spawn_point() and world:spawn_point():distance(player:position()) < AT_SPAWN then
      player:teleport((port.marks.guest or port.marks.innkeeper)[1] + {0.5, 0, 0.5})
      player:tell(T("You come to at the inn of {}.", port.name))
    end
  end)
end

unmoor.on("player_died", await_waking)
unmoor.on("player_joined", await_waking)

return haven
