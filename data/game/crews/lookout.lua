-- Chooses the heading nearest to the one that is wanted which keeps a ship off the ground, quays and other ships.
local bearings = require "common.bearings"
local builds = require "common.builds"
local soundings = require "crews.soundings"

local lookout = {}

local V, key_of = unmoor.vec, soundings.key
local STEP = 4 -- metres between the places that are tried along a track
local FURTHEST = 200 -- metres along a track
local SEA_ROOM = 9 -- metres to each side that it likes to have
local UNDER_KEEL = 0.7 -- metres
local LEEWAY = 0.2 -- metres downwind for each metre ahead
local SIGHT = 30 -- metres from the bow within which it sees real blocks
local WATCHED_WITHIN = 160 -- metres
local MEMORY_TICKS = 1200
local LEAST_SHIP, LEAST_BOAT = 30, 6 -- blocks; smaller groups are pushed aside, but for a boat that a player owns
lookout.CLOSE_HAULED = 58 -- degrees off the wind

---@class game.Obstacle Another ship, as a line along its keel.
---@field x number
---@field z number
---@field vx number m/s.
---@field vz number
---@field ax number The direction of the line.
---@field az number
---@field half number Half its length, in metres.
---@field room number The metres to keep from it.

---@param world unmoor.World
---@param known game.Deck
---@param at unmoor.Vector
---@param alongside? unmoor.Group It may come close to this one.
---@return game.Obstacle[]
local function ships_near(world, known, at, alongside)
  local found = {}
  for _, other in ipairs(world:find_groups(at, 50 + known.length / 2)) do
    local blocks = other:block_count()
    local is_ship = blocks >= LEAST_SHIP or blocks >= LEAST_BOAT and other:owner() and builds.helm_of(other)
    if other ~= known.ship and #found < 6 and is_ship then
      local low, high = other:bounds()
      local size, middle = V(high) - low + {1, 1, 1}, (V(high) + low + {1, 1, 1}) / 2
      local p = V(other:to_world(middle))
      local is_afloat = math.abs(p.y) < size.y / 2 + 3
      if is_afloat and bearings.distance(p, at) > known.beam / 2 then
        local axis = V(other:to_world(middle + (size.x > size.z and {1, 0, 0} or {0, 0, 1}))) - p
        local velocity, beam = other:velocity(), math.min(size.x, size.z)
        found[#found + 1] = {x = p.x, z = p.z, vx = velocity[1], vz = velocity[3], ax = axis.x, az = axis.z,
                             half = (math.max(size.x, size.z) - beam) / 2,
                             room = (beam + known.beam) / 2 + (other == alongside and 0 or 4)}
      end
    end
  end
  return found
end

---Notes what has been built in the water ahead, which the soundings do not show.
---@param world unmoor.World
---@param known game.Deck
---@param at unmoor.Vec
---@param heading number
local function watch_for_snags(world, known, at, heading)
  local notes, now = known.notes, world:tick()
  if not notes.snags or now > notes.snags_until then
    notes.snags, notes.dredged, notes.snags_until = {}, {}, now + MEMORY_TICKS
  end
  -- A ray loads the terrain that it crosses, which is dear where no player has done that already.
  if not world:find_players(at, WATCHED_WITHIN)[1] then return end
  ---@param off number Degrees from the bow.
  ---@param y number
  ---@return boolean is_foul
  local function look(off, y)
    local from, way = V(at.x, y, at.z), bearings.direction(heading + off)
    local hit = world:raycast(from, from + way * (known.length / 2 + SIGHT),
                              {blocks = "solid", actors = false, ignore = {known.ship}})
    if not hit or hit.volume ~= world then return false end
    notes.snags[key_of(hit.cell.x, hit.cell.z)] = true
    notes.snags[key_of(hit.cell.x + way.x * 3, hit.cell.z + way.z * 3)] = true
    return true
  end
  notes.sweep = (notes.sweep or 0) % 8 + 1
  local height
  for _, off in ipairs{notes.sweep * 5 % 8 * 3 - 10, notes.sweep * 10, notes.sweep * -10} do
    for _, y in ipairs{1.5, 0.5, -0.6} do
      if look(off, y) then height = y end
    end
  end
  for off = -48 + notes.sweep, height and 48 or -90, 8 do look(off, height) end
end

---@param known game.Deck
---@return number rate The rad/s at which it can count on turning, at any speed.
function lookout.turn_rate(known) return math.min(0.1, 2.5 / known.length) end

---@param world unmoor.World
---@param known game.Deck
---@return boolean is_clear It can go a few metres astern.
function lookout.is_clear_astern(world, known)
  local ship = known.ship
  local keel, back = V(ship:to_world(known.keel)), bearings.direction(ship:heading() + 180) * (known.length / 2 + 5)
  for _, y in ipairs{keel.y + 0.1, -0.5, 1} do
    local from = V(keel.x, y, keel.z)
    if world:raycast(from, from + back, {blocks = "solid", actors = false, ignore = {ship}}) then return false end
  end
  return true
end

---@class game.Outlook
---@field heading number The one to steer.
---@field clear number Metres that the ship can go that way before it strikes; `math.huge` if it does not.

---@param world unmoor.World
---@param known game.Deck
---@param wanted number A heading.
---@param options {under_sail: boolean, within: number?, alongside: unmoor.Group?} It need not look past `within`
---metres.
---@return game.Outlook
function lookout.choose(world, known, wanted, options)
  local ship, notes = known.ship, known.notes
  local at, velocity, heading = V(ship:to_world(known.keel)), ship:velocity(), ship:heading()
  local speed = bearings.distance({0, 0, 0}, velocity)
  watch_for_snags(world, known, at, heading)
  local obstacles, windward = ships_near(world, known, at, options.alongside), bearings.windward(world)
  local keel, snags, dredged = at.y - UNDER_KEEL, notes.snags, notes.dredged
  local steps = math.ceil(math.min(options.within or math.huge, 24 + 9 * speed, FURTHEST) / STEP)
  local bend = STEP / math.max(4, speed / lookout.turn_rate(known)) -- radians in a step
  local leeway = bearings.direction(windward) * (options.under_sail and speed > 1.5 and -LEEWAY * STEP or 0)
  local drift_x, drift_z = leeway.x, leeway.z
  local bow, side = known.length / 2, known.beam / 2
  -- It goes on slipping sideways for a few seconds, whichever way it turns.
  local abeam = bearings.direction(heading + 90)
  local start = at + abeam * (4 * abeam:dot(velocity))

  ---@param x number
  ---@param z number
  ---@param margin number Metres under the keel.
  ---@return boolean
  local function is_foul(x, z, margin)
    local key = key_of(x, z)
    if soundings.ground(world, x, z) < keel - margin then return false end
    if dredged[key] == nil and (x - at.x) ^ 2 + (z - at.z) ^ 2 < (bow + SIGHT) ^ 2 then
      local cx, cz = x // 4 * 4 + 2, z // 4 * 4 + 2
      dredged[key] = soundings.ground(world, x, z) >= keel and world:fluid{cx, math.min(-1, keel), cz} ~= nil
        and world:fluid{cx, -1, cz} ~= nil
    end
    return not dredged[key]
  end

  ---Follows the turn onto a heading, and then that heading.
  ---@param candidate number
  ---@return number cost
  ---@return number clear
  local function try(candidate)
    local x, z, angle, left = start.x, start.z, math.rad(heading), math.rad(bearings.turn(heading, candidate))
    local cost, clear = 0, math.huge
    for step = 1, steps do
      local turn = math.max(-bend, math.min(bend, left))
      angle, left = angle + turn, left - turn
      local dx, dz = math.sin(angle), -math.cos(angle)
      x, z = x + dx * STEP + drift_x, z + dz * STEP + drift_z
      local bx, bz, nearness = x + dx * bow, z + dz * bow, 1 - (step - 1) / steps
      local px, pz, sx, sz = bx + dz * side, bz - dx * side, bx - dz * side, bz + dx * side
      if snags[key_of(bx, bz)] or is_foul(bx, bz, 0) or is_foul(px, pz, 0) or is_foul(sx, sz, 0) then
        return cost + 3 + 12 * nearness, math.min(clear, (step - 1) * STEP)
      end
      -- The stern swings out in a turn.
      local swing = turn > 0 and side + 2 or turn < 0 and -side - 2 or 0
      if swing ~= 0 and is_foul(x - dx * bow + dz * swing, z - dz * bow - dx * swing, 0) then cost = cost + nearness end
      -- A quay that it lies beside may share a square with its side, so that is no more than a risk.
      if snags[key_of(px, pz)] or snags[key_of(sx, sz)] then cost = cost + 0.8 * nearness end
      local wide = side + SEA_ROOM
      px, pz, sx, sz = bx + dz * wide, bz - dx * wide, bx - dz * wide, bz + dx * wide
      if snags[key_of(px, pz)] or snags[key_of(sx, sz)] or is_foul(px, pz, 1) or is_foul(sx, sz, 1) then
        cost = cost + 2.5 * nearness / steps
      end
      local seconds = math.min(12, step * STEP / math.max(speed, 2))
      for _, other in ipairs(obstacles) do
        local ox, oz = x + dx * bow / 2 - other.x - other.vx * seconds, z + dz * bow / 2 - other.z - other.vz * seconds
        local along = math.max(-other.half, math.min(other.half, ox * other.ax + oz * other.az))
        local gap = math.sqrt((ox - along * other.ax) ^ 2 + (oz - along * other.az) ^ 2)
        if gap < other.room then
          cost = cost + nearness * (1.3 - gap / other.room)
          if gap < other.room / 2 then clear = math.min(clear, (step - 1) * STEP) end
        end
      end
    end
    return cost, clear
  end

  local best, least = {heading = wanted, clear = 0}, math.huge
  for index = 0, 23 do
    local off = 15 * ((index + 1) // 2) * (index % 2 == 0 and 1 or -1)
    local candidate, cost = wanted + off, math.abs(off) / 180
    if cost >= least then break end
    if index > 0 then
      if options.under_sail and math.abs(bearings.turn(windward, candidate)) < lookout.CLOSE_HAULED - 8 then
        cost = cost + 1.2
      end
      -- It keeps to the side that it has chosen.
      cost = cost + math.abs(bearings.turn(notes.steered or heading, candidate)) / 300
    end
    if cost < least then
      local risk, clear = try(candidate)
      if cost + risk < least then best, least = {heading = candidate, clear = clear}, cost + risk end
    end
  end
  notes.steered = best.heading
  return best
end

return lookout
