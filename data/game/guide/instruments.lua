-- The compass and the spyglass.
local ship_markers = require "guide.ship_markers"
local sights = require "guide.sights"
local watch = require "guide.watch"

---@class game.Session
---@field spyglass? unmoor.Timer It runs while they look through one.

local HOTBAR_SLOTS = 9
local ZOOM = 5
-- Radians from the middle of the lens, within which a thing is made out.
local FIELD = math.rad(6)
-- Metres.
local SHIP_RANGE, GROUND_STEP, SHIP_CHART = 600, 16, 48
local MOST_NAMED = 6

watch.each_second(function(_, player, session)
  local has_compass = false
  if player:count("compass") > 0 then
    local carried = player:inventory()
    for slot = 1, HOTBAR_SLOTS do has_compass = has_compass or (carried:stack(slot) or {}).item == "compass" end
  end
  session.has_compass = has_compass
  watch.show(session, "compass", has_compass and {["guide:compass"] = {type = "compass", anchor = "top"}} or {})
end)

---Whether a point is in the lens, with no hill before it. The last stretch is left out, since that is its own ground.
---@param world unmoor.World
---@param eye unmoor.Vec
---@param look unmoor.Vec
---@param p unmoor.Vector
---@param radius number Metres.
---@return boolean
local function is_in_lens(world, eye, look, p, radius)
  local distance = eye:distance(p)
  if look:angle(unmoor.vec(p) - eye) > FIELD + math.atan(radius, distance) then return false end
  for along = GROUND_STEP, distance - 2 * GROUND_STEP, GROUND_STEP do
    local point = eye:lerp(p, along / distance):floor()
    if world:surface(point[1], point[3]) > point[2] + 2 then return false end
  end
  return true
end

---@param world unmoor.World
---@param session game.Session
local function look_through(world, session)
  local player = session.player
  local eye, look = player:eye()
  local shown, named = {["guide:lens"] = {type = "lens", zoom = ZOOM}}, 0
  for _, place in ipairs(sights.around(world, session)) do
    local origin = place.origin
    if watch.distance(origin, eye) < place.kind.by_glass and
        is_in_lens(world, eye, look, {origin[1], math.max(origin[2], 0) + 8, origin[3]}, 16) then
      sights.note(world, session, place)
      local id, marker = sights.marker(world, place, "view")
      shown["lens " .. id] = marker
    end
  end
  local aboard = watch.aboard(player)
  for _, group in ipairs(world.data.ships and world:find_groups(eye, SHIP_RANGE) or {}) do
    local plate = named < MOST_NAMED and group ~= aboard and ship_markers.name_plate(world, group)
    if plate and is_in_lens(world, eye, look, unmoor.vec(group:center()) + {0, 4, 0}, 8) then
      shown["lens ship:" .. group:id()], named = plate, named + 1
      player:chart(group:center(), SHIP_CHART)
    end
  end
  watch.show(session, "spyglass", shown)
end

---@param session game.Session
local function lower(session)
  session.spyglass:cancel()
  session.spyglass = nil
  watch.show(session, "spyglass", {})
end

---@param world unmoor.World
---@param player unmoor.Player
local function raise_or_lower(world, player)
  local session = watch.session(player)
  if session.spyglass then
    lower(session)
    return
  end
  local beats = 0
  session.spyglass = world:every(2, function()
    if not player:online() or player:health() == 0 or player:held() ~= "spyglass" then return lower(session) end
    beats = beats + 1
    if beats % 3 == 0 then look_through(world, session) end
  end)
  look_through(world, session)
end

unmoor.on("item_used", function(world, event)
  if event.item == "spyglass" and event.player and event.player:online() then raise_or_lower(world, event.player) end
end)

-- A right click at a helm opens its screen, so there the left button does it.
unmoor.on("seat_clicked", function(world, event)
  if event.button == "left" and event.stack and event.stack.item == "spyglass" and event.player:online() and
      event.block == "helm" then
    raise_or_lower(world, event.player)
  end
end)
